import { useLayoutEffect, useRef } from 'preact/hooks';
import { TRIAGE_PORT } from '@/lib/browser/messages';
import type { Weight } from '@/lib/model/weight';
import { usePadTester } from './use-pad-tester';

export const RATINGS = ['green', 'orange', 'red'] as const;

/** For a dialog that shows something to rate. While `isOn`, the pad's weight keys and 1, 2 and 3 come here. */
export function useWeightKeys(isOn: boolean, rate: (weight: Weight) => unknown): void {
  const latest = useRef(rate);
  latest.current = rate;
  usePadTester(isOn, ({ action }) => latest.current(action.replace('capture_', '') as Weight), TRIAGE_PORT);
  useLayoutEffect(() => {
    function onKey({ key, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
      const weight = RATINGS[Number(key) - 1];
      if (isOn && weight && !(ctrlKey || metaKey || altKey || repeat)) latest.current(weight);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [isOn]);
}
