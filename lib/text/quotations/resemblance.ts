// Tells a misquotation from an unrelated sentence, once no exact match was found. It aligns the two, counts the words
// and pairs of words that they share, and discounts what is so common in the library that it could be chance. “Short
// naps greatly improved recall” resembles "Short naps slightly improved recall", and “of the coast” does not resemble
// "of the study".
import type { Span } from '../fold';
import { align, likeness } from '../matching/alignment';
import { countWords, type Word } from '../matching/words';
import { type Token, wordsIn } from './tokens';
import { type Chance, couldBeChance, VERY_FEW_WORDS } from './word-counts';

/** The stretch of a source, as it was written, that a quotation seems to be taken from. */
export interface Resemblance extends Span {
  /** From 0 to 1. */
  likeness: number;
}

/** Of a longer quotation, only so many words at each end are aligned. */
const ALIGNED_WORDS = 80;
/** Two shared words of this many letters in all are no accident, where "of the" is. */
const TELLING_LETTERS = 6;
/** So many of a quotation's words, where they are most of it, are a copy however common each is, among few words. */
const COPIED_WORDS = 5;
const FEW_WORDS = 30_000;
/**
 * Two writers on one subject share most of a phrase now and then, and half of a sentence. So where nothing says that
 * the words are from this source, they must be more alike.
 */
const LIKENESS_UNCITED = { phrase: 0.74, sentence: 0.62, inDoubt: 0.75 };
const SENTENCE_WORDS = 12;
/** It tells as much as one more word would. */
const SHARED_ENDS = 2.5;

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

/** From the first to the last three words in a row that the quotation has too. */
function sharedPart(source: Word[], pairs: Set<string>): Word[] {
  const shared = pairsOf(source).map((pair) => pairs.has(pair));
  const startsThree = (isShared: boolean, index: number): boolean => isShared && !!shared[index + 1];
  const first = shared.findIndex(startsThree);
  return first < 0 ? [] : source.slice(first, shared.findLastIndex(startsThree) + 3);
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
export function resemblance(quotation: Token[], sourceTokens: Token[], chance?: Chance): Resemblance | undefined {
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
  const spread = byWords < needed && !isLong ? sharedPart(source, new Set(pairs)) : [];
  const span = spread.length > 0 ? spread : found;
  const [start, end] = [span[0]?.start ?? 0, span.at(-1)?.end ?? 0];
  const result = { start, end, likeness: (Math.min(byPairs, 1) + byWords) / 2 };
  if (!chance) return result;

  // "The results of a" is much like "the results of the", and is no misquotation of it.
  const closeness = Math.max(byWords, byPairs);
  const isAtHand = chance.isCited || chance.among <= VERY_FEW_WORDS;
  const doubt = chance.isDoubted ? 'inDoubt' : countWords(quoted) < SENTENCE_WORDS ? 'phrase' : 'sentence';
  if (!isAtHand && closeness < LIKENESS_UNCITED[doubt]) return undefined;
  const isAmongFew = chance.among < FEW_WORDS && !chance.isDoubted;
  const isCopy = (shared.length >= COPIED_WORDS && closeness >= 0.7) || 2 * shared.length > source.length;
  const there = sourceTokens.filter((token) => token.start >= start && token.end <= end);
  if ((isAmongFew && isCopy) || ((isAmongFew || isAtHand) && differsInFactAlone(quotation, there))) return result;
  const words = shared.map(({ text }) => text);
  // Stock phrases share their beginning or their end. One that differs only in its middle is likelier to be a slip.
  const sharesEnds = quoted[0]?.text === found[0]?.text && quoted.at(-1)?.text === found.at(-1)?.text;
  return couldBeChance(words, chance, sharesEnds && !chance.isDoubted ? SHARED_ENDS : 0) ? undefined : result;
}
