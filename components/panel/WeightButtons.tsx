import type { JSX } from 'preact';
import { sendMessage } from '@/lib/browser/messages';
import { chordCaps } from '@/lib/protocol/chord';
import { ACTION_LABELS } from '@/lib/protocol/pad';
import { useKeys } from '../library/use-keys';
import { Button } from '../ui/Button';
import { WeightLabel } from '../ui/WeightLabel';

/** The pad's last row, for a laptop with no pad. The page's toast answers them as it does a key. */
export function WeightButtons(): JSX.Element {
  const keyOf = useKeys();
  return (
    <fieldset class="row weight-buttons" aria-label="Save the selection">
      {(['green', 'orange', 'red'] as const).map((weight) => {
        const action = `capture_${weight}` as const;
        return (
          <Button
            key={weight}
            data-weight={weight}
            aria-label={ACTION_LABELS[action]}
            title={[ACTION_LABELS[action], chordCaps(keyOf(action)).join('+')].join('\n')}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => sendMessage('pressButton', action)}
          >
            <WeightLabel weight={weight} />
          </Button>
        );
      })}
    </fieldset>
  );
}
