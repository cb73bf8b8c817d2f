import type { Quote } from '@/lib/model/capture';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { Refusal } from '@/lib/model/refusal';
import type { Sighting } from '@/lib/model/source';
import { describeRange } from './anchoring/anchor';
import { readSighting } from './metadata/read-sighting';
import { cleanCharacters } from './quote/clean-characters';
import { quoteContext } from './quote/quote-context';
import { quoteText } from './quote/quote-text';
import { readRange } from './quote/read-range';
import { isBorneOut } from './quote/witness';
import { isModelWritten } from './readers/chat-sites';
import type { Selected } from './selection';
import { textRoot } from './text-root';
import { untilChanged } from './until-changed';

const sightings = untilChanged(() => new Map<string, Sighting>());

function sightingOfPage(): Sighting {
  const known = sightings(document);
  if (!known.has(location.href)) known.set(location.href, readSighting(document));
  return known.get(location.href) as Sighting;
}

/** The quote's words, or the plain selection where they are not the ones that it held. */
export function wordsOf(selected: Selected): Pick<Quote, 'text' | 'doubt'> & { read?: ReturnType<typeof readRange> } {
  if (!('range' in selected)) return { text: selected.fieldText.trim() };
  const read = readRange(selected.range);
  const text = quoteText(selected.range, read);
  if (!isBorneOut(text, selected, read.departures))
    return { text: cleanCharacters(selected.plain).trim(), doubt: 'mismatch' };
  return { text, read, ...(read.departures.isGuess && { doubt: 'hidden-words' }) };
}

/** Nothing where the selection holds no words, such as one of an image or of white space. */
export function readQuote(selected: Selected | undefined): Quote | undefined {
  if (!selected) return undefined;
  const { text, doubt, read } = wordsOf(selected);
  if (!text) return undefined;
  if (text.length > MAX_QUOTE_LENGTH) {
    throw new Refusal(`A quote can have ${MAX_QUOTE_LENGTH.toLocaleString('en')} characters at most. Select less.`);
  }

  const { url, title } = selected;
  const hasMovedOn = url !== location.href;
  const sighting = hasMovedOn ? { kind: 'web' as const, url, title } : { ...sightingOfPage(), url, title };
  if (!('range' in selected)) return { text, sighting };
  const { range } = selected;
  return {
    text,
    sighting,
    ...(doubt && { doubt }),
    ...(read && { anchor: describeRange(textRoot(), range), context: quoteContext(range, read) }),
    ...(isModelWritten(range) && { modelWritten: true }),
  };
}
