import { expose, proxy } from 'comlink';
import { expect, test } from 'vitest';
import { callOnce, workerClient } from '@/lib/browser/worker-calls';
import { Refusal } from '@/lib/text/refusal';

const CALLS = {
  double: (number) => number * 2,
  count: async (onCount) => void (await onCount(1)),
  never: () => new Promise(() => undefined),
  refuse() {
    throw new Refusal('That file is empty.');
  },
};

/** A port stands in for each Worker, which Node lacks. */
function workers() {
  const started = [];
  function start() {
    const { port1, port2 } = new MessageChannel();
    expose(CALLS, port2);
    started.push(
      Object.assign(port1, { isEnded: false, terminate: () => Object.assign(port1, { isEnded: true }).close() }),
    );
    return port1;
  }
  return { start, started };
}

test('calls share one Worker, can call back, and keep a refusal', async () => {
  const { start, started } = workers();
  const { call, stop } = workerClient(start);
  const counts = [];
  expect(await call((worker) => worker.double(21))).toBe(42);
  await call((worker) => worker.count(proxy((count) => counts.push(count))));
  const refusal = await call((worker) => worker.refuse()).catch((error) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect([refusal.message, counts, started.length]).toEqual(['That file is empty.', [1], 1]);
  stop();
});

test('a crash rejects every open call, and the next call has a new Worker', async () => {
  const { start, started } = workers();
  const { call, stop } = workerClient(start);
  const open = [call((worker) => worker.never()), call((worker) => worker.never())];
  started[0].dispatchEvent(new Event('error'));
  await Promise.all(open.map((each) => expect(each).rejects.toThrow('Your work is safe')));
  expect(await call((worker) => worker.double(2))).toBe(4);
  expect(started.map(({ isEnded }) => isEnded)).toEqual([true, false]);
  stop();
});

test('a single call ends its Worker, with its answer or when it is cancelled', async () => {
  const { start, started } = workers();
  expect(await callOnce(start, (worker) => worker.double(1))).toBe(2);
  const cancelling = new AbortController();
  const cancelled = callOnce(start, (worker) => worker.never(), cancelling.signal);
  cancelling.abort(new Error('Cancelled'));
  await expect(cancelled).rejects.toThrow('Cancelled');
  expect(started.map(({ isEnded }) => isEnded)).toEqual([true, true]);
});
