// Turns segments of the index back into their words, as numbers, so that a draft is compared with all texts and none is
// read. Only the words that the draft uses are told apart. If those are help (1) and naps (2), the segment "Naps help.
// Naps end" gives the tape 2 1 2 0 -1, where 0 is any other word and -1 an end that nothing is read across.
import type { Span } from '../fold';
import { indexKeyOf, type TextSegment } from './text-segment';
import { searchWordsOf } from './words';

export const TAPE_END = -1;

/** It holds until the next is made. */
export interface Tape {
  segment: TextSegment;
  words: Int32Array;
  /** By text, its first position. The last is the tape's length. */
  textStarts: Uint32Array;
  positionsOf(word: number): Uint32Array;
}

/** Some words in a row of one text, by their positions in its segment. */
export interface IndexedSpan extends Span {
  segment: TextSegment;
  name: string;
}

function textStartsOf({ names, length, windowTexts, windowPositions }: TextSegment): Uint32Array {
  const starts = new Uint32Array(names.length + 1).fill(length);
  for (let window = 0, text = 0; window < windowTexts.length; window++) {
    while (text <= (windowTexts[window] as number)) starts[text++] = windowPositions[window] as number;
  }
  return starts;
}

export class WordTapes {
  /** The words of all the segments. */
  readonly total: number;
  private readonly numbers = new Map<string, number>();
  /** By number: how often the word stands, and its own number in each segment. */
  private readonly counts = [0];
  private readonly inSegments: number[][];

  constructor(private readonly segments: TextSegment[]) {
    this.total = segments.reduce((sum, { length }) => sum + length, 0);
    this.inSegments = segments.map(() => [-1]);
  }

  /** One more than the highest number. */
  get size(): number {
    return this.counts.length;
  }

  /** A word is on the tapes that are made after it has got its number. */
  numberOf(written: string): number {
    const key = indexKeyOf(written);
    const known = this.numbers.get(key);
    if (known) return known;
    let count = 0;
    for (const [index, segment] of this.segments.entries()) {
      const word = segment.wordOf(key);
      this.inSegments[index]?.push(word);
      count += segment.counts[word] ?? 0;
    }
    this.numbers.set(key, this.size);
    return this.counts.push(count) - 1;
  }

  countOf(word: number): number {
    return this.counts[word] ?? 0;
  }

  *tapes(): Generator<Tape> {
    const longest = this.segments.reduce((most, { length }) => Math.max(most, length), 0);
    const [allWords, allPositions] = [new Int32Array(longest), new Uint32Array(longest)];
    for (const [index, segment] of this.segments.entries()) {
      const words = allWords.subarray(0, segment.length).fill(0);
      const ends = new Uint32Array(this.size);
      let filled = 0;
      for (const [word, own] of (this.inSegments[index] as number[]).entries()) {
        const from = filled;
        if (own >= 0) filled = segment.writePositions(own, allPositions, from);
        for (let at = from; at < filled; at++) words[allPositions[at] as number] = word;
        ends[word] = filled;
      }
      const end = segment.writePositions(segment.wordOf(''), allPositions, filled);
      for (const position of allPositions.subarray(filled, end)) words[position] = TAPE_END;
      const positionsOf = (word: number): Uint32Array => allPositions.subarray(ends[word - 1], ends[word]);
      yield { segment, words, textStarts: textStartsOf(segment), positionsOf };
    }
  }
}

/** The characters of its text that the words cover. */
export function charactersOf({ segment, start, end }: IndexedSpan, text: string): Span {
  function wordAt(position: number): Span {
    const window = segment.windowAt(position);
    const span = segment.spanOf(window);
    const words = searchWordsOf(text.slice(span.start, span.end));
    const word = words[position - (segment.windowPositions[window] as number)];
    return word ? { start: span.start + word.start, end: span.start + word.end } : span;
  }
  return { start: wordAt(start).start, end: wordAt(end - 1).end };
}
