import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { watch } from '@/lib/store/watch';
import { tellFailure } from '../ui/Snackbar';

/** How every screen reads the library. It gives nothing at first, and keeps the last result while inputs change. */
export function useQuery<Result>(query: () => Promise<Result>, inputs: unknown[]): Result | undefined {
  const result = useSignal<Result | undefined>(undefined);
  useLayoutEffect(() => watch(query, (latest) => (result.value = latest), tellFailure), inputs);
  return result.value;
}
