// Tells a misquotation from an unrelated sentence, once no exact match was found. It aligns the two, counts the words
// and pairs of words that they share, and discounts what is so common in the library that it could be chance. “Short
// naps greatly improved recall” resembles "Short naps slightly improved recall", and “of the coast” does not resemble
// "of the study".
import type { Span } from '../fold';
import { align, likeness } from '../matching/alignment';
import { countWords, type Word } from '../matching/words';
import { type Token, wordsIn } from './tokens';
import { couldBeChance, type WordCounts } from './word-counts';

/** The stretch of a source, as it was written, that a quotation seems to be taken from. */
export interface Resemblance extends Span {
  /** From 0 to 1. */
  likeness: number;
}

/** Of a longer quotation, only so many words at each end are aligned. */
const ALIGNED_WORDS = 80;
/** Two shared words of this many letters in all are no accident, where "of the" is. */
const TELLING_LETTERS = 6;
/** So many of a quotation's words, where they are most of it, are a copy however common each is. */
const COPIED_WORDS = 5;

const comparable = (tokens: Token[]): Word[] =>
  wordsIn(tokens).map(({ start, end, key }) => ({ start, end, text: key }));
const pairsOf = (words: Word[]): string[] => words.slice(1).map(({ text }, index) => `${words[index]?.text} ${text}`);

/** The part of a long source that has most of the quotation's pairs of words. */
function densestPart(source: Word[], pairs: Set<string>, length: number): Word[] {
  if (source.length <= length) return source;
  const hits = pairsOf(source).flatMap((pair, index) => (pairs.has(pair) ? index : []));
  let [best, middle, first] = [0, 0, 0];
  for (const [last, place] of hits.entries()) {
    while (place - (hits[first] ?? 0) > length * 0.75) first++;
    if (last - first >= best) [best, middle] = [last - first + 1, (place + (hits[first] ?? 0)) / 2];
  }
  return source.slice(Math.max(0, middle - length / 2), middle + length / 2);
}

/** Whether a number or a negation is all that differs, which is worth a warning even in a common phrase. */
function differsInFactAlone(quotation: Token[], found: Token[]): boolean {
  const wording = (tokens: Token[]): string =>
    wordsIn(tokens)
      .flatMap(({ key, number, negates }) => (number || negates ? [] : key))
      .join(' ');
  const [quoted, written] = [wording(quotation), wording(found)];
  return (
    [...quotation, ...found].some(({ number, negates }) => number || negates) && ` ${written} `.includes(` ${quoted} `)
  );
}

/** Nothing where the two share too little for one to be a misquotation of the other. */
export function resemblance(quotation: Token[], sourceTokens: Token[], counts?: WordCounts): Resemblance | undefined {
  const quoted = comparable(quotation);
  const pairs = pairsOf(quoted);
  const source = densestPart(comparable(sourceTokens), new Set(pairs), 2 * quoted.length + 200);
  const known = new Set(pairsOf(source));
  const sharedPairs = pairs.filter((pair) => known.has(pair)).length;
  // Most candidates end here, before the costly part.
  const vocabulary = new Set(source.map(({ text }) => text));
  if (sharedPairs < 4 && 3 * quoted.filter(({ text }) => vocabulary.has(text)).length < quoted.length) return undefined;
  const [head, tail] = [quoted.slice(0, ALIGNED_WORDS), quoted.slice(-ALIGNED_WORDS)];
  const isLong = quoted.length > ALIGNED_WORDS;
  const opening = align(head, source);
  const closing = isLong ? align(tail, source) : opening;
  if (!opening || !closing) return undefined;
  const first = Math.max(0, Math.min(opening.pageFirst - opening.quoteFirst, closing.pageFirst));
  const found = source.slice(first, Math.max(closing.pageLast + tail.length - closing.quoteLast, opening.pageLast + 1));

  // Shared pairs see through a long omission, words added to a whole capture, and clauses that changed places.
  const ofSource = sharedPairs / (source.length - 1);
  const byPairs = sharedPairs >= 4 ? Math.max(sharedPairs / pairs.length, ofSource >= 0.85 ? ofSource : 0) : 0;
  const byWords = isLong ? 0 : likeness(quoted, found);
  const shared = quoted.filter(({ text }) => found.some((word) => word.text === text));
  const isTelling = shared.length >= 2 && shared.reduce((sum, { text }) => sum + text.length, 0) >= TELLING_LETTERS;
  const needed = countWords(quoted) >= 8 && sharedPairs >= 2 ? 0.5 : 0.6;
  if (!isTelling || (byWords < needed && byPairs < (isLong ? 0.4 : 0.6))) return undefined;
  const span = byWords < needed && !isLong && source.length < 200 ? source : found;
  const [start, end] = [span[0]?.start ?? 0, span.at(-1)?.end ?? 0];

  // "The results of a" is much like "the results of the", and is no misquotation of it.
  const isCopy =
    (shared.length >= COPIED_WORDS && Math.max(byWords, byPairs) >= 0.7) || 2 * shared.length > source.length;
  if (
    counts &&
    !isCopy &&
    couldBeChance(
      shared.map(({ text }) => text),
      counts,
    )
  ) {
    const there = sourceTokens.filter((token) => token.start >= start && token.end <= end);
    if (!differsInFactAlone(quotation, there)) return undefined;
  }
  return { start, end, likeness: (Math.min(byPairs, 1) + byWords) / 2 };
}
