import { PencilLine, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { perform } from '@/components/library/perform';
import { Button } from '@/components/ui/Button';
import { confirmQuotes } from '@/lib/capture/store/corrections';
import { type Capture, DOUBT_WORDS } from '@/lib/model/capture';
import { askToCorrect } from './correct-quote';
import './corrections.css';

/** On a card: what its quote leaves out, that its words need a look, or that the user has corrected them. */
export function CorrectionNote({ capture }: { capture: Capture }): JSX.Element {
  const { id, doubt, correction, skipsFloat } = capture;
  return (
    <>
      {skipsFloat && <p class="quiet small">A table, figure or box in between is left out.</p>}
      {doubt && (
        <div class="doubt" role="note">
          <p class="row">
            <TriangleAlert aria-hidden />
            <strong>Check this quote</strong>
          </p>
          <p>{DOUBT_WORDS[doubt]}</p>
          <div class="row wrap">
            <Button onClick={() => askToCorrect(capture)}>Correct…</Button>
            <Button look="ghost" onClick={() => perform(confirmQuotes([id]), 'Quote confirmed')}>
              It is right
            </Button>
          </div>
        </div>
      )}
      {correction && (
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
