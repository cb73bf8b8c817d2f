// Finds a quotation's runs of words in a source, in their order, and has departures.ts judge what lies before, between
// and after them. “naps … recall” matches "naps improved recall" with no fault, and "naps never improved recall" with
// one.
import type { Span } from '../fold';
import { faultAtEnd, faultAtStart, faultBetween } from './departures';
import type { Departure, Pattern } from './pattern';
import type { Token } from './tokens';

/** The source's tokens that a quotation covers. Without a `fault`, it quotes them honestly. */
export interface QuotationMatch extends Span {
  fault?: string;
}

/** In text that repeats itself, only so many places of a run are tried. */
const MAX_PLACES = 50;

/** American usage puts a comma or full stop inside a closing mark, and British usage outside. */
function textAt(tokens: Token[], index: number): string | undefined {
  const isSwapped = (at: number): boolean =>
    /^[.,]$/.test(tokens[at]?.text ?? '') && tokens[at + 1]?.text === '"' && !!tokens[at + 1]?.touches;
  return tokens[isSwapped(index) ? index + 1 : isSwapped(index - 1) ? index - 1 : index]?.text;
}

/** A quotation may change the case of its first letter, to fit the sentence around it. */
function opensAlike(one: Token, other: Token): boolean {
  return one.key === other.key && one.text.slice(1) === other.text.slice(1);
}

function standsAt(run: Token[], source: Token[], start: number): boolean {
  return run.every((token, index) => {
    const other = source[start + index];
    if (!other) return false;
    if (index === 0) return opensAlike(token, other);
    if (token.text !== other.text) return !token.isWord && textAt(run, index) === textAt(source, start + index);
    // "2, 5" is not "2,5", and "from -3" is not "from - 3".
    const isInNumber = /^\d/.test(token.text) && /^[.,]$/.test(run[index - 1]?.text ?? '') && !!run[index - 2]?.number;
    return !isInNumber || token.touches === other.touches;
  });
}

function placesOf(run: Token[], source: Token[], from: number): number[] {
  const places: number[] = [];
  for (let start = from; start + run.length <= source.length && places.length < MAX_PLACES; start++) {
    if (source[start]?.key === run[0]?.key && standsAt(run, source, start)) places.push(start);
  }
  return places;
}

const honestFirst = (matches: QuotationMatch[]): QuotationMatch | undefined =>
  matches.findLast(({ fault }) => !fault) ?? matches.at(-1);

/** Finds a pattern's runs in order, at places where its departures are honest if there are such. */
export function matchPattern(
  { runs, departures }: Pattern,
  source: Token[],
  isNegated: boolean,
): QuotationMatch | undefined {
  let matches: QuotationMatch[] = [];
  for (const [index, run] of runs.entries()) {
    const departure = departures[index] as Departure;
    const earlier = matches;
    matches = placesOf(run, source, earlier[0]?.end ?? 0).flatMap((start) => {
      const end = start + run.length;
      if (index === 0) return { start, end, fault: faultAtStart(departure, source, start, isNegated) };
      // Only the nearest: from a further one, the departure could take in a negation or number that balances its own.
      const last = earlier.findLast((match) => match.end <= start);
      return last
        ? { start: last.start, end, fault: last.fault ?? faultBetween(departure, source, last.end, start) }
        : [];
    });
    if (matches.length === 0) return undefined;
  }
  const closing = departures.at(-1) as Departure;
  return honestFirst(
    matches.map((match) => ({ ...match, fault: match.fault ?? faultAtEnd(closing, source, match.end) })).reverse(),
  );
}
