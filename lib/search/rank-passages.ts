// Chooses what the whole texts have to say on a question or a claim, with no model. The index ranks windows by any of
// the words. For a claim, each of the best is then cut to its sentence that has most of the rare words, and is ranked
// by both: for "Naps improve recall", a paragraph on naps and recall gives "Recall improved after a nap."

import { groupBy } from '@/lib/model/group-by';
import { placesOf, type WholeText } from '@/lib/model/whole-text';
import type { Span } from '@/lib/text/fold';
import { findMatches } from '@/lib/text/search/matches';
import { clausesOfQuestion, scoreQuestion, type WindowScores } from '@/lib/text/search/window-scores';
import { keysOf } from '@/lib/text/search/words';
import { sentencesOver } from '@/lib/text/sentences';
import { type FoundWords, isQuotable, wordsAt } from './found-words';
import { rankTexts } from './search-texts';
import type { ListedText, TextLibrary } from './text-library';

interface RankedWindow extends Span {
  score: number;
  listed: ListedText;
  whole: WholeText;
}

const REFERENCES_HEADING =
  /^\W*(\d+\W*)?(references|bibliography|works cited|literature cited|further reading|literatur)/i;
const INITIALS = /\p{Lu}\p{Ll}+,? (\p{Lu}\.? ?){1,3}[,.(&]|(?<!\p{L})(\p{Lu}\. ?){1,3}\p{Lu}\p{Ll}+[,.]/gu;
const PLACE_IN_PRINT = /\d\)? ?[:,] ?e?\d+ ?[-–] ?\d+\.|\d\(\d+\)|\bpages \d|\b10\.\d{4}|\bPMID|\bIn Proc|\bPress[,.]/g;

/** The titles in a list of references fit a claim better than any sentence does. */
function isReferences({ whole, start, end }: RankedWindow): boolean {
  const text = whole.text.slice(start, end);
  const has = (pattern: RegExp, least: number): boolean =>
    (text.match(pattern)?.length ?? 0) >= Math.max(1, (least * text.length) / 900);
  return (
    REFERENCES_HEADING.test(placesOf(whole, { start, end })[0]?.heading ?? '') ||
    ((has(INITIALS, 4) || has(PLACE_IN_PRINT, 2.5)) && has(/\b(19|20)\d\d\b/g, 2))
  );
}

interface Wanted {
  isWanted(text: ListedText): boolean;
  limit: number;
  /** So that one long book does not fill the list. */
  perSource: number;
}

async function bestWindows(library: TextLibrary, scores: WindowScores, wanted: Wanted): Promise<RankedWindow[]> {
  const { isWanted, limit, perSource } = wanted;
  const texts = rankTexts(library, scores, (text) => !text.isEarlier && isWanted(text)).slice(0, limit);
  const read = texts.map(async ({ listed, windows }) => {
    const whole = await library.read(listed);
    const best = whole ? windows().map((window) => ({ ...window, listed, whole })) : [];
    return best
      .sort((a, b) => b.score - a.score)
      .slice(0, perSource * 5)
      .filter((window) => !isReferences(window))
      .slice(0, perSource);
  });
  return (await Promise.all(read)).flat().sort((a, b) => b.score - a.score);
}

/** A paragraph or so each, the best first. */
export async function passagesFor(library: TextLibrary, question: string, wanted: Wanted): Promise<FoundWords[]> {
  const { scores } = scoreQuestion(library.segments, clausesOfQuestion(question));
  return (await bestWindows(library, scores, wanted)).slice(0, wanted.limit).flatMap(({ listed, whole, ...window }) => {
    const sentences = sentencesOver(whole.text, window);
    const [first, last] = [sentences[0], sentences.at(-1)];
    return first && last ? wordsAt(listed, whole, { start: first.start, end: last.end }) : [];
  });
}

/** Each further sentence of one source counts for this much of the one before, so that other sources are heard. */
const REPEATED_SOURCE = 0.85;

/** A sentence with less of the claim than this, by the rarity of its words, only shares a word or two with it. */
const LEAST_SHARE = 0.25;
/** One that scores less than this share of the best is about something else. */
const LEAST_OF_BEST = 0.08;

/** A heading, a label or the rows of a table say nothing by themselves. */
const isStatement = (text: string): boolean =>
  text.length < 800 && /[.!?…。！？।]["'”’»)\]」』]*$/.test(text) && keysOf(text).length >= 6;

/** So many words in a row tell that a capture has a sentence, or the most of one. */
const SHARED_WORDS = 6;

function isAmong(sentence: string, captured: string[]): boolean {
  const keys = keysOf(sentence);
  const runs = keys.slice(SHARED_WORDS - 1).map((_, at) => keys.slice(at, at + SHARED_WORDS).join(' '));
  return runs.filter((run) => captured.some((quote) => quote.includes(run))).length * 3 >= runs.length;
}

/** Whole sentences of sources, the best first. `capturedFrom` gives the words of a source that are not to be offered. */
export async function evidenceFor(
  library: TextLibrary,
  claim: string,
  { limit, isWanted }: Omit<Wanted, 'perSource'>,
  capturedFrom: (sourceId: string) => Promise<string[]>,
): Promise<FoundWords[]> {
  const clauses = clausesOfQuestion(claim);
  const { scores, rarities: known } = scoreQuestion(library.segments, clauses);
  // A word that no text has counts as the rarest that one has, or it would outweigh them all in a small library.
  const rarities = known.map((rarity) => rarity || Math.max(...known));
  const windows = await bestWindows(library, scores, { isWanted, limit: limit * 2, perSource: 12 });
  const most = rarities
    .toSorted((a, b) => b - a)
    .slice(0, 8)
    .reduce((sum, rarity) => sum + rarity, 0);
  const shareIn = (sentence: string): number => {
    const found = new Set(findMatches(sentence, clauses).map(({ clause }) => clause));
    if (found.size < Math.min(2, clauses.length)) return 0;
    return clauses.reduce(
      (sum, clause, index) => sum + (found.has(clause) ? (rarities[index] as number) / most : 0),
      0,
    );
  };
  const offers = [...groupBy(windows, ({ listed }) => listed.sourceId)].map(async ([sourceId, own]) => {
    const captured = (await capturedFrom(sourceId)).map((quote) => keysOf(quote).join(' '));
    const sentences = own.flatMap(({ listed, whole, score, ...window }) =>
      sentencesOver(whole.text, window).flatMap((span) => {
        const text = whole.text.slice(span.start, span.end);
        const share = isStatement(text) ? shareIn(text) : 0;
        return share < LEAST_SHARE || isAmong(text, captured)
          ? []
          : { words: wordsAt(listed, whole, span), score: score * share ** 2 };
      }),
    );
    return sentences
      .filter(({ words }) => isQuotable(words))
      .sort((a, b) => b.score - a.score)
      .filter(({ words }, index, all) => all.findIndex((other) => other.words.text === words.text) === index)
      .map(({ words, score }, rank) => ({ words, score, standing: score * REPEATED_SOURCE ** rank }));
  });
  const ranked = (await Promise.all(offers)).flat().sort((a, b) => b.standing - a.standing);
  const least = (ranked[0]?.score ?? 0) * LEAST_OF_BEST;
  return ranked.flatMap(({ words, score }) => (score < least ? [] : words)).slice(0, limit);
}
