import { Dexie, liveQuery } from 'dexie';

/** Dexie wraps the reason why a database did not open, at times in an error that a live query passes over in silence. */
function causeOf(error: unknown): unknown {
  const isWrapper = error instanceof Dexie.DatabaseClosedError || error instanceof Dexie.OpenFailedError;
  return isWrapper && error.inner ? causeOf(error.inner) : error;
}

/** Runs a query now, and again whenever a commit in any page or the worker changes what it read. */
export function watch<Result>(
  query: () => Promise<Result>,
  next: (result: Result) => void,
  error: (error: unknown) => void,
): () => void {
  const subscription = liveQuery(async () => {
    try {
      return await query();
    } catch (thrown) {
      throw causeOf(thrown);
    }
  }).subscribe({ next, error });
  return () => subscription.unsubscribe();
}
