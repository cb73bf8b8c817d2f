import { PencilLine } from 'lucide-preact';
import type { JSX } from 'preact';
import { DoubtNote } from '@/components/cards/DoubtNote';
import { Button } from '@/components/ui/Button';
import type { Capture } from '@/lib/model/capture';
import { askToCorrect } from './correct-quote';
import './corrections.css';

/** On a card: what its quote leaves out, that its words need a look, or that the user has corrected them. */
export function CorrectionNote({ capture }: { capture: Capture }): JSX.Element {
  return (
    <>
      <DoubtNote capture={capture} onCorrect={() => askToCorrect(capture)} />
      {capture.correction && (
        <Button
          look="link"
          class="corrected"
          icon={PencilLine}
          title="Show the original"
          onClick={() => askToCorrect(capture)}
        >
          Corrected by you
        </Button>
      )}
    </>
  );
}
