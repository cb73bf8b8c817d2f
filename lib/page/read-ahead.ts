import type { Quote } from '@/lib/model/capture';
import { quoteText } from './quote/quote-text';
import { readQuote } from './read-quote';
import type { Selected } from './selection';

const SETTLE_MS = 150;

/** A longer selection is seldom a quote, and reading it could be felt. */
const MAX_LENGTH = 5000;

const BOUNDARIES = ['startContainer', 'startOffset', 'endContainer', 'endOffset'] as const;

/**
 * `readQuote`, but with the work done while the finger is on its way to the key: on a long page, searching for the
 * quote's look-alikes, heading and byline is most of a press. Any change to the page discards what was read.
 */
export function createQuoteReader(selectedNow: () => Selected | undefined): typeof readQuote {
  let ahead: { range: AbstractRange; url: string; title: string; quote: Quote | undefined } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const changes = new MutationObserver(discard);

  function discard(): void {
    ahead = undefined;
    clearTimeout(timer);
    changes.disconnect();
  }

  function readAhead(): void {
    const selected = selectedNow();
    const range = selected && 'range' in selected ? selected.range : undefined;
    const isWatchable = range instanceof Range && range.commonAncestorContainer.getRootNode() === document;
    if (!selected || !isWatchable || range.toString().length > MAX_LENGTH) return;
    ahead = { ...selected, range, quote: readQuote(selected) };
    for (const part of [document.head, document.body]) {
      if (part) changes.observe(part, { subtree: true, childList: true, characterData: true, attributes: true });
    }
  }

  document.addEventListener('selectionchange', () => {
    discard();
    timer = setTimeout(readAhead, SETTLE_MS);
  });

  return (selected) => {
    const read = ahead;
    discard();
    if (!read || !selected || !('range' in selected)) return readQuote(selected);
    const isSame =
      selected.url === read.url &&
      selected.title === read.title &&
      BOUNDARIES.every((boundary) => selected.range[boundary] === read.range[boundary]) &&
      // A style can hide words with no change to the document.
      quoteText(selected.range) === read.quote?.text;
    return isSame ? read.quote : readQuote(selected);
  };
}
