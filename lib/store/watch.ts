import { liveQuery } from 'dexie';

/** Runs a query now, and again whenever a commit in any page or the worker changes what it read. */
export function watch<Result>(
  query: () => Promise<Result>,
  next: (result: Result) => void,
  error: (error: unknown) => void,
): () => void {
  const subscription = liveQuery(async () => await query()).subscribe({ next, error });
  return () => subscription.unsubscribe();
}
