import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepTheme } from '@/lib/filing/store/position';
import { BACKUPS_KEPT, backupName, isBackupDue, outdatedBackups } from '@/lib/sync/automatic-backups';
import { revisionOfWork } from '@/lib/sync/store/backup';
import { captureText, freshLibrary, run } from '../../support/library';

const at = (day, hour) => new Date(2026, 4, day, 0, hour * 60);
const savedAt = (time, revision = 100) => ({ name: '', path: '', at: time.toISOString(), revision, lacksPdfs: false });
const saved = [savedAt(at(10, 9))];
const failure = { at: at(11, 9).toISOString(), message: '' };

test.each([
  ['before any work', { saved: [] }, 0, at(10, 9), false],
  ['after the first work', { saved: [] }, 9, at(10, 9), true],
  ['later that day', { saved }, 150, at(10, 23), false],
  ['once the library has doubled that day', { saved }, 200, at(10, 11), true],
  ['within the hour, even so', { saved }, 200, at(10, 9.5), false],
  ['on the next day, with a change', { saved }, 101, at(11, 8), true],
  ['after a month with none', { saved }, 100, at(40, 8), false],
  ['with the clock set back', { saved }, 101, at(1, 8), true],
  ['just after a failure', { saved, failure }, 101, at(11, 9.5), false],
  ['an hour after it', { saved, failure }, 101, at(11, 10), true],
])('whether a backup is due %s', (_, record, revision, now, isDue) => {
  expect(isBackupDue({ libraryId: '', ...record }, revision, now)).toBe(isDue);
});

test('whatever the clock says, the newest backup stays, with one for each of the latest days', () => {
  const times = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(23)), { minLength: 1, maxLength: 20 });
  const property = fc.property(times, (list) => {
    const all = list.map(([day, hour]) => savedAt(at(day, hour)));
    const kept = all.filter((backup) => !outdatedBackups(all).includes(backup));
    expect(kept.at(-1)).toBe(all.at(-1));
    expect(kept).toHaveLength(Math.min(BACKUPS_KEPT, new Set(list.map(([day]) => day)).size));
  });
  fc.assert(property, { seed: 1 });
});

test('a backup is named for its day and its library', () => {
  expect(backupName('library_20260101_k3f9x2ab', at(9, 7.5))).toBe(
    'ARGUS backups/library-2026-05-09-073000-k3f9x2ab.argus.jsonl',
  );
});

test('an empty library is no work, and moving between themes is no change', async () => {
  await freshLibrary();
  await run(stepTheme(1));
  expect(await revisionOfWork()).toBe(0);
  await captureText('Naps help.');
  const revision = await revisionOfWork();
  await run(stepTheme(1));
  expect([revision > 0, await revisionOfWork()]).toEqual([true, revision]);
});
