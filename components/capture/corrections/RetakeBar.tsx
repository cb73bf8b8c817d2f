import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import { retaking } from '@/lib/capture/browser/retaking';

interface Props {
  class: string;
  onReplaced(groupId: string | undefined): void;
}

/** While a capture waits for its new selection. A reader shows it too, so it reads nothing from the store. */
export function RetakeBar({ class: className, onReplaced }: Props): JSX.Element | null {
  const waiting = useStored(retaking);
  if (!waiting) return null;
  return (
    <section class={`${className} row wrap`} aria-label="Select it again">
      <div class="field">
        <strong>Select the passage in its source</strong>
        <p class="quiet truncate">
          It replaces “<bdi>{waiting.words}</bdi>”
        </p>
      </div>
      <div class="row">
        <Button
          look="primary"
          // The selection stays where it is.
          onMouseDown={(event) => event.preventDefault()}
          onClick={async () => onReplaced((await sendMessage('retake')).groupId)}
        >
          Use the selection
        </Button>
        <Button look="ghost" onClick={() => retaking.set(null)}>
          Cancel
        </Button>
      </div>
    </section>
  );
}
