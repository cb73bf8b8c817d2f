import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { restoreBackup, writeBackup } from '@/lib/store/backup';
import { deleteCaptures, setWeight } from '@/lib/store/commands/captures';
import { undo } from '@/lib/store/history';
import { listTrash } from '@/lib/store/trash';
import { captureText, freshLibrary, liveRows, run } from '../../support/library';
import { ANY_WORK, randomSteps, take } from '../../support/random-work';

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
  await fc.assert(property, { seed: 6, numRuns: 10 });
});

test('restoring keeps newer work, brings back what was deleted, and is one step of Undo', async () => {
  const [kept, deleted] = [await captureText('Naps help.'), await captureText('Naps harm.')];
  const backup = await backUp();
  await run(setWeight([kept.id], 'red'));
  await run(deleteCaptures([deleted.id]));
  await captureText('Newer.');
  const before = await liveRows();

  expect(await restore(backup)).toMatchObject({ captures: 1, skipped: 0 });
  const weights = (await liveRows()).captures.map(({ text, weight }) => `${text} ${weight}`);
  expect(weights.sort()).toEqual(['Naps harm. green', 'Naps help. red', 'Newer. green']);
  await undo();
  expect(await liveRows()).toEqual(before);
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
  ['from a newer version', (backup) => backup.replace('"argus_backup":1', '"argus_backup":2'), /newer ARGUS/],
  ["another program's file", () => '{"annotations": []}', /not an ARGUS backup/],
  ['empty', () => '', /not an ARGUS backup/],
])('a backup that is %s is refused, with nothing changed', async (_, damage, message) => {
  await captureText('Naps help.');
  const backup = await backUp();
  await freshLibrary();
  const before = await liveRows();
  await expect(restore(damage(backup))).rejects.toThrow(message);
  expect(await liveRows()).toEqual(before);
});
