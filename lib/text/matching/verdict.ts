// Decides whether a place that resembles a quote is that quote. Words and context make up for each other: a sentence of
// ten words that the page had only once is believed wherever it has moved, but "the nap", which the page had twice,
// only beside its own context.
import type { Span } from '../fold';
import { FULL_AGREEMENT, type QuoteSelector } from './context';

/** A place in folded text that may be the quote. */
export interface MatchCandidate extends Span {
  state: 'exact' | 'changed';
  /** How much of the quote it has, from 0 to 1. */
  likeness: number;
  /** How well its context agrees, from 0 to `FULL_AGREEMENT`. */
  agreement: number;
  adjacency: number;
  words: number;
}

/** Unrelated prose on the same subject reaches about 0.3 a side by chance. */
const ONE_SIDE = 0.75;
const BOTH_SIDES = 1.6;
/** A look-alike's agreement was measured on rougher text, so a candidate must clear it by a margin. */
const MARGIN = 0.15;

/** From this many words on, a passage does not turn up twice by chance: unchanged, and with edits. */
const DISTINCTIVE_WORDS = 5;
const DISTINCTIVE_WORDS_IF_EDITED = 8;
/** The same for an edited quote, where nobody looked for its look-alikes. */
const SURELY_DISTINCTIVE_WORDS = 25;
/** So few words can be replaced outright by one edit. */
const FEW_WORDS = 3;

const outdoes = (candidate: MatchCandidate, lookAlike = Number.NEGATIVE_INFINITY): boolean =>
  candidate.agreement >= Math.min(lookAlike + MARGIN, FULL_AGREEMENT);

/**
 * Whether a candidate is the quote and no look-alike. The less it has of the quote, the shorter the quote is, and
 * the more it was repeated when it was taken, the more context is asked of it.
 */
export function isCredible(candidate: MatchCandidate, anchor: QuoteSelector, words: number): boolean {
  const { likeness, agreement } = candidate;
  const { same, similar } = anchor.rivals ?? {};
  if (!outdoes(candidate, same)) return false;
  if (candidate.state === 'exact') {
    if (anchor.prefix === undefined && anchor.suffix === undefined) return true;
    if (words >= DISTINCTIVE_WORDS) return same === undefined || agreement >= ONE_SIDE;
    return agreement >= BOTH_SIDES || (same === undefined ? agreement : candidate.adjacency) >= ONE_SIDE;
  }
  if (!outdoes(candidate, similar)) return false;
  if (agreement === FULL_AGREEMENT && Math.max(words, candidate.words) <= FEW_WORDS) return candidate.words > 0;
  if (agreement >= BOTH_SIDES) return likeness >= 0.4;
  if (agreement >= ONE_SIDE) return words >= DISTINCTIVE_WORDS && likeness >= 0.55;
  if (!anchor.rivals) return words >= SURELY_DISTINCTIVE_WORDS && likeness >= 0.8;
  return same === undefined && similar === undefined && words >= DISTINCTIVE_WORDS_IF_EDITED && likeness >= 0.65;
}

/** Context weighs enough that a quote edited in its place beats an untouched copy elsewhere. */
export function merit({ likeness, agreement, adjacency }: MatchCandidate): number {
  return 3 * likeness + agreement + adjacency;
}

/** Whether a candidate is only a closer one, plus text that was put between the quote and its context. */
export function isPadded(candidate: MatchCandidate, closer: MatchCandidate): boolean {
  return closer.likeness > candidate.likeness && closer.start >= candidate.start && closer.end <= candidate.end;
}
