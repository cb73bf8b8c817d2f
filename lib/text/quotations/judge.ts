// Says whether a quotation is exact, altered or unknown. It is exact where some candidate has its words in order and
// every omission is honest, and altered where an omission is not, or where a candidate only resembles it. Against
// "Short naps did not improve recall in adults", “naps did not improve recall” is exact, “naps did … improve recall” is
// altered since it leaves out a negation, and “coffee keeps you awake” is unknown.
import type { Span } from '../fold';
import { type Difference, wordDifference } from '../matching/word-difference';
import { negatesWhatFollows, restOfClause } from './departures';
import type { Quotation } from './find-quotations';
import { withoutMarkup } from './markup';
import { matchPattern } from './match';
import { literalPattern, type Pattern, patternOf } from './pattern';
import { resemblance } from './resemblance';
import { type Token, tokensOf, wordsIn } from './tokens';
import type { WordCounts } from './word-counts';

/** A text of the library that a quotation may come from. */
export interface Original {
  id: string;
  kind: 'capture' | 'passage' | 'claim';
  text: string;
  modelWritten: boolean;
  sourceId?: string;
  /** Of the work that it is from. */
  title?: string;
  /** The kind of notice that has been issued on that work, such as `retraction`. */
  notice?: string;
}

export type Verdict =
  | { state: 'unknown'; reason?: string; original?: undefined; trueWords?: undefined }
  | {
      state: 'exact' | 'altered';
      original: Original;
      /** What the original says there. */
      trueWords: string;
      /** What is wrong where the difference does not show it. Of an exact quotation, what is worth a second look. */
      reason?: string;
    };

export interface Candidate {
  original: Original;
  tokens: Token[];
}

/** Only so many candidates are aligned word by word. */
const ALIGNED = 6;

/** A source can itself hold stars, brackets and dots, so a quotation is also taken just as it is written. */
function patternsOf(quotation: string): Pattern[] {
  return [...new Set([withoutMarkup(quotation), quotation])].flatMap((text) => [literalPattern(text), patternOf(text)]);
}

/** Where one text has what a quotation honestly quotes. */
export function findQuotation(quotation: string, source: string): Span | undefined {
  const tokens = tokensOf(source);
  const match = patternsOf(quotation)
    .map((pattern) => matchPattern(pattern, tokens, false))
    .find((each) => each && !each.fault);
  return match && { start: tokens[match.start]?.start ?? 0, end: tokens[match.end - 1]?.end ?? 0 };
}

function withClauses({ original, tokens }: Candidate, { start, end }: Span): string {
  const first = restOfClause(tokens, start, -1).at(-1) ?? tokens[start];
  const last = restOfClause(tokens, end, 1).at(-1) ?? tokens[end - 1];
  return original.text.slice(first?.start, last?.end);
}

/** Whether the original goes on as the tail does, which is then no citation but more of the quotation. */
function goesOnAs(tail: string, tokens: Token[], end: number): boolean {
  const opening = (from: Token[]): Token | undefined => from.find(({ text }) => !/^[.,;:!?。"]$/.test(text));
  const [mine, theirs] = [opening(tokensOf(withoutMarkup(tail))), opening(tokens.slice(end, end + 4))];
  return !!mine && mine.key === theirs?.key;
}

function cautionOf({ departures }: Pattern, tokens: Token[], { start, end }: Span): string | undefined {
  const around = [...restOfClause(tokens, start, -1), ...restOfClause(tokens, end, 1)];
  if (around.some(({ negates }) => negates)) return 'Its clause has a negation outside the marks.';
  const hasBrackets = departures.some(({ replaces, stems }) => replaces && stems.length === 0);
  return hasBrackets ? 'The words in brackets are not the source’s.' : undefined;
}

function judgeMatches({ text, lead = '', tail }: Quotation, candidates: Candidate[]): Verdict | undefined {
  const patterns = patternsOf(text);
  const leadTokens = tokensOf(lead);
  const isNegated = negatesWhatFollows(wordsIn(restOfClause(leadTokens, leadTokens.length, -1)));
  let altered: Verdict | undefined;
  for (const candidate of candidates) {
    const { original, tokens } = candidate;
    for (const pattern of patterns) {
      const match = matchPattern(pattern, tokens, isNegated);
      if (!match) continue;
      if (match.fault) {
        altered ??= { state: 'altered', original, trueWords: withClauses(candidate, match), reason: match.fault };
      } else if (tail && goesOnAs(tail, tokens, match.end)) {
        const whole = judge({ text: text + tail, line: 0, lead }, [candidate]);
        if (whole.state === 'exact') return whole;
        altered ??= whole.state === 'altered' ? whole : { state: 'altered', original, trueWords: original.text };
      } else {
        const reason = cautionOf(pattern, tokens, match);
        return { state: 'exact', original, trueWords: withClauses(candidate, match), reason };
      }
    }
  }
  return altered;
}

export function judge(quotation: Quotation, candidates: Candidate[], counts?: WordCounts): Verdict {
  const matched = judgeMatches(quotation, candidates);
  if (matched) return matched;
  const quoted = patternOf(withoutMarkup(quotation.text)).runs.flat();
  const [closest] = candidates
    .slice(0, ALIGNED)
    .flatMap(({ original, tokens }) => {
      const found = resemblance(quoted, tokens, counts);
      return found ? { original, ...found } : [];
    })
    .sort((a, b) => b.likeness - a.likeness);
  if (!closest) return { state: 'unknown' };
  const { original, start, end } = closest;
  const closing = /^\s?%|^[.!?。]/.exec(original.text.slice(end, end + 2))?.[0] ?? '';
  return { state: 'altered', original, trueWords: original.text.slice(start, end) + closing };
}

/** From the true words to the draft's. Closing punctuation is the writer's to choose, and so is no difference. */
export function quotationDifference({ trueWords, quote }: { trueWords: string; quote: string }): Difference[] {
  const bare = (text: string): string => text.replace(/[.,;:!?。]$/, '');
  return wordDifference(bare(trueWords), bare(withoutMarkup(quote)));
}
