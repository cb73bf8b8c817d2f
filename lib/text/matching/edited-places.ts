// Proposes places for a quote whose words have changed. The gram index says roughly where, an alignment finds the words
// that are left, and the edges are then moved out over whatever replaced the first and last words. For "naps improved
// recall greatly" in "naps improved recall slightly. Mood…", three words align, and the end moves on over "slightly".
import { type Folded, Gap, type Span } from '../fold';
import { align } from './alignment';
import type { Context } from './context';
import type { GramIndex } from './gram-index';
import { type Word, wholeWords, wordsOf } from './words';

/** So many characters of context mark where a quote's edge was. */
const EDGE = 12;
/** By how many characters an edit may push an edge outward. */
const DRIFT = 32;

/** The places that have most in common with a quote, which may be in its old context or have moved. */
export function similarPlaces(page: Folded, grams: GramIndex, quote: Word[], context: Context): Span[] {
  const { prefix = '', suffix = '' } = context;
  const text = quote.map((word) => word.text).join('');
  const reach = 2 * DRIFT + Math.ceil(text.length / 2);
  const inContext = grams.likelyStarts(prefix + text + suffix).map((start) => start + prefix.length);
  const moved = grams.likelyStarts(text).filter((start) => inContext.every((other) => Math.abs(other - start) > DRIFT));
  return [...inContext, ...moved].flatMap((start) => {
    const window = { start: Math.max(0, start - reach), end: Math.min(page.text.length, start + text.length + reach) };
    const span = aligned(page, quote, wordsOf(page, window), context);
    if (!span) return [];
    const isCutShort =
      (span.start > 0 && span.start === window.start) || (span.end < page.text.length && span.end === window.end);
    return isCutShort ? [] : span;
  });
}

/** What stands between the old prefix and the old suffix, however little of the quote is left in it. */
export function betweenContexts(page: Folded, length: number, { prefix, suffix }: Context): Span[] {
  if (prefix === undefined || suffix === undefined) return [];
  const { text } = page;
  const before = text.indexOf(prefix);
  if (before < 0) return [];
  const start = before + prefix.length;
  const end = suffix ? text.indexOf(suffix, start) : text.length;
  return end > start && end - start <= 3 * length + DRIFT ? [wholeWords(page, { start, end })] : [];
}

/** The words shared with the quote, grown by what has replaced its first and last words. */
function aligned(page: Folded, quote: Word[], window: Word[], { prefix, suffix }: Context): Span | undefined {
  const core = align(quote, window);
  if (!core) return undefined;
  const [lostBefore, lostAfter] = [core.quoteFirst, quote.length - 1 - core.quoteLast];
  const starts = window.slice(0, core.pageFirst + 1).map((word) => word.start);
  const ends = window.slice(core.pageLast).map((word) => word.end);
  const [opening, closing] = [prefix?.slice(-EDGE), suffix?.slice(0, EDGE)];
  return {
    start: edge(page, starts.reverse(), lostBefore, (index) => !!opening && page.text.endsWith(opening, index)),
    end: edge(page, ends, lostAfter, (index) => !!closing && page.text.startsWith(closing, index)),
  };
}

/** Picks from word boundaries that lead outward: where the context resumes, or else one for each lost word. */
function edge(page: Folded, boundaries: number[], lost: number, resumesAt: (index: number) => boolean): number {
  const resumed = lost > 0 ? boundaries.slice(0, 2 * lost + 4).find(resumesAt) : undefined;
  const near = boundaries.slice(0, lost + 1);
  return resumed ?? near.find((index) => page.gaps[index] === Gap.line) ?? near.at(-1) ?? 0;
}
