import { type FrameCalls, onMessage } from '@/lib/browser/messages';
import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import { readMetadata } from '@/lib/documents/web/page/metadata/describe-page';
import type { Quote } from '@/lib/model/capture';
import { createQuoteReader } from '../page/read-ahead';
import type { SelectionTracker } from '../page/selection';

/** Reads this frame's quotes, for the worker and for the press itself. */
export function answerQuotes(selection: SelectionTracker): void {
  const readQuote = createQuoteReader(selection.now);
  // The worker asks again for a press that the host reported first.
  let last: { selected?: Selected; quote?: Quote } = {};
  const quoteAt = (pressedAt: number): ReturnType<FrameCalls['readQuote']> => {
    const selected = selection.at(pressedAt);
    if (selected !== last.selected) last = { selected, quote: readQuote(selected) };
    const { quote } = last;
    if (quote?.anchor && selected && 'range' in selected && selected.range instanceof Range)
      globalThis.argusLastQuoted = { anchor: quote.anchor, range: selected.range };
    return { quote, frame: selection.state(pressedAt) };
  };
  onMessage('readQuote', ({ data: pressedAt }) => quoteAt(pressedAt));
  onMessage('readMetadata', () => readMetadata(document));
  // A frame's quote is filed under the page around it, which only the worker can ask.
  if (window !== top) return;
  globalThis.argusQuoteAt = (pressedAt) => {
    try {
      const { quote, frame } = quoteAt(pressedAt);
      return frame.focusIsInChild ? undefined : quote;
    } catch {
      // The worker will ask, and tell the user why.
      return undefined;
    }
  };
}
