// Tells words that were copied from words that met by chance. Each word is as telling as it is rare in the library, and
// together they must be rarer than one in the number of words that were searched. Among a million words, "the results
// of" is bound to stand somewhere, and "bees kept on thyme" is not.
import { keysOf } from '../search/words';

/** How often the library uses the words of the quotations. */
export interface WordCounts {
  countOf(key: string): number;
  total: number;
}

export interface Chance {
  counts: WordCounts;
  /** The number of words in which the place was found. */
  among: number;
  /** They are those of the cited work. */
  isCited?: boolean;
  /** There is a reason to think that the words are from elsewhere, so that it takes more of them. */
  isDoubted?: boolean;
}

/** So few words are like nothing by chance, but for the commonest phrases. */
export const VERY_FEW_WORDS = 3000;

/** A few quotes say little about what is common, so they are counted as if among this many other words. */
const UNSEEN_WORDS = 2000;
/** Words keep company, as in "boundary layer", so each tells only this share of what its rarity would. */
const INDEPENDENCE = 0.55;
/** As natural logarithms: chance must be about 15 times less likely than not, or 3,000 times where there is doubt. */
const MARGIN = 2.8;
const MARGIN_IN_DOUBT = 8;

function surprisalOf(key: string, { countOf, total }: WordCounts): number {
  const byCount = Math.log((total + UNSEEN_WORDS) / Math.max(1, countOf(key)));
  // A short word is common, however seldom a small library has it.
  return /^\p{sc=Latin}+$/u.test(key) ? Math.min(byCount, 1.5 + 1.4 * key.length) : byCount;
}

/** Whether chance alone could have put these words side by side. `more` is what else speaks against it. */
export function couldBeChance(words: string[], { counts, among, isDoubted }: Chance, more = 0): boolean {
  const surprisal = words.flatMap(keysOf).reduce((sum, key) => sum + surprisalOf(key, counts), 0);
  return INDEPENDENCE * surprisal + more < Math.log(1 + among) + (isDoubted ? MARGIN_IN_DOUBT : MARGIN);
}
