import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { StoredValue } from '@/lib/browser/stored-value';

/** Follows a setting, or a state that the worker keeps. It gives nothing at first. */
export function useStored<Value>(stored: Pick<StoredValue<Value>, 'watch'>): Value | undefined {
  const value = useSignal<Value | undefined>(undefined);
  useLayoutEffect(() => stored.watch((latest) => (value.value = latest)), [stored]);
  return value.value;
}
