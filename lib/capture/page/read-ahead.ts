import { checkedWordsOf, readQuote } from '@/lib/documents/page/read-quote';
import { listenAlways } from '@/lib/documents/web/page/dom/listen-always';
import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import type { Quote } from '@/lib/model/capture';
import { isModifier } from './keys';

const SETTLE_MS = 150;

/** A longer selection is seldom a quote, and reading it could be felt. */
const MAX_LENGTH = 5000;

/** On a page that takes longer, the reader would feel every selection. Only a press reads it. */
const MAX_COST_MS = 50;

const BOUNDARIES = ['startContainer', 'startOffset', 'endContainer', 'endOffset'] as const;

/**
 * `readQuote`, but with the work done while the finger is on its way to the key: on a long page, searching for the
 * quote's look-alikes, heading and byline is most of a press. Any change to the page discards what was read.
 */
export function createQuoteReader(selectedNow: () => Selected | undefined): typeof readQuote {
  let ahead: { range: AbstractRange; url: string; title: string; quote: Quote | undefined } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let costMs = 0;
  const changes = new MutationObserver(discard);

  function discard(): void {
    ahead = undefined;
    clearTimeout(timer);
    timer = undefined;
    changes.disconnect();
  }

  function timed(selected: Selected | undefined): Quote | undefined {
    const startedAt = performance.now();
    const quote = readQuote(selected);
    if (quote) costMs = performance.now() - startedAt;
    return quote;
  }

  function readAhead(): void {
    timer = undefined;
    if (costMs > MAX_COST_MS) return;
    const selected = selectedNow();
    const range = selected && 'range' in selected ? selected.range : undefined;
    const isWatchable = range instanceof Range && range.commonAncestorContainer.getRootNode() === document;
    if (!selected || !isWatchable || range.toString().length > MAX_LENGTH) return;
    ahead = { ...selected, range, quote: timed(selected) };
    for (const part of [document.head, document.body]) {
      if (part) changes.observe(part, { subtree: true, childList: true, characterData: true, attributes: true });
    }
  }

  document.addEventListener('selectionchange', () => {
    discard();
    timer = setTimeout(readAhead, SETTLE_MS);
  });

  // A chord has begun, so the selection will not settle any further.
  listenAlways('keydown', (event) => {
    if (timer === undefined || !isModifier(event)) return;
    clearTimeout(timer);
    timer = setTimeout(readAhead);
  });

  return (selected) => {
    const read = ahead;
    discard();
    if (!read || !selected || !('range' in selected)) return timed(selected);
    const isSame =
      selected.url === read.url &&
      selected.title === read.title &&
      BOUNDARIES.every((boundary) => selected.range[boundary] === read.range[boundary]) &&
      // A style can hide words with no change to the document.
      checkedWordsOf(selected).text === read.quote?.text;
    return isSame ? read.quote : timed(selected);
  };
}
