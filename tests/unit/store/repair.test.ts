import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setWeight } from '@/lib/capture/store/captures';
import { seedLibrary } from '@/lib/filing/store/sessions';
import { describeBreaches } from '@/lib/model/breaches';
import { TABLE_NAMES } from '@/lib/model/tables';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { checkLibrary, repairLibrary } from '@/lib/store/check-library';
import { database } from '@/lib/store/database';
import { listTrash } from '@/lib/store/trash';
import { writeBackup } from '@/lib/sync/store/backup';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { captureRegion, captureText, freshLibrary, liveRows, run } from '../../support/library';
import { ANY_WORK, randomSteps, take } from '../../support/random-work';
import { brokenRules } from '../../support/rules';

const pick = (items, number) => items[number % items.length];

/** Each writes behind the store's back, to a row and another of its table. */
const DAMAGE = {
  lose: (table, row) => table.delete(row.id),
  misfile: (table, row, other) => table.put({ ...row, themeId: other.themeId, sessionId: other.sessionId }),
  double: (table, row) => table.name !== 'position' && table.put({ ...row, id: `${row.id}_2` }),
  garble: (table, row) =>
    table.put({ ...row, createdAt: row.createdAt && 'yesterday', weight: row.weight && 7, name: row.name && '' }),
};

const wordsIn = async (table) =>
  [
    ...(await database[table].toArray()),
    ...(await database.removed.toArray()).flatMap((entry) => (entry.table === table && entry.row) || []),
  ]
    .map(({ id, text }) => `${id} ${text}`)
    .sort();

test('any damage is repaired with no quote or note lost, and the same way each time', async () => {
  const damage = fc.tuple(fc.constantFrom(...Object.keys(DAMAGE)), fc.nat(99), fc.nat(99), fc.nat(99));
  const property = fc.asyncProperty(
    randomSteps(ANY_WORK, 24),
    fc.array(damage, { minLength: 1, maxLength: 5 }),
    async (steps, harms) => {
      await freshLibrary();
      for (const step of steps) await take(ANY_WORK, step);
      for (const [kind, a, b, c] of harms) {
        const filled = Object.entries(await liveRows(TABLE_NAMES)).filter(([, rows]) => rows.length > 0);
        const table = database[pick(filled, a)[0]];
        const rows = await table.orderBy('rev').toArray();
        await DAMAGE[kind](table, pick(rows, b), pick(rows, c));
      }
      const damaged = await Promise.all(database.tables.map((table) => table.toArray()));
      const [quotes, notes, live] = [
        await wordsIn('captures'),
        await wordsIn('privateNotes'),
        await database.captures.count(),
      ];

      expect((await repairLibrary()).left).toEqual([]);
      expect(await brokenRules()).toEqual([]);
      expect([await wordsIn('captures'), await wordsIn('privateNotes'), await database.captures.count()]).toEqual([
        quotes,
        notes,
        live,
      ]);

      const repaired = await liveRows(['captures', 'sources', 'connections', 'bearings']);
      for (const [index, table] of database.tables.entries())
        await table.clear().then(() => table.bulkPut(damaged[index]));
      await repairLibrary();
      expect(await liveRows(Object.keys(repaired))).toEqual(repaired);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 60, endOnFailure: true });
});

async function withDamagedRows() {
  await freshLibrary();
  const ids = [(await captureText('Naps help.')).id, (await captureText('Naps harm.')).id, (await captureRegion()).id];
  const [whole, backup] = [await liveRows(), await writeBackup(() => {})];
  await database.captures.update(ids[0], { text: null });
  await database.captures.update(ids[1], { weight: 'purple' });
  await database.images.toCollection().modify({ file: 'lost' });
  return { ids, whole, backup };
}

test.each([false, true])('a backup mends damaged rows, also after a repair (%s)', async (repairsFirst) => {
  const { ids, whole, backup } = await withDamagedRows();
  if (repairsFirst) {
    expect(describeBreaches((await repairLibrary()).left)).toEqual(['An image has a damaged field']);
    expect(await listTrash(['captures'], 9)).toMatchObject([{ id: ids[0], row: { text: '' } }]);
    await run(setWeight([ids[1]], 'green'));
  }
  await restoreBackup(backup, () => {});
  expect(await liveRows()).toEqual(whole);
});

test('a backup of a damaged library restores all that is whole', async () => {
  await withDamagedRows();
  const backup = await writeBackup(() => {});
  await freshLibrary();
  await restoreBackup(backup, () => {});
  expect((await liveRows()).captures.map(({ text }) => text).sort()).toEqual(['', 'Naps harm.']);
  expect(await brokenRules()).toEqual([]);
});

test.each(['sessions', 'themes', 'subtopics', 'position'])(
  'a library that has lost its %s captures again after a start',
  async (table) => {
    await freshLibrary();
    await captureText('Naps help.');
    await database[table].clear();
    expect(await checkLibrary()).not.toEqual([]);
    await run(seedLibrary(DEFAULT_CONFIG));
    expect(await captureText('Naps harm.')).toMatchObject({ text: 'Naps harm.' });
  },
);
