import { TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { perform } from '@/components/library/perform';
import { Button } from '@/components/ui/Button';
import { confirmQuotes } from '@/lib/capture/store/corrections';
import { type Capture, DOUBT_WORDS } from '@/lib/model/capture';
import './doubt.css';

/** Under a quote: what it leaves out, or that its words need a look. */
export function DoubtNote({ capture, onCorrect }: { capture: Capture; onCorrect(): unknown }): JSX.Element {
  const { id, doubt, skipsFloat } = capture;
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
            <Button onClick={onCorrect}>Correct…</Button>
            <Button look="ghost" onClick={() => perform(confirmQuotes([id]), 'Quote confirmed')}>
              It is right
            </Button>
          </div>
        </div>
      )}
    </>
  );
}
