import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { deleteCaptures, setWeight } from '@/lib/capture/store/captures';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { TABLE_NAMES } from '@/lib/model/tables';
import { correctSource } from '@/lib/sources/store/edit-sources';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { listTrash, restoreFromTrash } from '@/lib/store/trash';
import { backupEnd, backupHeader, backupLine } from '@/lib/sync/backup';
import { writeBackup } from '@/lib/sync/store/backup';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { digest } from '@/lib/text/digest';
import { canonicalJson } from '@/lib/text/same';
import { captureText, freshLibrary, liveRows, run } from '../../support/library';
import { ANY_WORK, randomSteps, take } from '../../support/random-work';
import { brokenRules } from '../../support/rules';

beforeEach(freshLibrary);

const silently = () => {};
const backUp = async () => (await writeBackup(silently)).text();
const restore = (text) => restoreBackup(new Blob([text]), silently);
const trash = async () => (await listTrash(['captures', 'themes', 'sessions'], 1000)).map(({ row }) => row.id).sort();

test('a fresh browser gets any library back whole, and restoring twice adds nothing', async () => {
  const property = fc.asyncProperty(randomSteps(ANY_WORK, 40), async (steps) => {
    await freshLibrary();
    for (const step of steps) await take(ANY_WORK, step);
    const [rows, deleted, backup] = [await liveRows(), await trash(), await backUp()];
    await freshLibrary();
    await restore(backup);
    expect([await liveRows(), await trash()]).toEqual([rows, deleted]);
    expect((await restore(backup)).groupId).toBeUndefined();
  });
  await fc.assert(property, { seed: 6, numRuns: 10, endOnFailure: true });
});

test('restoring keeps newer work, brings back what was deleted, and is one step of Undo', async () => {
  const [kept, deleted] = [await captureText('Naps help.'), await captureText('Naps harm.')];
  const backup = await backUp();
  await run(setWeight([kept.id], 'red'));
  await run(deleteCaptures([deleted.id]));
  await captureText('Newer.');
  const before = await liveRows();

  expect(await restore(backup)).toMatchObject({ returned: { captures: 1 }, conflicts: 0 });
  const weights = (await liveRows()).captures.map(({ text, weight }) => `${text} ${weight}`);
  expect(weights.sort()).toEqual(['Naps harm. green', 'Naps help. red', 'Newer. green']);
  await undo();
  expect(await liveRows()).toEqual(before);
});

test('a work read in both libraries keeps one record, with the corrections, notes and trash of both', async () => {
  const [{ sourceId }, deleted] = [await captureText('Naps help.'), await captureText('Naps harm.')];
  await run(correctSource(sourceId, { csl: { title: 'On short naps' } }));
  await run(setPrivateNote('note_1', { sourceId }, 'Small sample.'));
  await run(deleteCaptures([deleted.id]));
  const backup = await backUp();
  await freshLibrary();
  await captureText('Newer.');
  const before = await liveRows(['sources', 'captures', 'privateNotes']);

  expect(await restore(backup)).toMatchObject({ added: { captures: 1 }, conflicts: 0 });
  const same = { sourceId };
  expect(await liveRows()).toMatchObject({
    sources: [{ id: sourceId, csl: { title: 'On short naps' } }],
    captures: [same, same],
    privateNotes: [same],
  });
  expect((await restore(backup)).groupId).toBeUndefined();
  const [trashed] = await listTrash(['captures'], 9);
  await run(restoreFromTrash('captures', trashed.id));
  expect(await database.captures.get(trashed.id)).toMatchObject(same);
  await undo();
  await undo();
  expect(await liveRows(['sources', 'captures', 'privateNotes'])).toEqual(before);
});

test.each([
  ['another work with the same cite key', { url: 'https://example.org/other' }, { csl: {} }],
  ['the same work, corrected otherwise', {}, { csl: { title: 'On long naps' } }],
])('%s keeps its own record', async (_, place, correction) => {
  await run(correctSource((await captureText('Naps help.')).sourceId, { csl: { title: 'On short naps' } }));
  const backup = await backUp();
  await freshLibrary();
  await run(correctSource((await captureText('Newer.', place)).sourceId, correction));
  await restore(backup);
  const { sources } = await liveRows();
  expect(new Set(sources.map(({ citeKey }) => citeKey)).size).toBe(2);
  expect(sources.map(({ csl }) => csl.title)).toContain('On short naps');
});

test('the same work under two cite keys becomes one record that answers to both', async () => {
  await captureText('Naps help.');
  const backup = await backUp();
  await freshLibrary();
  await run(correctSource((await captureText('Newer.')).sourceId, { csl: {}, citeKey: 'mine' }));
  await restore(backup);
  expect((await liveRows()).sources).toMatchObject([{ citeKey: 'examplenaps', formerKeys: ['mine'] }]);
});

