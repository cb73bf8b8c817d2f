// Filters and orders search results without scoring them. A row matches if each clause is in its quote, title or
// source, and goes into one of four ranks. For `short nap`, "a short nap" is first, "a nap, if short" second, "short
// naps" third and "naps, if short" fourth.
import { Fit } from './query';

/** For each capture in order, the numbers of its quote, title and source. They are read at every key, and objects are slow. */
export interface Columns {
  quotes: Uint32Array;
  titles: Uint32Array;
  sources: Uint32Array;
}

/** How well one clause fits, by the number of a text and by that of a source. */
export interface ClauseFits {
  texts: Uint8Array;
  sources: Uint8Array;
}

/** The rows that have every clause in some field. */
export function matchingRows({ quotes, titles, sources }: Columns, clauses: ClauseFits[]): Uint32Array {
  const rows = new Uint32Array(quotes.length);
  let count = 0;
  for (let row = 0; row < quotes.length; row++) {
    let hasAll = true;
    for (let at = 0; hasAll && at < clauses.length; at++) {
      const fits = clauses[at] as ClauseFits;
      const [quote, title] = [quotes[row] as number, titles[row] as number];
      hasAll = !!(fits.texts[quote] || fits.texts[title] || fits.sources[sources[row] as number]);
    }
    if (hasAll) rows[count++] = row;
  }
  return rows.subarray(0, count);
}

/** Quotes that have each word whole come first. Among those, and among the rest, words side by side lead. */
export function bestRows(
  rows: Uint32Array,
  { quotes }: Columns,
  clauses: ClauseFits[],
  isTogether: (quote: number) => boolean,
  limit: number,
): number[] {
  const ranks: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let at = 0; at < rows.length && ranks[0].length < limit; at++) {
    const row = rows[at] as number;
    const quote = quotes[row] as number;
    let first: 0 | 2 = 0;
    for (const { texts } of clauses) if (texts[quote] !== Fit.whole) first = 2;
    const isOutranked = first === 2 && ranks[0].length + ranks[1].length >= limit;
    if (ranks[first].length < limit && !isOutranked) ranks[isTogether(quote) ? first : first + 1]?.push(row);
  }
  return ranks.flatMap((rank) => rank.slice(0, limit)).slice(0, limit);
}
