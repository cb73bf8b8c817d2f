// Narrows a whole library to the few texts that each quotation is worth comparing with. A text scores for each word,
// and each pair of neighbouring words, that it shares with the quotation, and the more the fewer texts have it (inverse
// document frequency). For "the spindles rose", having "spindles rose" counts for much and having "the" for little.
import { keysOf } from '../search/words';
import type { WordCounts } from './word-counts';

/** So many texts are compared with each quotation, and more where they have all of its words. */
const LIKELIEST = 6;
const MAX_TIED = 300;

/**
 * For each quotation, given as its runs of words, the indexes of the texts that share most of its rare words and pairs
 * of words, best first. The texts are read once, and only what some quotation asks for is noted.
 */
export function findCandidates(
  quotations: string[][],
  texts: string[],
): { candidates: number[][]; counts: WordCounts } {
  interface Entry {
    count: number;
    holders: number[];
    followers: Map<Entry, number[]>;
  }
  const entries = new Map<string, Entry>();
  const asked = quotations.map((runs) => {
    const lists = new Set<number[]>();
    for (const run of runs) {
      let previous: Entry | undefined;
      for (const key of keysOf(run)) {
        const entry = entries.get(key) ?? { count: 0, holders: [], followers: new Map() };
        entries.set(key, entry);
        const pair = previous?.followers.get(entry) ?? [];
        previous?.followers.set(entry, pair);
        lists.add(entry.holders).add(pair);
        previous = entry;
      }
    }
    return lists;
  });

  let total = 0;
  for (const [index, text] of entries.size > 0 ? texts.entries() : []) {
    let previous: Entry | undefined;
    for (const key of keysOf(text)) {
      const entry = entries.get(key);
      const pair = entry && previous?.followers.get(entry);
      total += 1;
      if (entry) entry.count += 1;
      if (entry && entry.holders.at(-1) !== index) entry.holders.push(index);
      if (pair && pair.at(-1) !== index) pair.push(index);
      previous = entry;
    }
  }

  const scores = new Float64Array(texts.length);
  const candidates = asked.map((lists) => {
    scores.fill(0);
    for (const holders of lists) {
      const rarity = Math.log(1 + texts.length / holders.length);
      for (const index of holders) scores[index] = (scores[index] ?? 0) + rarity;
    }
    return best(scores);
  });
  return { candidates, counts: { total, countOf: (key) => entries.get(key)?.count ?? 0 } };
}

function best(scores: Float64Array): number[] {
  const ranked: number[] = [];
  const scoreAt = (rank: number): number => scores[ranked[rank] ?? -1] ?? 0;
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index] ?? 0;
    const isTied = score > 0 && score === scoreAt(0) && ranked.length < MAX_TIED;
    if (!isTied && score <= scoreAt(LIKELIEST - 1)) continue;
    const place = ranked.findIndex((_, rank) => scoreAt(rank) < score);
    ranked.splice(place < 0 ? ranked.length : place, 0, index);
    while (ranked.length > LIKELIEST && scoreAt(ranked.length - 1) < scoreAt(0)) ranked.pop();
  }
  return ranked;
}
