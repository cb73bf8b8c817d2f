import { type Clause, Fit } from './query';
import { WordNumbers } from './word-numbers';
import { keysOf } from './words';

export interface SavedWords {
  keys: string[];
  words: Uint32Array;
  /** Where each text ends. */
  ends: number[];
}

/** Follows each field, so that no phrase runs from one into the next. */
const BREAK = '';

/** Texts that are newer than the postings are read one by one. Past this many words, the postings are made again. */
const MAX_UNPOSTED = 200_000;

/** For each word number, the texts of an index that have it. It is made in two passes and never changed. */
class Postings {
  /** How many of the index's texts it covers. */
  readonly textCount: number;
  private readonly starts: Uint32Array;
  private readonly texts: Uint32Array;

  constructor(words: Uint32Array, ends: number[], wordCount: number) {
    const next = new Uint32Array(wordCount + 1);
    for (let at = 0; at < words.length; at++) (next[(words[at] as number) + 1] as number)++;
    for (let word = 0; word < wordCount; word++) (next[word + 1] as number) += next[word] as number;
    this.textCount = ends.length;
    this.starts = next.slice();
    this.texts = new Uint32Array(words.length);
    for (let text = 0, at = 0; text < ends.length; text++) {
      for (; at < (ends[text] as number); at++) this.texts[(next[words[at] as number] as number)++] = text;
    }
  }

  /** Raises the score of each text that has a word. */
  raise(scores: Uint8Array, word: number, score: number): void {
    const { texts, starts } = this;
    for (let at = starts[word] ?? 0, end = starts[word + 1] ?? 0; at < end; at++) {
      const text = texts[at] as number;
      if ((scores[text] as number) < score) scores[text] = score;
    }
  }
}

/**
 * Many texts end to end, each word as its number in a dictionary. Postings tell which texts have each term of a clause,
 * and the texts themselves whether they stand side by side. No list is merged or scored, so a one-letter prefix is cheap.
 */
export class WordIndex {
  private readonly dictionary: WordNumbers;
  private readonly ends: number[];
  private words: Uint32Array;
  private postings = new Postings(new Uint32Array(), [], 0);

  constructor({ keys, words, ends }: SavedWords = { keys: [], words: new Uint32Array(), ends: [] }) {
    this.dictionary = new WordNumbers(keys);
    this.words = words;
    this.ends = ends;
  }

  private get length(): number {
    return this.startOf(this.ends.length);
  }

  /** Adds a text and gives its number. A field that is a list has its words as they are compared. */
  append(...fields: (string | string[])[]): number {
    const keys = fields.flatMap((field) => (typeof field === 'string' ? keysOf(field) : field).concat(BREAK));
    let at = this.length;
    if (at + keys.length > this.words.length) {
      const longer = new Uint32Array(Math.ceil((at + keys.length) * 1.5));
      longer.set(this.words);
      this.words = longer;
    }
    for (const key of keys) this.words[at++] = this.dictionary.numberOf(key);
    return this.ends.push(at) - 1;
  }

  /** The best fit of a clause in each text, by the text's number. */
  fits(clause: Clause): Uint8Array {
    const { ends, length, dictionary } = this;
    if (length - this.startOf(this.postings.textCount) > MAX_UNPOSTED) {
      this.postings = new Postings(this.words.subarray(0, length), ends, dictionary.keys.length);
    }
    const { postings } = this;
    const best = clause
      .map((term) => {
        const { fits, words } = dictionary.fitting(term);
        const scores = new Uint8Array(ends.length);
        for (const word of words) postings.raise(scores, word, fits[word] as number);
        return scores;
      })
      .reduce((all, scores) => {
        for (let text = 0; text < all.length; text++) if (!scores[text]) all[text] = Fit.none;
        return all;
      });
    const read = this.reader(clause);
    for (let text = clause.length > 1 ? 0 : postings.textCount; text < ends.length; text++) {
      if (best[text] || text >= postings.textCount) best[text] = read(text);
    }
    return best;
  }

  /** Gives the best fit of a clause in one text, by reading it. It holds until the next `append`. */
  reader(clause: Clause): (text: number) => number {
    const { words, ends } = this;
    const [first = new Uint8Array(), ...rest] = clause.map((term) => this.dictionary.fitting(term).fits);
    return (text) => {
      let best: number = Fit.none;
      for (let at = this.startOf(text), end = (ends[text] as number) - rest.length; at < end; at++) {
        let fit = first[words[at] as number] as number;
        if (fit <= best) continue;
        for (let next = 0; fit > best && next < rest.length; next++) {
          fit = Math.min(fit, (rest[next] as Uint8Array)[words[at + next + 1] as number] as number);
        }
        if (fit === Fit.whole) return fit;
        best = Math.max(best, fit);
      }
      return best;
    };
  }

  /** An index of these texts alone, numbered in this order, with no word that they do not use. */
  keepOnly(texts: number[]): SavedWords {
    const kept: SavedWords = { keys: [], words: new Uint32Array(this.length), ends: [] };
    const renumbered = new Int32Array(this.dictionary.keys.length).fill(-1);
    let length = 0;
    for (const text of texts) {
      for (const old of this.words.subarray(this.startOf(text), this.ends[text])) {
        if (renumbered[old] === -1) renumbered[old] = kept.keys.push(this.dictionary.keys[old] as string) - 1;
        kept.words[length++] = renumbered[old] as number;
      }
      kept.ends.push(length);
    }
    return { ...kept, words: kept.words.slice(0, length) };
  }

  private startOf(text: number): number {
    return text === 0 ? 0 : (this.ends[text - 1] as number);
  }
}
