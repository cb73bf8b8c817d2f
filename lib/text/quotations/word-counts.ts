import { keysOf } from '../search/words';

/** How often the library uses the words of the quotations. */
export interface WordCounts {
  countOf(key: string): number;
  total: number;
}

/** A few quotes say little about what is common, so they are counted as if among this many other words. */
const UNSEEN_WORDS = 2000;
const CHANCE = 0.01;

/** Whether the library uses these words so often that chance alone could have put them side by side in it. */
export function couldBeChance(words: string[], { countOf, total }: WordCounts): boolean {
  // One use of each is the very place that is in question.
  const shareOf = (key: string): number => Math.max(0, countOf(key) - 1) / (total + UNSEEN_WORDS);
  return words.flatMap(keysOf).reduce((expected, key) => expected * shareOf(key), total) > CHANCE;
}
