import type { JSX } from 'preact';
import { WEIGHT_SHAPES, WEIGHT_WORDS, type Weight } from '@/lib/model/weight';
import './weight.css';

/** The shape alone, for where the word stands beside it. */
export function WeightMark({ weight }: { weight: Weight }): JSX.Element {
  return (
    <svg class="weight-mark" data-weight={weight} viewBox="0 0 16 16" aria-hidden="true">
      <path d={WEIGHT_SHAPES[weight]} />
    </svg>
  );
}

export function WeightLabel({ weight }: { weight: Weight }): JSX.Element {
  return (
    <span class="weight-label" data-weight={weight}>
      <WeightMark weight={weight} />
      {WEIGHT_WORDS[weight]}
    </span>
  );
}
