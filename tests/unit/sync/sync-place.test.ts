import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SyncPlace } from '@/native-host/sync/sync-place';

function newPlace() {
  const folder = mkdtempSync(join(tmpdir(), 'argus-sync-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return new SyncPlace(folder, join(folder, 'sessions'));
}

test('a drive that hangs is reported, gets no further call, and is used again once it answers', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const place = newPlace();
  let answer: (() => void) | undefined;
  const hung = place.use('read', () => new Promise((resolve) => (answer = resolve)));
  const behind = vi.fn(async () => 'read');
  const outcomes = Promise.allSettled([hung, place.use('read', behind)]);
  await vi.waitFor(() => expect(answer).toBeDefined());
  vi.advanceTimersByTime(20_000);
  for (const { reason } of await outcomes) expect(reason.message).toContain('does not answer');
  await expect(place.use('read', behind)).rejects.toThrow('does not answer');

  answer();
  await vi.waitFor(() => expect(place.isBusy).toBe(false));
  expect(behind).not.toHaveBeenCalled();
  expect(await place.use('read', behind)).toBe('read');
});

test.each([
  ['EROFS', 'is read-only'],
  ['EACCES', 'is read-only'],
  ['EDQUOT', 'is full'],
  ['EIO', 'cannot write to the sync folder'],
])('a write that fails with %s says that it %s', async (code, words) => {
  const failing = () => Promise.reject(Object.assign(new Error(code), { code }));
  await expect(newPlace().use('write to', failing)).rejects.toThrow(words);
});
