import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { StoredValue } from '@/lib/browser/stored-value';

/** Something half typed that outlives its screen. Nothing until it has been read. */
export function useDraft<Value>(
  stored: Pick<StoredValue<Value>, 'set' | 'watch'>,
): [Value | undefined, (value: Value) => void] {
  const draft = useSignal<Value | undefined>(undefined);
  const unwritten = useRef(0);
  useLayoutEffect(
    () =>
      stored.watch((latest) => {
        // The echo of an earlier keystroke must not take back a later one.
        if (unwritten.current === 0) draft.value = latest;
      }),
    [stored],
  );
  function change(value: Value): void {
    draft.value = value;
    unwritten.current += 1;
    void stored.set(value).finally(() => (unwritten.current -= 1));
  }
  return [draft.value, change];
}
