import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PacedJob } from '@/native-host/system/paced-job';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Requests a job every 400 ms for so many seconds. Gives the seconds at which it began, then and afterwards. */
async function startsOf(costMs, seconds) {
  const starts = [];
  const origin = performance.now();
  const job = new PacedJob({ delayMs: 150, longestRestMs: 3000, longestWaitMs: 15_000 }, () => {
    starts.push(Math.floor((performance.now() - origin) / 1000));
    return new Promise((done) => setTimeout(done, costMs));
  });
  while (performance.now() - origin < seconds * 1000) {
    job.request();
    await vi.advanceTimersByTimeAsync(400);
  }
  await vi.advanceTimersByTimeAsync(60_000);
  return starts;
}

test('a quick job follows each request', async () => {
  expect(await startsOf(5, 2)).toEqual([0, 0, 0, 1, 1]);
});

test('a slow job waits until the requests pause, but not for ever', async () => {
  expect(await startsOf(200, 8)).toEqual([0, 8]);
  expect(await startsOf(200, 20)).toEqual([0, 15, 20]);
});
