import { type Clause, Fit, type Term } from './query';
import { keysOf, type Span } from './words';

export interface SavedTape {
  keys: string[];
  numbers: Uint32Array;
}

/** Stands between two fields, so that no phrase runs from one into the next. */
const BREAK = '';

/**
 * Many texts end to end, each word as its number in a dictionary. Reading all of it costs the same for a phrase, a
 * common word or a one-letter prefix, where an inverted index would have to merge thousands of lists.
 */
export class WordTape {
  private readonly keys: string[] = [];
  private readonly numberByKey = new Map<string, number>();
  private readonly numbersByInitial = new Map<string | undefined, number[]>();
  private numbers: Uint32Array;
  private length: number;

  constructor({ keys, numbers }: SavedTape = { keys: [], numbers: new Uint32Array() }) {
    for (const key of keys) this.numberOf(key);
    this.numbers = numbers;
    this.length = numbers.length;
  }

  append(...fields: string[]): Span {
    const keys = fields.flatMap((field, index) => (index ? [BREAK, ...keysOf(field)] : keysOf(field)));
    const start = this.length;
    if (start + keys.length > this.numbers.length) {
      const longer = new Uint32Array(Math.ceil((start + keys.length) * 1.5));
      longer.set(this.numbers);
      this.numbers = longer;
    }
    for (const key of keys) this.numbers[this.length++] = this.numberOf(key);
    return { start, end: this.length };
  }

  /** Gives the best fit of a clause within a span. It holds until the next `append`. */
  finder(clause: Clause): (span: Span) => number {
    const { numbers } = this;
    const [first = new Uint8Array(), ...rest] = clause.map((term) => this.fitsOf(term));
    return ({ start, end }) => {
      let best: number = Fit.none;
      for (let at = start; at < end - rest.length; at++) {
        let fit = first[numbers[at] as number] as number;
        if (fit <= best) continue;
        for (let next = 0; fit > best && next < rest.length; next++) {
          fit = Math.min(fit, rest[next]?.[numbers[at + next + 1] as number] as number);
        }
        if (fit === Fit.whole) return fit;
        best = Math.max(best, fit);
      }
      return best;
    };
  }

  /** A tape of these spans alone, with no word that they do not use. The spans are moved to their places on it. */
  keepOnly(spans: Span[]): SavedTape {
    const keys: string[] = [];
    const numbers = new Uint32Array(spans.reduce((sum, { start, end }) => sum + end - start, 0));
    const renumbered = new Int32Array(this.keys.length).fill(-1);
    let length = 0;
    for (const span of spans) {
      const kept = this.numbers.subarray(span.start, span.end);
      span.start = length;
      for (const old of kept) {
        if (renumbered[old] === -1) renumbered[old] = keys.push(this.keys[old] as string) - 1;
        numbers[length++] = renumbered[old] as number;
      }
      span.end = length;
    }
    return { keys, numbers };
  }

  private fitsOf(term: Term): Uint8Array {
    const fits = new Uint8Array(this.keys.length);
    for (const number of this.numbersByInitial.get(term.key[0]) ?? []) {
      fits[number] = term.fit(this.keys[number] as string);
    }
    return fits;
  }

  private numberOf(key: string): number {
    const known = this.numberByKey.get(key);
    if (known !== undefined) return known;
    const number = this.keys.push(key) - 1;
    this.numberByKey.set(key, number);
    const alike = this.numbersByInitial.get(key[0]);
    if (alike) alike.push(number);
    else this.numbersByInitial.set(key[0], [number]);
    return number;
  }
}
