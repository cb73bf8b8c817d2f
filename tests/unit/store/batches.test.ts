import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { newId } from '@/lib/model/ids';
import { commitInBatches, inBatches, takeBackAbandoned, watchForAbandoned } from '@/lib/store/batches';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { nextSteps, undo } from '@/lib/store/history';
import { holdBatchesFor } from '@/lib/store/urgent-work';
import { captureText, freshLibrary } from '../../support/library';

let copies = [];
const add = (rows) => ({ run: (changes) => changes.putAll('captures', rows).then(() => rows.length) });
const count = () => database.captures.count();

beforeEach(async () => {
  await freshLibrary();
  const capture = await captureText('Naps help');
  copies = Array.from({ length: 450 }, (_, index) => ({ ...capture, id: `${capture.id}_${index}` }));
});

test('a long list is several commits, reports each, and is one step of Undo', async () => {
  const onProgress = vi.fn();
  const { results, groupId } = await commitInBatches(inBatches(copies, add), { label: 'Copy', onProgress });
  expect(results).toEqual([200, 200, 50]);
  expect(onProgress.mock.calls.flat()).toEqual([1 / 3, 2 / 3, 1]);
  expect(await database.runningJobs.count()).toBe(0);
  expect(await undo(groupId)).toBe('Copy');
  expect(await count()).toBe(1);
});

test.each([
  [true, 1],
  [false, 201],
])('cancelled with allOrNothing %s, it leaves %i captures', async (allOrNothing, left) => {
  const cancelling = new AbortController();
  const options = { label: 'Copy', allOrNothing, signal: cancelling.signal, onProgress: () => cancelling.abort() };
  await expect(commitInBatches(inBatches(copies, add), options)).rejects.toThrow(/aborted/);
  expect(await count()).toBe(left);
});

test('a stream that fails is taken back, and a capture made meanwhile stays', async () => {
  async function* commands() {
    yield add(copies.slice(0, 5));
    await captureText('Pressed meanwhile');
    yield add(copies.slice(5, 10));
    throw new Error('The disk went away');
  }
  await expect(commitInBatches(commands(), { label: 'Copy', allOrNothing: true })).rejects.toThrow('disk');
  expect((await database.captures.toArray()).map(({ text }) => text).sort()).toEqual([
    'Naps help',
    'Pressed meanwhile',
  ]);
});

test('all the commits of a key press go ahead of the next batch', async () => {
  const seen = [];
  async function press() {
    for (const text of ['One', 'Two', 'Three']) {
      await captureText(text);
      seen.push(await count());
    }
  }
  const onProgress = (done) => done < 0.5 && holdBatchesFor(press());
  await commitInBatches(inBatches(copies, add), { label: 'Copy', onProgress });
  expect(seen).toEqual([202, 203, 204]);
});

test('work whose page died is taken back, and one screen says so', async () => {
  const job = { groupId: newId('step'), label: 'Copy' };
  await database.runningJobs.put(job);
  await commit({ ...add(copies.slice(0, 200)), label: job.label }, job.groupId);

  const told = vi.fn();
  for (const _screen of ['panel', 'workspace']) onTestFinished(watchForAbandoned(expect.unreachable, told));
  await expect.poll(() => told.mock.calls).toEqual([['Copy']]);
  expect(await count()).toBe(1);
  expect(await database.runningJobs.count()).toBe(0);
});

test('work whose page lives is left to finish', async () => {
  const looks = [];
  await commitInBatches(inBatches(copies, add), { label: 'Copy', onProgress: () => looks.push(takeBackAbandoned()) });
  await Promise.all(looks);
  expect(await count()).toBe(451);
  expect((await nextSteps()).undo).toBe('Copy');
});
