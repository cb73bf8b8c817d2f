import type { Term } from './query';

/** The words that fit a term, and how well each word of the dictionary does. */
export interface Fitting {
  words: number[];
  fits: Uint8Array;
}

/** Gives each different word a number, counting from nought. */
export class WordNumbers {
  readonly keys: string[] = [];
  private readonly numberByKey = new Map<string, number>();
  private readonly numbersByInitial = new Map<string | undefined, number[]>();

  constructor(keys: string[]) {
    for (const key of keys) this.numberOf(key);
  }

  numberOf(key: string): number {
    const known = this.numberByKey.get(key);
    if (known !== undefined) return known;
    const number = this.keys.push(key) - 1;
    this.numberByKey.set(key, number);
    const alike = this.numbersByInitial.get(key[0]);
    if (alike) alike.push(number);
    else this.numbersByInitial.set(key[0], [number]);
    return number;
  }

  fitting(term: Term): Fitting {
    const fits = new Uint8Array(this.keys.length);
    const alike = this.numbersByInitial.get(term.key[0]) ?? [];
    for (const word of alike) fits[word] = term.fit(this.keys[word] as string);
    return { fits, words: alike.filter((word) => fits[word]) };
  }
}
