import type { JSX } from 'preact';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { MenuItem } from '@/components/ui/Menu';
import { WEIGHT_MEANINGS, WEIGHTS, type Weight } from '@/lib/model/weight';

export function WeightItems({ current, onPick }: { current?: Weight; onPick(weight: Weight): unknown }): JSX.Element {
  return (
    <>
      {WEIGHTS.map((weight) => (
        <MenuItem
          key={weight}
          hint={WEIGHT_MEANINGS[weight]}
          checked={current && weight === current}
          onSelect={() => onPick(weight)}
        >
          <WeightLabel weight={weight} />
        </MenuItem>
      ))}
    </>
  );
}