test('among very many rows, one that the library has edited, deleted or made itself is still found', async () => {
  const { sourceId, createdAt } = await captureText('Naps help.');
  const { rev, stamps, ...own } = await database.sources.get(sourceId);
  const stranger = (n) => ({
    ...own,
    id: `src_${n}`,
    citeKey: `key${n}`,
    keys: [`url:${n}`],
    csl: { type: 'book' },
    createdAt,
  });
  await run({ label: 'Add', run: (changes) => changes.putAll('sources', [stranger('edited'), stranger('merged')]) });
  await run(correctSource('src_edited', { csl: { title: 'Mine' } }));
  await run({ label: 'Merge', run: (changes) => changes.merge('sources', 'src_merged', 'src_edited') });
  const rows = [...Array(1200).keys(), 'edited', 'merged'].map(stranger).concat({ ...own, id: 'src_twin' });
  const lines = rows.map((row) => backupLine({ table: 'sources', id: row.id, row }));
  await restore([backupHeader(), ...lines, backupEnd(rows.length, createdAt)].join(''));
  expect(await database.sources.count()).toBe(1202);
  expect(await database.sources.get('src_edited')).toMatchObject({ csl: { title: 'Mine' } });
});

test('any library restores into any other with every capture, again adds nothing, and can be undone', async () => {
  const RESEARCH = TABLE_NAMES.filter((table) => table !== 'position');
  const work = randomSteps(ANY_WORK, 24);
  /** A row that had to part from a namesake keeps its new id, and a cite key that was exported goes on naming its work. */
  async function rowsUnderFirstIds() {
    const rows = await liveRows(RESEARCH);
    const endings = new RegExp(rows.sessions.map(({ id }) => `_${digest(id)}`).join('|'), 'g');
    return Object.values(rows)
      .flat()
      .map(({ importedId, formerKeys, ...row }) => canonicalJson(row).replace(endings, ''))
      .sort();
  }
  async function libraryOf(steps) {
    await freshLibrary();
    for (const step of steps) await take(ANY_WORK, step);
    return (await liveRows()).captures.map(({ id }) => id);
  }
  const property = fc.asyncProperty(work, work, async (earlier, later) => {
    const [theirs, backup, own] = [await libraryOf(earlier), await backUp(), await libraryOf(later)];
    const before = await rowsUnderFirstIds();
    await restore(backup);
    expect(
      (await liveRows()).captures
        .map(({ id, importedId }) => (own.includes(id) || theirs.includes(id) ? id : importedId))
        .sort(),
    ).toEqual([...theirs, ...own].sort());
    expect(await brokenRules()).toEqual([]);
    expect((await restore(backup)).groupId).toBeUndefined();
    await undo();
    expect([await rowsUnderFirstIds(), await brokenRules()]).toEqual([before, []]);
  });
  await fc.assert(property, { seed: 7, numRuns: 10, endOnFailure: true });
});

test('a backup that an editor saved with a byte-order mark and other line ends restores the same', async () => {
  await captureText('Naps help.');
  const [rows, backup] = [await liveRows(), await backUp()];
  await freshLibrary();
  await restore(`\uFEFF\r\n${backup.replaceAll('\n', '\r\n\r\n')}`);
  expect(await liveRows()).toEqual(rows);
});

test.each([
  ['cut inside a line', (backup) => backup.slice(0, -100), /cut short/],
  ['cut between lines', (backup) => backup.slice(0, backup.lastIndexOf('{"end"')), /cut short/],
  ['missing a line', (backup) => backup.split('\n').toSpliced(2, 1).join('\n'), /lost lines/],
  ['holding a bad row', (backup) => backup.replace('"green"', '"blue"'), /line \d+.*weight/],
  ['from a newer version', (backup) => backup.replace(/"argus_backup":\d+/, '"argus_backup":99'), /newer ARGUS/],
  ["another program's file", () => '{"annotations": []}', /not an ARGUS backup/],
  ['saved as Latin-1', (backup) => Buffer.from(backup.replace('Naps help.', 'Café helps.'), 'latin1'), /UTF-8/],
  ['saved as UTF-16', (backup) => Buffer.from(`\uFEFF${backup}`, 'utf16le'), /UTF-8/],
  ['empty', () => '', /not an ARGUS backup/],
])('a backup that is %s is refused, with nothing changed', async (_, damage, message) => {
  await captureText('Naps help.');
  const backup = await backUp();
  await freshLibrary();
  const before = await liveRows();
  await expect(restore(damage(backup))).rejects.toThrow(message);
  expect(await liveRows()).toEqual(before);
});
