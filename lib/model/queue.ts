export type Queue = <Result>(job: () => Promise<Result>) => Promise<Result>;

/** Runs jobs one at a time, in the order given. One that fails does not stop the next. */
export function createQueue(): Queue {
  let tail: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = tail.then(job);
    tail = result.catch(() => undefined);
    return result;
  };
}
