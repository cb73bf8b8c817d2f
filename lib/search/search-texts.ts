// Finds words in the whole texts. The index says which windows have them, and only the texts that are shown are read.

import type { WholeText } from '@/lib/model/whole-text';
import type { Span } from '@/lib/text/fold';
import { findMatches } from '@/lib/text/search/matches';
import type { Clause } from '@/lib/text/search/query';
import { asTextsAreSearched, scoreSearch, type WindowScores } from '@/lib/text/search/window-scores';
import { sentencesOver } from '@/lib/text/sentences';
import { type FoundWords, wordsAt } from './found-words';
import type { ListedText, TextLibrary } from './text-library';

export interface RankedText {
  listed: ListedText;
  /** Of its best window. */
  score: number;
  /** In the order of the text. */
  windows(): (Span & { score: number })[];
  count: number;
}

/**
 * For each source its text that has the best window, the best first. So a page with five dated copies, or a PDF that is
 * both kept and imported, is listed once: among equals by a copy, which can be opened. An earlier copy stands only where no
 * other text of its source has the words, and after all such.
 */
export function rankTexts(
  library: TextLibrary,
  scores: WindowScores,
  isWanted: (text: ListedText) => boolean,
): RankedText[] {
  const ranked: RankedText[] = [];
  for (const [segment, sums] of scores) {
    const { windowTexts } = segment;
    for (let end = 0; end < sums.length; ) {
      const first = end;
      let score = 0;
      let count = 0;
      for (; end < sums.length && windowTexts[end] === windowTexts[first]; end++) {
        score = Math.max(score, sums[end] as number);
        if (sums[end]) count++;
      }
      const listed = count > 0 && library.listed.get(segment.nameAt(first));
      if (!listed || !isWanted(listed)) continue;
      const last = end;
      const windows: RankedText['windows'] = () =>
        [...sums.subarray(first, last)].flatMap((sum, index) =>
          sum ? { ...segment.spanOf(first + index), score: sum } : [],
        );
      ranked.push({ listed, score, count, windows });
    }
  }
  const standing = ({ listed, score }: RankedText): number => score * (listed.copy ? 1.25 : 1);
  ranked.sort(
    (a, b) =>
      Number(!!a.listed.isEarlier) - Number(!!b.listed.isEarlier) ||
      standing(b) - standing(a) ||
      (a.listed.createdAt < b.listed.createdAt ? 1 : -1),
  );
  const sourceIds = new Set<string>();
  return ranked.filter(({ listed }) => !sourceIds.has(listed.sourceId) && sourceIds.add(listed.sourceId));
}

export function textsMatching(
  library: TextLibrary,
  clauses: Clause[],
  isWanted: (text: ListedText) => boolean,
): RankedText[] {
  return clauses.length > 0
    ? rankTexts(library, scoreSearch(library.segments, asTextsAreSearched(clauses)), isWanted)
    : [];
}

/** A phrase that begins in a window ends within so many characters of it. */
const PHRASE_REACH = 1200;

/** The shortest run of a window's sentences, within one paragraph if that can be, that has most of the clauses. */
function bestSentences({ text }: WholeText, window: Span, clauses: Clause[]): Span | undefined {
  const near = text.slice(window.start, window.end + PHRASE_REACH).split('\f')[0] ?? '';
  const within = (wanted: Clause[]): ReturnType<typeof findMatches> =>
    findMatches(near, wanted)
      .map((match) => ({ ...match, start: match.start + window.start, end: match.end + window.start }))
      .filter(({ start }) => start < window.end);
  const [together] = within([clauses.flat()]);
  const matches = together ? [together] : within(clauses);
  const runs = matches.slice(0, 50).map((first, index) => {
    const [seen, run] = [new Set<Clause>(), { start: first.start, end: first.end }];
    for (const match of matches.slice(index)) {
      if (match !== first && text.slice(first.start, match.end).includes('\n\n')) break;
      if (!seen.has(match.clause)) run.end = Math.max(run.end, match.end);
      seen.add(match.clause);
    }
    return { run, lacking: clauses.length - seen.size };
  });
  const [best] = runs.sort((a, b) => a.lacking - b.lacking || a.run.end - a.run.start - (b.run.end - b.run.start));
  const sentences = best ? sentencesOver(text, best.run) : [];
  const [first, last] = [sentences[0], sentences.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

/** The words of a text's best windows. Nothing where its file can no longer be read. */
export async function wordsMatching(
  library: TextLibrary,
  { listed, windows }: RankedText,
  clauses: Clause[],
  limit: number,
): Promise<FoundWords[]> {
  const whole = await library.read(listed);
  if (!whole) return [];
  const best = windows().sort((a, b) => b.score - a.score);
  const spans = best
    .slice(0, limit)
    .flatMap((window) => bestSentences(whole, window, asTextsAreSearched(clauses)) ?? []);
  return [...new Map(spans.map((span) => [span.start, wordsAt(listed, whole, span)])).values()];
}
