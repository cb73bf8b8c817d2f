import { signal } from '@preact/signals';
import { onMessage } from '@/lib/browser/messages';
import { heldBy } from '@/lib/documents/pdf/page/text-layer';
import { type PdfQuote, quoteSelection } from '@/lib/documents/pdf/quote';
import { isGarbled } from '@/lib/documents/pdf/text/scripts';
import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import type { Quote } from '@/lib/model/capture';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { Refusal } from '@/lib/text/refusal';
import { offerCopy } from './kept-copy';
import { type OpenDocument, stage } from './reader-state';

/** The PDF that a quote or a region was last taken from here, until it is known to be kept. */
export const quotedFrom = signal<OpenDocument | undefined>(undefined);

export const isSeekingWords = signal(false);

/** Whether the page in view has no text. */
export const showsScan = signal(false);

export async function quoteRange(
  { text }: OpenDocument,
  selected: AbstractRange,
  plain: string,
): Promise<PdfQuote | undefined> {
  const range = new Range();
  range.setStart(selected.startContainer, selected.startOffset);
  range.setEnd(selected.endContainer, selected.endOffset);
  return quoteSelection(text, heldBy(range, document.body), plain);
}

/** Lets the worker tell which of several PDFs in a page the user was in last. */
export function reportTouches(): void {
  let touchedAt = 0;
  for (const type of ['selectionchange', 'pointerdown']) addEventListener(type, () => (touchedAt = Date.now()), true);
  onMessage('readerTouchedAt', () => touchedAt);
}

/** The reader's answer to a press. */
export async function readReaderSelection(selected: Selected | undefined): Promise<Quote | undefined> {
  if (stage.value.is !== 'open') return undefined;
  const { reading } = stage.value;
  const quote = selected && 'range' in selected ? await quoteRange(reading, selected.range, selected.plain) : undefined;
  if (!quote?.anchor) {
    if (isSeekingWords.value) throw new Refusal('The words are still being found. Press again once they are selected.');
    if (showsScan.value)
      throw new Refusal(
        'This page has no text to select: it is a scan or a picture. Capture a region of it, or type the quote.',
      );
    return undefined;
  }
  if (quote.text.length > MAX_QUOTE_LENGTH) throw new Refusal('That is too long for one quote. Select less.');
  if (isGarbled(quote.text))
    throw new Refusal(
      'This PDF does not say which letters it prints, so the quote would be wrong. Capture a region of it, or type it.',
    );
  quotedFrom.value = reading;
  void offerCopy(reading);
  return { ...quote, anchor: { ...quote.anchor, fingerprint: reading.fingerprint }, metadata: await reading.metadata };
}
