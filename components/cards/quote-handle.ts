import type { DOMAttributes } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { tell } from '@/components/ui/Snackbar';
import type { CitedQuote } from '@/lib/exchange/write/cited-quotes';
import type { Capture } from '@/lib/model/capture';
import { citedQuotesOf, dragCitedQuotes } from './cited-quote';

/** What a drag of a card carries. A drag cannot wait, so this is read beforehand. */
export function useCitedQuotes(capture: Capture): CitedQuote[] | undefined {
  return useQuery(() => citedQuotesOf([capture]), [capture]);
}

const KEEPS_ITS_DRAG = 'blockquote, p, a, input, textarea, select, .link-handle, [popover]';

/** Lets a card be dragged into a manuscript by any part that is not words or a control, and copied with Ctrl+C. */
export function quoteHandle(quotes: CitedQuote[] | undefined, copy: () => unknown): DOMAttributes<HTMLElement> {
  const release = ({ currentTarget }: { currentTarget: HTMLElement }): unknown => (currentTarget.draggable = false);
  return {
    // No word can be selected in an element that is draggable, so a card is that only while it is held.
    onPointerDown({ currentTarget, target }) {
      currentTarget.draggable = !(target as Element).closest(KEEPS_ITS_DRAG);
    },
    onPointerUp: release,
    onDragEnd: release,
    onDragStart(event) {
      if (!event.currentTarget.draggable || !event.dataTransfer) return;
      if (!quotes) {
        event.preventDefault();
        return tell({ text: 'That is too much to drag. Copy it instead.' });
      }
      event.dataTransfer.clearData();
      event.dataTransfer.effectAllowed = 'copy';
      dragCitedQuotes(event, quotes);
    },
    onKeyDown(event) {
      const isCopy = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key === 'c';
      const isTyping = (event.target as Element).matches('textarea, input:not([type="checkbox"])');
      if (!isCopy || isTyping || String(getSelection())) return;
      event.preventDefault();
      copy();
    },
  };
}
