// Finds a quote again in a text that may have been edited. It first tries the places that have the quote's very
// characters. Unless one of those also has the whole stored context, it tries what stands between the old prefix and
// suffix, and then the places that share most pieces with the quote. verdict.ts says which can be believed. The quote
// "naps improved recall" is `changed` where the text between its prefix and suffix now reads "naps greatly improved
// recall".
import { type Folded, fold, type Span, unfold } from '../fold';
import { likeness } from './alignment';
import {
  adjacency,
  agreement,
  type Context,
  FULL_AGREEMENT,
  isNeighbour,
  type QuoteSelector,
  runAfter,
  runBefore,
} from './context';
import { betweenContexts, similarPlaces } from './edited-places';
import { GramIndex } from './gram-index';
import { isCredible, isPadded, type MatchCandidate, merit } from './verdict';
import { countWords, isSpacedAlike, type Word, wholeWords, wordsOf } from './words';

export interface Match extends Span {
  state: 'exact' | 'changed';
}

/** Aligning words costs the square of their number, so a longer quote is found by its parts. */
const MAX_ALIGNED_LENGTH = 800;
/** Of a quote's occurrences, only those with the most promising context are examined. */
const MAX_EXAMINED = 12;
/** An imported anchor may bring any amount of context. */
const MAX_CONTEXT = 128;

const PART_LENGTH = 300;
const MAX_PARTS = 16;
const CONTEXT_LENGTH = 80;

/** Finds a long quote that is no longer intact by samples of it. Half of them must be there, in their order. */
function matchInParts(
  anchor: QuoteSelector,
  near: number,
  find: (part: QuoteSelector, near: number) => Match | undefined,
): Match | undefined {
  const { exact, prefix, suffix } = anchor;
  // Folding can make a text longer, and a part must be shorter than its whole for this search to end.
  const length = Math.min(PART_LENGTH, Math.floor(exact.length / 2));
  const count = Math.min(MAX_PARTS, Math.ceil(exact.length / length));
  const found: Match[] = [];
  for (let index = 0; index < count; index++) {
    const start = Math.round((index * (exact.length - length)) / (count - 1));
    const end = start + length;
    const part = {
      exact: exact.slice(start, end),
      prefix: start === 0 ? prefix : exact.slice(Math.max(0, start - CONTEXT_LENGTH), start),
      suffix: end === exact.length ? suffix : exact.slice(end, end + CONTEXT_LENGTH),
    };
    const match = find(part, near + start);
    if (match && match.start >= (found.at(-1)?.start ?? 0)) found.push(match);
  }
  const [first, last] = [found[0], found.at(-1)];
  if (!first || !last || found.length < count / 2 || last.end - first.start > 3 * exact.length) return undefined;
  return { state: 'changed', start: first.start, end: last.end };
}

/** Finds anchors in one plain text, in which a line feed parts two blocks. */
export class Matcher {
  readonly #page: Folded;
  #grams?: GramIndex;

  constructor(text: string) {
    this.#page = fold(text);
  }

  /** Where the quote is, or nothing if it is missing. Of equally good places, the one closest to `near` wins. */
  find(anchor: QuoteSelector, near = anchor.position?.start ?? 0): Match | undefined {
    const page = this.#page;
    const quote = fold(anchor.exact);
    if (!quote.text) return undefined;
    const context = {
      prefix: anchor.prefix && fold(anchor.prefix.slice(-MAX_CONTEXT)).text,
      suffix: anchor.suffix && fold(anchor.suffix.slice(0, MAX_CONTEXT)).text,
    };
    const isLong = quote.text.length > MAX_ALIGNED_LENGTH;
    const words = wordsOf(quote, { start: 0, end: Math.min(quote.text.length, MAX_ALIGNED_LENGTH) });
    const count = countWords(words);
    const distance = ({ start }: Span): number => Math.abs((page.starts[start] ?? 0) - near);
    const best = (candidates: MatchCandidate[]): MatchCandidate | undefined =>
      candidates
        .filter((candidate) => isCredible(candidate, anchor, count) && !isNeighbour(page.text, candidate, context))
        .filter((candidate, _, credible) => !credible.some((other) => isPadded(candidate, other)))
        .sort((a, b) => merit(b) - merit(a) || distance(a) - distance(b))[0];

    const intact = this.#occurrences(quote.text, context, distance).map((span) =>
      this.#examine(span, quote, context, count),
    );
    let found = best(intact);
    if (!isLong && found?.agreement !== FULL_AGREEMENT) {
      const places = betweenContexts(page, quote.text.length, context);
      if (!found) {
        this.#grams ??= new GramIndex(page.text);
        places.push(...similarPlaces(page, this.#grams, words, context));
      }
      const edited = places.filter(({ start, end }) => !page.text.slice(start, end).includes(quote.text));
      found = best([...intact, ...edited.map((span) => this.#compare(span, words, context))]);
    }
    if (found) return { state: found.state, ...unfold(page, found) };
    return isLong && intact.length === 0 ? matchInParts(anchor, near, this.find.bind(this)) : undefined;
  }

  #occurrences(quote: string, { prefix, suffix }: Context, distance: (span: Span) => number): Span[] {
    const { text } = this.#page;
    const places: (Span & { promise: number })[] = [];
    // Occurrences of a long quote cannot usefully overlap, and comparing them all would cost its length squared.
    const step = quote.length > MAX_ALIGNED_LENGTH ? quote.length : 1;
    for (let start = text.indexOf(quote); start >= 0; start = text.indexOf(quote, start + step)) {
      const span = { start, end: start + quote.length };
      const run = runBefore(text, start, prefix) + runAfter(text, span.end, suffix);
      const whole = prefix === undefined && wholeWords(this.#page, span);
      places.push({ ...span, promise: whole ? run - (whole.end - whole.start) : run });
    }
    return places.sort((a, b) => b.promise - a.promise || distance(a) - distance(b)).slice(0, MAX_EXAMINED);
  }

  /** The quote's characters are at `span`, but its words may not be: "12%" is also in "112%". */
  #examine(span: Span, quote: Folded, context: Context, words: number): MatchCandidate {
    const { text } = this.#page;
    const whole = wholeWords(this.#page, span);
    const start = (context.prefix ?? '').endsWith(text.slice(whole.start, span.start)) ? span.start : whole.start;
    const end = (context.suffix ?? '').startsWith(text.slice(span.end, whole.end)) ? span.end : whole.end;
    const same = start === span.start && end === span.end && isSpacedAlike(quote, this.#page, start);
    return {
      start,
      end,
      words,
      state: same ? 'exact' : 'changed',
      likeness: same ? 1 : 1 - 1 / (words + 2),
      agreement: agreement(text, { start, end }, context),
      adjacency: adjacency(text, { start, end }, context),
    };
  }

  #compare(span: Span, quote: Word[], context: Context): MatchCandidate {
    const found = wordsOf(this.#page, span);
    return {
      ...span,
      state: 'changed',
      words: countWords(found),
      likeness: likeness(quote, found),
      agreement: agreement(this.#page.text, span, context),
      adjacency: adjacency(this.#page.text, span, context),
    };
  }
}
