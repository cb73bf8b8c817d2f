import { expect, test } from 'vitest';
import { setWeight } from '@/lib/capture/store/captures';
import { upgradeProgress } from '@/lib/store/change-feed';
import { onCommit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { currentFiling } from '@/lib/store/queries/filing';
import { listTrash, restoreFromTrash } from '@/lib/store/trash';
import { finishUpgrade } from '@/lib/store/upgrade';
import { captureText, earlierLibrary, liveRows, run } from '../../support/library';
import { brokenRules } from '../../support/rules';
import { addRows, earlierCaptures, rowsOf, storedDatabase } from '../../support/versions';

const storedCaptures = () => database.captures.where('id').startsWith('cap_').raw().toArray();

function trash(stored, table, row, listed) {
  const { rev, ...rest } = row;
  const refersTo = Object.entries(rest).flatMap(([field, id]) => (field.endsWith('Id') ? id : []));
  const mark = { at: '2026-05-01T00:00:00.000Z', listed };
  addRows(stored, 'removed', [
    { table, id: row.id, row: rest, trash: mark, refersTo, ...(listed && { listedAt: mark.at }) },
  ]);
}

test('an upgrade that is cut off goes on where it was, and work done meanwhile loses nothing', async () => {
  const stored = storedDatabase(1);
  addRows(stored, 'captures', earlierCaptures(stored, 900));
  await earlierLibrary(stored);
  let commitsLeft = 3;
  onCommit(() => --commitsLeft === 0 && database.close());
  await expect(finishUpgrade()).rejects.toThrow();
  await database.open();
  const left = (await storedCaptures()).filter(({ locator }) => !locator).length;
  expect([left > 100, left < 900, (await upgradeProgress()) > 0]).toEqual([true, true, true]);

  await run(setWeight(['cap_899'], 'red'));
  const { id } = await captureText('Pressed during the upgrade.');
  await finishUpgrade();
  const captures = new Map((await storedCaptures()).map((capture) => [capture.id, capture]));
  for (const { id, text, page, pageLabel } of earlierCaptures(stored, 900))
    expect(captures.get(id)).toMatchObject({ text, locator: { kind: 'pdf', page, pageLabel } });
  expect([captures.get('cap_899').weight, captures.has(id)]).toEqual(['red', true]);
  expect([await upgradeProgress(), await brokenRules()]).toEqual([undefined, []]);
});

test('steps from before the upgrade are still undone and redone', async () => {
  const stored = storedDatabase(2);
  addRows(stored, 'captures', [{ ...earlierCaptures(stored, 1)[0], page: 3, pageLabel: 'iii' }]);
  const [bearing] = rowsOf(stored, 'bearings');
  const edits = [
    { table: 'bearings', id: bearing.id, did: 'update', before: { relation: 'qualifies' } },
    { table: 'captures', id: 'cap_0', did: 'update', before: { page: 1 } },
    { table: 'captures', id: 'cap_0', did: 'update', before: { pageLabel: 'i' } },
  ];
  for (const [index, edit] of edits.entries()) {
    const step = { sequence: 100 + index, stack: 'undo', groupId: `step_${index}`, depth: 100 + index, label: 'Edit' };
    rowsOf(stored, 'history').push({ ...step, edits: [edit] });
  }
  await earlierLibrary(stored);
  await finishUpgrade();
  const ended = await liveRows();
  const locator = async () => (await database.captures.get('cap_0')).locator;
  await undo();
  expect(await locator()).toEqual({ kind: 'pdf', page: 3, pageLabel: 'i' });
  await undo();
  expect(await locator()).toEqual({ kind: 'pdf', page: 1, pageLabel: 'i' });
  await undo();
  expect(
    await database.bearings
      .where({ captureId: bearing.captureId })
      .and(({ claimId }) => claimId === bearing.claimId)
      .toArray(),
  ).toMatchObject([{ relation: 'qualifies' }]);
  while (await redo());
  expect(await liveRows()).toEqual(ended);
});

test('a library that 0.2.0 left with an empty session, one cite key twice and a doubled bearing opens in order', async () => {
  const stored = storedDatabase(1);
  const [[bearing], [source]] = [rowsOf(stored, 'bearings'), rowsOf(stored, 'sources')];
  addRows(stored, 'bearings', [
    { ...bearing, id: 'bearing_later', relation: 'qualifies', createdAt: '2099-01-01T00:00:00.000Z' },
  ]);
  trash(stored, 'bearings', { ...bearing, id: 'bearing_deleted' }, true);
  addRows(stored, 'sources', [{ ...source, id: 'src_later', keys: [], createdAt: '2099-01-01T00:00:00.000Z' }]);
  const place = { sessionId: 'session_empty', themeId: 'theme_gone', subtopicId: 'sub_gone' };
  addRows(stored, 'sessions', [{ ...rowsOf(stored, 'sessions')[0], id: place.sessionId }]);
  trash(stored, 'themes', { id: place.themeId, sessionId: place.sessionId, name: 'Imported', order: 0 }, true);
  trash(
    stored,
    'subtopics',
    { id: place.subtopicId, sessionId: place.sessionId, themeId: place.themeId, name: 'General', order: 0 },
    true,
  );
  trash(stored, 'captures', { ...earlierCaptures(stored, 1)[0], ...place }, true);
  rowsOf(stored, 'position')[0].sessionId = place.sessionId;
  await earlierLibrary(stored);
  await finishUpgrade();

  expect(await brokenRules()).toEqual([]);
  expect(await currentFiling()).toMatchObject({ session: { id: place.sessionId }, theme: { name: 'Imported' } });
  expect(
    await database.bearings
      .where({ captureId: bearing.captureId })
      .and(({ claimId }) => claimId === bearing.claimId)
      .toArray(),
  ).toMatchObject([{ relation: 'qualifies' }]);
  expect((await database.sources.bulkGet([source.id, 'src_later'])).map(({ citeKey }) => citeKey)).toEqual([
    source.citeKey,
    expect.stringMatching(`^${source.citeKey}[b-z]$`),
  ]);
  expect((await listTrash(['captures'], 9)).map(({ id }) => id)).toContain('cap_0');
  await run(restoreFromTrash('captures', 'cap_0'));
  expect(await database.captures.get('cap_0')).toMatchObject({ ...place, locator: { kind: 'pdf', page: 1 } });
});

test('a capture that 0.2.0 held for Save is still held', async () => {
  const stored = storedDatabase(1);
  const sighting = { kind: 'pdf', url: 'https://example.org/a.pdf', title: 'On naps' };
  rowsOf(stored, 'currentCaptures').push({
    id: 'cap_held',
    createdAt: '2026-05-01T00:00:00.000Z',
    quote: { text: 'Naps help.', page: 2, sighting },
  });
  await earlierLibrary(stored);
  expect((await database.currentCaptures.get('cap_held')).quote).toEqual({
    text: 'Naps help.',
    metadata: sighting,
    locator: { kind: 'pdf', page: 2 },
  });
});
