import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { watch } from '@/lib/store/watch';

/** Follows a query, and gives its failure as a value. It gives neither at first. */
export function useOutcome<Result>(
  query: () => Promise<Result>,
  inputs: unknown[],
): { result?: Result; failure?: { error: unknown } } {
  const result = useSignal<Result | undefined>(undefined);
  const failure = useSignal<{ error: unknown } | undefined>(undefined);
  useLayoutEffect(
    () =>
      watch(
        query,
        (latest) => (result.value = latest),
        (error) => (failure.value = { error }),
      ),
    inputs,
  );
  return { result: result.value, failure: failure.value };
}

/**
 * How every screen reads the library. It gives nothing at first, and keeps the last result while inputs change.
 * A failure goes to the nearest `Boundary`.
 */
export function useQuery<Result>(query: () => Promise<Result>, inputs: unknown[]): Result | undefined {
  const { result, failure } = useOutcome(query, inputs);
  if (failure) throw failure.error;
  return result;
}
