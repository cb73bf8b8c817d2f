import { onMessage } from '@/lib/browser/messages';
import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import type { Quote } from '@/lib/model/capture';
import { watchSelecting } from '../page/selecting';
import { trackSelection } from '../page/selection';
import { answerToasts } from './answer-toasts';
import { Bars } from './bars';
import { hostNotes } from './host-notes';
import { listenForPadKeys } from './pad-keys';
import { createPressSender } from './send-press';

type QuoteReader = (selected: Selected | undefined) => Quote | undefined | Promise<Quote | undefined>;

/**
 * Makes an extension page in a tab work with the pad and the bar as a site does. Without a reader, it has nothing to
 * quote. `quotable` selects the elements in which a selection gets the bar.
 */
export function joinPad(readQuote?: QuoteReader, quotable = 'main'): void {
  const selection = trackSelection();
  const press = createPressSender(selection);
  answerToasts();
  hostNotes();
  if (readQuote) {
    const bars = new Bars(selection, press, quotable);
    globalThis.argusBars = bars;
    watchSelecting({ onEnd: (...end) => bars.atSelection(...end), isOwnPage: true });
  }
  // Last, since no later listener hears a chord.
  listenForPadKeys(press);
  onMessage('readOwnQuote', async ({ data: pressedAt }) => ({ quote: await readQuote?.(selection.at(pressedAt)) }));
}
