// Measures whether the text around a place is the text that stood around a quote, from 0 to 1 for each side. A side
// whose stored text runs on unbroken from the quote's edge scores 1. Otherwise it scores by the pieces of four
// characters that are still near. With the prefix intact and the suffix replaced by unrelated words, a place scores
// about 1 of 2.
import type { Span } from '../fold';

/** The folded text on either side of a quote. Empty at the edge of a page, and absent where it is not known. */
export interface Context {
  prefix?: string;
  suffix?: string;
}

/** The agreement of a place whose context is the stored one on both sides. */
export const FULL_AGREEMENT = 2;

const GRAM = 4;
/** Room for a few inserted words. */
const SLACK = 16;

/** The share of `stored` that is in `found`. Loose pieces count for less than an unbroken run from the quote's edge. */
function resemblance(stored: string, found: string, run: number): number {
  if (run === stored.length) return 1;
  let shared = 0;
  for (let start = 0; start + GRAM <= stored.length; start++) {
    if (found.includes(stored.slice(start, start + GRAM))) shared++;
  }
  const [unbroken, loose] = [run / stored.length, shared / Math.max(1, stored.length - GRAM + 1)];
  return Math.max(unbroken, 0.85 * loose + 0.15 * unbroken);
}

/** How many characters before `index` repeat the end of `prefix`. */
export function runBefore(text: string, index: number, prefix = ''): number {
  let run = 0;
  while (run < prefix.length && text[index - 1 - run] === prefix[prefix.length - 1 - run]) run++;
  return run;
}

/** How many characters from `index` repeat the start of `suffix`. */
export function runAfter(text: string, index: number, suffix = ''): number {
  let run = 0;
  while (run < suffix.length && text[index + run] === suffix[run]) run++;
  return run;
}

function agreementBefore(text: string, index: number, prefix?: string): number {
  if (!prefix) return Number(prefix === '' && index === 0);
  const found = text.slice(Math.max(0, index - prefix.length - SLACK), index);
  return resemblance(prefix, found, runBefore(text, index, prefix));
}

function agreementAfter(text: string, index: number, suffix?: string): number {
  if (!suffix) return Number(suffix === '' && index === text.length);
  return resemblance(suffix, text.slice(index, index + suffix.length + SLACK), runAfter(text, index, suffix));
}

/** How well the text around a span agrees with a stored context: up to 1 for each side. */
export function agreement(text: string, { start, end }: Span, { prefix, suffix }: Context): number {
  return agreementBefore(text, start, prefix) + agreementAfter(text, end, suffix);
}

/** The part of `agreement` that runs on unbroken from the span's edges. Text that is merely near the quote has none. */
export function adjacency(text: string, { start, end }: Span, { prefix, suffix }: Context): number {
  const before = prefix ? runBefore(text, start, prefix) / prefix.length : agreementBefore(text, start, prefix);
  return before + (suffix ? runAfter(text, end, suffix) / suffix.length : agreementAfter(text, end, suffix));
}

/** Whether a span is, or lies in, the text that used to stand beside the quote and may have moved up into its place. */
export function isNeighbour(text: string, { start, end }: Span, { prefix = '', suffix = '' }: Context): boolean {
  const middle = (start + end) >> 1;
  const isInSuffix = text.slice(Math.max(0, start - suffix.length + 1), middle + suffix.length).includes(suffix);
  const isInPrefix = text.slice(Math.max(0, middle - prefix.length), end + prefix.length - 1).includes(prefix);
  return (isInSuffix && !text.startsWith(suffix, end)) || (isInPrefix && !text.endsWith(prefix, start));
}

/** W3C's text quote and text position selectors: all of an anchor that matching reads. */
export interface QuoteSelector {
  exact: string;
  prefix?: string;
  suffix?: string;
  position?: { start: number };
  /** How well the context of the same or similar words elsewhere on the page agreed, when the quote was taken. */
  rivals?: { same?: number; similar?: number };
}
