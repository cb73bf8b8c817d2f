import type { JSX } from 'preact';
import { WEIGHTS, type Weight } from '@/lib/model/weight';
import { MenuItem } from '../ui/Menu';
import { WeightLabel } from '../ui/WeightLabel';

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
