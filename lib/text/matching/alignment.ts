// Compares two passages word by word, by dynamic programming: `likeness` by their longest common subsequence, and
// `align` by their best local alignment. Aligning "naps improved recall" with "we found naps greatly improved recall
// today" gives the words from "naps" to "recall", at the cost of one edit for "greatly".
import type { Word } from './words';

/** A shared "the" or comma says less than a shared long word. */
const weightOf = (word: Word): number => Math.min(word.text.length, 5);
const totalWeight = (words: Word[]): number => words.reduce((sum, word) => sum + weightOf(word), 0);

/** The share of two passages that is the same words in the same order, from 0 to 1. */
export function likeness(first: Word[], second: Word[]): number {
  const row = new Uint32Array(second.length + 1);
  for (const word of first) {
    let diagonal = 0;
    second.forEach((other, column) => {
      const above = row[column + 1] ?? 0;
      row[column + 1] = word.text === other.text ? diagonal + weightOf(word) : Math.max(above, row[column] ?? 0);
      diagonal = above;
    });
  }
  return (2 * (row[second.length] ?? 0)) / (totalWeight(first) + totalWeight(second));
}

/** A stretch of the quote and the stretch of the page that answers to it, as the indexes of their outer words. */
export interface Alignment {
  score: number;
  quoteFirst: number;
  quoteLast: number;
  pageFirst: number;
  pageLast: number;
}

const EDIT_COST = 1;

/** The best local alignment (Smith and Waterman). It starts and ends on a shared word. */
export function align(quote: Word[], page: Word[]): Alignment | undefined {
  let best: Alignment | undefined;
  let above: (Alignment | undefined)[] = [];
  quote.forEach((word, row) => {
    const current: (Alignment | undefined)[] = [];
    page.forEach((other, column) => {
      const diagonal = above[column - 1];
      if (word.text === other.text) {
        const { score = 0, quoteFirst = row, pageFirst = column } = diagonal ?? {};
        const grown = { score: score + 1 + weightOf(word), quoteFirst, quoteLast: row, pageFirst, pageLast: column };
        if (!best || grown.score > best.score) best = grown;
        current.push(grown);
        return;
      }
      const from = better(diagonal, better(above[column], current[column - 1]));
      current.push(from && from.score > EDIT_COST ? { ...from, score: from.score - EDIT_COST } : undefined);
    });
    above = current;
  });
  return best;
}

function better(one?: Alignment, other?: Alignment): Alignment | undefined {
  return (one?.score ?? 0) >= (other?.score ?? 0) ? one : other;
}
