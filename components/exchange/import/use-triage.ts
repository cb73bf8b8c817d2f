import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { changeWeight } from '@/components/cards/change-weight';
import type { Capture } from '@/lib/model/capture';
import type { Weight } from '@/lib/model/weight';
import { findCaptures } from '@/lib/store/queries/captures';

export interface TriageState {
  /** Those that were unrated at the start, oldest first, with the weights given since. */
  captures?: Capture[];
  index: number;
  rate(weight: Weight): void;
  step(by: 1 | -1): void;
}

/** The next capture shows at the press and not after its commit, so two quick presses rate two captures. */
export function useTriage(sessionId: string): TriageState {
  const captures = useSignal<Capture[] | undefined>(undefined);
  const index = useSignal(0);
  useLayoutEffect(() => {
    void findCaptures(sessionId, { weights: ['neutral'] }).then((found) => {
      [captures.value, index.value] = [found.reverse(), 0];
    });
  }, [sessionId]);

  function step(by: number): void {
    index.value = Math.max(0, Math.min(index.value + by, captures.value?.length ?? 0));
  }

  function rate(weight: Weight): void {
    const [place, capture] = [index.value, captures.value?.[index.value]];
    if (!capture) return;
    step(1);
    void changeWeight(capture.id, weight, { isQuiet: true }).then(() => {
      captures.value = captures.value?.with(place, { ...capture, weight });
    });
  }
  return { captures: captures.value, index: index.value, rate, step };
}
