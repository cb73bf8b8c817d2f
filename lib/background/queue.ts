let tail: Promise<unknown> = Promise.resolve();

/** The one queue of the worker's writes, so that "next theme, then capture" lands in that order. */
export function enqueue<Result>(job: () => Promise<Result>): Promise<Result> {
  const result = tail.then(job);
  tail = result.catch(() => undefined);
  return result;
}
