// Scores the windows of the whole texts by BM25, for a search or for a question. For `short nap`, each clause first
// gets its count in every window. A window with both scores by those counts, the more for the rarer word and the less
// for a long window. One that has "short nap" side by side scores for that as for a third word.

import { MAX_QUERY_TERMS, STOP_WORDS } from './keyword-index';
import { type Clause, exactly, Fit, inAnyForm } from './query';
import { stemOf } from './stem';
import { indexKeyOf, type TextSegment } from './text-segment';
import { searchWordsOf } from './words';

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
/** As a share of the average window's length. */
const SHORTEST = 0.75;

/** A word that only begins as the term does counts for this much of one. */
const PARTIAL = 0.3;

/** By segment and by window. Nought where a window is not found. */
export type WindowScores = Map<TextSegment, Float32Array>;

/** `reached` tells, by position, how many of a clause's terms have been found in a row from there. */
let scratch = { positions: new Uint32Array(), reached: new Uint16Array() };

const spare = { counts: new WeakMap<TextSegment, Float32Array>(), held: new WeakMap<TextSegment, Float32Array>() };

/** A nought for each window, good until the next call for that use. New arrays would be megabytes for each typed letter. */
function blankFor(use: keyof typeof spare, segment: TextSegment): Float32Array {
  const blank = spare[use].get(segment)?.fill(0) ?? new Float32Array(segment.windowTexts.length);
  spare[use].set(segment, blank);
  return blank;
}

/** How often a clause begins in each window. */
function countsOf(segment: TextSegment, clause: Clause): Float32Array {
  const counts = blankFor('counts', segment);
  const last = clause.length - 1;
  if (scratch.positions.length < segment.length) {
    scratch = { positions: new Uint32Array(segment.length), reached: new Uint16Array(segment.length) };
  }
  const { positions, reached } = scratch;
  if (last > 0) reached.fill(0, 0, segment.length);
  for (const [offset, term] of clause.entries()) {
    let goesOn = false;
    const typed = indexKeyOf(term.key);
    const words = segment.wordsStarting(indexKeyOf(term.start));
    for (let word = words.start; word < words.end; word++) {
      const key = segment.keyAt(word);
      const fit = key === typed ? Fit.whole : term.fit(key);
      const count = fit ? segment.writePositions(word, positions) : 0;
      for (let at = 0; at < count; at++) {
        const start = (positions[at] as number) - offset;
        if (offset > 0 && (start < 0 || reached[start] !== offset)) continue;
        goesOn = true;
        if (offset < last) reached[start] = offset + 1;
        else (counts[segment.windowAt(start)] as number) += fit === Fit.whole ? 1 : PARTIAL;
      }
    }
    if (!goesOn) break;
  }
  return counts;
}

/** Adds a clause's share to each window's score, and gives its rarity. Each window that has it gains `holds` in `held`. */
function addClause(scores: WindowScores, clause: Clause, held?: WindowScores, holds = 1): number {
  const counted = [...scores].map(([segment, sums]) => ({ segment, sums, counts: countsOf(segment, clause) }));
  let [windows, words, holders] = [0, 0, 0];
  for (const { segment, counts } of counted) {
    windows += counts.length;
    words += segment.length;
    for (let window = 0; window < counts.length; window++) if (counts[window]) holders++;
  }
  const rarity = Math.log(1 + (windows - holders + 0.5) / (holders + 0.5));
  for (const { segment, sums, counts } of holders > 0 ? counted : []) {
    const { windowPositions } = segment;
    const holdings = held?.get(segment);
    for (let window = 0; window < counts.length; window++) {
      const count = counts[window] as number;
      if (!count) continue;
      const length = (windowPositions[window + 1] as number) - (windowPositions[window] as number);
      // A label or a caption is no better a match for being short.
      const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * Math.max(SHORTEST, (length * windows) / words));
      (sums[window] as number) += (rarity * count * (SATURATION + 1)) / (count + damping);
      if (holdings) (holdings[window] as number) += holds;
    }
  }
  return holders > 0 ? rarity : 0;
}

const noScores = (segments: TextSegment[]): WindowScores =>
  new Map(segments.map((segment) => [segment, new Float32Array(segment.windowTexts.length)]));

/** Nearly every window has a word that begins with a given letter, so a letter alone finds only itself. */
export const asTextsAreSearched = (clauses: Clause[]): Clause[] =>
  clauses.map((clause) =>
    clause.map((term) => (clause.length === 1 && term.key.length === 1 ? exactly(term.key) : term)),
  );

/** The windows that have every clause, or in which all of them begin side by side. */
export function scoreSearch(segments: TextSegment[], clauses: Clause[]): WindowScores {
  const scores = noScores(segments);
  const held = new Map(segments.map((segment) => [segment, blankFor('held', segment)]));
  // Past so many, the words side by side are all that narrows a search any further.
  const apart = clauses.length > MAX_QUERY_TERMS ? [] : clauses;
  for (const [index, clause] of apart.entries()) {
    addClause(scores, clause, held);
    if (![...held.values()].some((counts) => counts.includes(index + 1))) break;
  }
  if (clauses.length > 1) addClause(scores, clauses.flat(), held, clauses.length);
  for (const [segment, sums] of scores) {
    const counts = held.get(segment) as Float32Array;
    for (let window = 0; window < sums.length; window++)
      if ((counts[window] as number) < clauses.length) sums[window] = 0;
  }
  return scores;
}

/** The words of a question that tell texts apart, each in any form. Without spaces, each pair of characters is one too. */
export function clausesOfQuestion(question: string): Clause[] {
  const clauses = new Map<string, Clause>();
  const words = searchWordsOf(question);
  for (const [index, { key, start }] of words.entries()) {
    if (STOP_WORDS.has(key)) continue;
    clauses.set(stemOf(key), [inAnyForm(key)]);
    const before = words[index - 1];
    if (before?.end === start) clauses.set(before.key + key, [exactly(before.key), exactly(key)]);
  }
  return [...clauses.values()].slice(0, MAX_QUERY_TERMS);
}

/** The windows that have any clause, and how rare each clause is: nought where none has it. */
export function scoreQuestion(
  segments: TextSegment[],
  clauses: Clause[],
): { scores: WindowScores; rarities: number[] } {
  const scores = noScores(segments);
  return { scores, rarities: clauses.map((clause) => addClause(scores, clause)) };
}
