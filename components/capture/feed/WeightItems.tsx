import type { JSX } from 'preact';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { MenuItem } from '@/components/ui/Menu';
import { WEIGHTS, type Weight } from '@/lib/model/weight';

export function WeightItems({ current, onPick }: { current?: Weight; onPick(weight: Weight): unknown }): JSX.Element {
  return (
    <>
      {WEIGHTS.map((weight) => (
        <MenuItem key={weight} checked={current && weight === current} onSelect={() => onPick(weight)}>
          <WeightLabel weight={weight} />
        </MenuItem>
      ))}
    </>
  );
}
