import type { Quote } from '@/lib/model/capture';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { Refusal } from '@/lib/model/refusal';
import { describeRange } from './anchoring/anchor';
import { readSighting } from './metadata/read-sighting';
import { quoteContext } from './quote/quote-context';
import { quoteText } from './quote/quote-text';
import { isModelWritten } from './readers/chat-sites';
import type { Selected } from './selection';
import { textRoot } from './text-root';

/** Nothing where the selection holds no words, such as one of an image or of white space. */
export function readQuote(selected: Selected | undefined): Quote | undefined {
  if (!selected) return undefined;
  const text = 'range' in selected ? quoteText(selected.range) : selected.fieldText.trim();
  if (!text) return undefined;
  if (text.length > MAX_QUOTE_LENGTH) {
    throw new Refusal(`A quote can have ${MAX_QUOTE_LENGTH.toLocaleString('en')} characters at most. Select less.`);
  }

  const { url, title } = selected;
  const hasMovedOn = url !== location.href;
  const sighting = hasMovedOn ? { kind: 'web' as const, url, title } : { ...readSighting(document), url, title };
  if (!('range' in selected)) return { text, sighting };
  const { range } = selected;
  return {
    text,
    sighting,
    anchor: describeRange(textRoot(), range),
    context: quoteContext(range),
    ...(isModelWritten(range) && { modelWritten: true }),
  };
}
