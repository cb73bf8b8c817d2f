import type { Span } from './fold';
import { findFormulas } from './formulas';
import { SENTENCE_END } from './split-text';

const BOUNDARY = new RegExp(String.raw`${SENTENCE_END.source}|\n\s*\n|\f`, 'gu');

/** What scholarly prose ends with a full stop that ends no sentence: an initial, or such as "et al." and "Fig.". */
const ABBREVIATION =
  /(?<![\p{L}\p{N}°])(\p{Lu}|al|e\.g|i\.e|cf|vs?|ca|approx|resp|viz|pp?|[Ff]igs?|[Ee]qs?|[Rr]efs?|[Nn]os?|[Vv]ol|[Ss]ect?|[Cc]h|Tab|Suppl|Dr|Prof|Mrs?|Ms|St|spp?)$/u;

/** No sentence is sought further than this from a span, since a table can go on for pages without a full stop. */
const REACH = 1500;

/** The whole sentences that a span touches, without the white space around them. */
export function sentencesOver(text: string, span: Span): Span[] {
  const from = Math.max(0, span.start - REACH);
  const near = text.slice(from, span.end + REACH);
  const formulas = findFormulas(near);
  const ends = [...near.matchAll(BOUNDARY)].flatMap(({ 0: mark, index }) => {
    const isAbbreviated = mark === '. ' && ABBREVIATION.test(near.slice(Math.max(0, index - 8), index));
    const end = index + mark.length;
    const endsParagraph = /^\s*[\n\f]/.test(near.slice(end, end + 3));
    return (isAbbreviated && !endsParagraph) || formulas.some((formula) => formula.start < end && end < formula.end)
      ? []
      : end;
  });
  // Where none is in reach, the span's own edge stands in, so that no word is cut.
  const first = from === 0 ? 0 : (ends.find((end) => end <= span.start - from) ?? span.start - from);
  const last = from + near.length === text.length ? near.length : Math.max(ends.at(-1) ?? 0, span.end - from);
  const edges = [first, ...ends.filter((end) => first < end && end < last), last];
  return edges.slice(1).flatMap((edge, index) => {
    const sentence = near.slice(edges[index], edge);
    const [start, end] = [
      from + edge - sentence.trimStart().length,
      from + edge - (sentence.length - sentence.trimEnd().length),
    ];
    return start < end && start < span.end && span.start < end ? { start, end } : [];
  });
}
