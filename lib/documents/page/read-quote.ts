import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import type { Quote } from '@/lib/model/capture';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { locatorAt } from '@/lib/model/locator-fields';
import type { SourceMetadata } from '@/lib/model/source';
import { Refusal } from '@/lib/text/refusal';
import { describeRange } from '../web/page/anchoring/anchor';
import { textRoot } from '../web/page/dom/shadow-root';
import { untilChanged } from '../web/page/dom/until-changed';
import { readMetadata } from '../web/page/metadata/describe-page';
import { cleanCharacters } from '../web/page/quote/clean-characters';
import { matchesSelection } from '../web/page/quote/cross-check';
import { quoteContext } from '../web/page/quote/quote-context';
import { quoteText } from '../web/page/quote/quote-text';
import { readRange } from '../web/page/quote/read-range';
import { kindHere } from './kinds';

const metadataByUrl = untilChanged(() => new Map<string, SourceMetadata>());

function metadataOfPage(): SourceMetadata {
  const known = metadataByUrl(document);
  if (!known.has(location.href)) known.set(location.href, readMetadata(document));
  return known.get(location.href) as SourceMetadata;
}

/** The quote's words, or the plain selection where they are not the ones that it held. */
export function checkedWordsOf(
  selected: Selected,
): Pick<Quote, 'text' | 'doubt'> & { read?: ReturnType<typeof readRange> } {
  if (!('range' in selected)) return { text: selected.fieldText.trim() };
  const read = readRange(selected.range);
  const text = quoteText(selected.range, read);
  if (!matchesSelection(text, selected, read.departures))
    return { text: cleanCharacters(selected.plain).trim(), doubt: 'mismatch' };
  return { text, read, ...(read.departures.isGuess && { doubt: 'hidden-words' }) };
}

/** Nothing where the selection holds no words, such as one of an image or of white space. */
export function readQuote(selected: Selected | undefined): Quote | undefined {
  if (!selected) return undefined;
  const { text, doubt, read } = checkedWordsOf(selected);
  if (!text) return undefined;
  if (text.length > MAX_QUOTE_LENGTH) {
    throw new Refusal(`A quote can have ${MAX_QUOTE_LENGTH.toLocaleString('en')} characters at most. Select less.`);
  }

  const { url, title } = selected;
  const hasMovedOn = url !== location.href;
  const metadata = hasMovedOn ? { kind: 'web' as const, url, title } : { ...metadataOfPage(), url, title };
  const locator = locatorAt(url);
  if (!('range' in selected)) return { text, locator, metadata };
  const { range } = selected;
  return {
    text,
    locator,
    metadata,
    ...(doubt && { doubt }),
    ...(read && { anchor: describeRange(textRoot(), range), context: quoteContext(range, read) }),
    ...(kindHere().isModelWritten(range) && { modelWritten: true }),
  };
}
