import type { JSX } from 'preact';
import { WeightMark } from '@/components/cards/WeightLabel';
import type { Capture } from '@/lib/model/capture';
import { WEIGHT_WORDS, WEIGHTS } from '@/lib/model/weight';

export function WeightTally({ captures }: { captures: Capture[] }): JSX.Element {
  const byWeight = Object.groupBy(captures, ({ weight }) => weight);
  return (
    <span class="row weight-tally">
      {WEIGHTS.filter((weight) => byWeight[weight]).map((weight) => (
        <span key={weight} class="weight-label" data-weight={weight} title={WEIGHT_WORDS[weight]}>
          <WeightMark weight={weight} />
          <span class="visually-hidden">{WEIGHT_WORDS[weight]}: </span>
          {byWeight[weight]?.length}
        </span>
      ))}
    </span>
  );
}
