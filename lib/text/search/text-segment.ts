// A part of the index of whole texts: a few texts end to end, and for each word the positions at which it stands. It is
// made once and never changed, and is one run of bytes that is used as it is, so that opening it costs no parsing.
//
// For "Naps help. Naps end" the words are end, help and naps, with the positions [3], [1] and [0, 2]. The words are
// sorted, so that all which begin alike are neighbours. A word's positions are stored as the gaps between them, seven
// bits to a byte. A text is divided into windows of a paragraph or so, which are what a search finds.

import type { Span } from '../fold';
import { splitSpans } from '../split-text';
import { keysOf } from './words';

/** Raise it when the words of a text, its windows or these bytes change. A segment of another version is made again. */
const VERSION = 1;

const WINDOW_LENGTH = 900;

/** A longer word is known by its beginning. */
const MAX_KEY_LENGTH = 40;

/** A search asks for the windows of a million positions, so that of every 32nd is looked up in a table. */
const STRIDE_BITS = 5;

export const indexKeyOf = (key: string): string => key.slice(0, MAX_KEY_LENGTH);

interface Header {
  version: number;
  /** What the caller knows each text by. */
  names: string[];
  /** All the words, end to end. */
  keys: string;
  keyCount: number;
  windowCount: number;
}

function encodePositions(
  tape: number[],
  rankOf: Uint32Array,
): Record<'counts' | 'ends', Uint32Array> & { bytes: Uint8Array } {
  const [counts, ends, last] = [0, 1, 2].map(() => new Uint32Array(rankOf.length)) as [
    Uint32Array,
    Uint32Array,
    Uint32Array,
  ];
  for (let at = 0; at < tape.length; at++) {
    const word = rankOf[tape[at] as number] as number;
    (counts[word] as number)++;
    (ends[word] as number) += Math.ceil((32 - Math.clz32((at - (last[word] as number)) | 1)) / 7);
    last[word] = at;
  }
  const next = new Uint32Array(rankOf.length);
  for (let word = 1; word < ends.length; word++) (ends[word] as number) += next[word] = ends[word - 1] as number;
  const bytes = new Uint8Array(ends.at(-1) ?? 0);
  last.fill(0);
  for (let at = 0; at < tape.length; at++) {
    const word = rankOf[tape[at] as number] as number;
    let gap = at - (last[word] as number);
    for (; gap > 127; gap >>>= 7) bytes[(next[word] as number)++] = (gap & 127) | 128;
    bytes[(next[word] as number)++] = gap;
    last[word] = at;
  }
  return { counts, ends, bytes };
}

/** It takes a text at a time, so that its Worker can answer a search in between. */
export class SegmentWriter {
  private readonly names: string[] = [];
  /** The empty word follows each stretch, so that no phrase is found across a form feed or from one text into the next. */
  private readonly numbers = new Map([['', 0]]);
  private readonly tape: number[] = [];
  private readonly windows = {
    text: [] as number[],
    start: [] as number[],
    end: [] as number[],
    position: [] as number[],
  };

  /** In words. */
  get length(): number {
    return this.tape.length;
  }

  add(name: string, text: string): void {
    const { numbers, tape, windows } = this;
    for (const { 0: stretch, index: offset } of text.matchAll(/[^\f]+/g)) {
      for (const { start, end } of splitSpans(stretch, WINDOW_LENGTH)) {
        windows.text.push(this.names.length);
        windows.position.push(tape.length);
        windows.start.push(offset + start);
        windows.end.push(offset + end);
        for (const key of keysOf(stretch.slice(start, end)).map(indexKeyOf)) {
          tape.push(numbers.get(key) ?? numbers.set(key, numbers.size).size - 1);
        }
      }
      tape.push(0);
    }
    this.names.push(name);
  }

  finish(): Uint8Array<ArrayBuffer> {
    const { names, numbers, tape, windows } = this;
    const keys = [...numbers.keys()].sort();
    const rankOf = new Uint32Array(keys.length);
    const keyEnds = new Uint32Array(keys.length);
    for (const [rank, key] of keys.entries()) {
      rankOf[numbers.get(key) as number] = rank;
      keyEnds[rank] = (keyEnds[rank - 1] ?? 0) + key.length;
    }
    const { counts, ends, bytes } = encodePositions(tape, rankOf);
    const header: Header = {
      version: VERSION,
      names,
      keys: keys.join(''),
      keyCount: keys.length,
      windowCount: windows.text.length,
    };
    const json = new TextEncoder().encode(JSON.stringify(header));
    const positions = [...windows.position, tape.length];
    const columns = [keyEnds, counts, ends, windows.text, windows.start, windows.end, positions];
    let at = 1 + Math.ceil(json.length / 4);
    const numberCount = columns.reduce((sum, { length }) => sum + length, at);
    const segment = new Uint8Array(numberCount * 4 + bytes.length);
    const asNumbers = new Uint32Array(segment.buffer, 0, numberCount);
    asNumbers[0] = json.length;
    segment.set(json, 4);
    for (const column of columns) {
      asNumbers.set(column, at);
      at += column.length;
    }
    segment.set(bytes, at * 4);
    return segment;
  }
}

function windowsAtStrides(windowPositions: Uint32Array): Uint32Array {
  const windows = new Uint32Array(((windowPositions.at(-1) ?? 0) >>> STRIDE_BITS) + 1);
  for (let stride = 0, window = 0; stride < windows.length; stride++) {
    while ((windowPositions[window + 1] as number) <= stride << STRIDE_BITS) window++;
    windows[stride] = window;
  }
  return windows;
}

export class TextSegment {
  readonly names: string[];
  /** By window: its text among `names`, and the position of its first word. The last position is the segment's length. */
  readonly windowTexts: Uint32Array;
  readonly windowPositions: Uint32Array;
  /** By word, how often it stands. */
  readonly counts: Uint32Array;
  private readonly keys: string;
  private readonly keyEnds: Uint32Array;
  private readonly byteEnds: Uint32Array;
  private readonly windowStarts: Uint32Array;
  private readonly windowEnds: Uint32Array;
  private readonly windowsAtStrides: Uint32Array;
  private readonly bytes: Uint8Array;

  /** It throws for bytes of another version, or cut short. */
  constructor(buffer: ArrayBuffer) {
    const jsonLength = new DataView(buffer).getUint32(0, true);
    const header: Header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, jsonLength)));
    if (header.version !== VERSION) throw new Error('The segment is of another version');
    let at = 4 + Math.ceil(jsonLength / 4) * 4;
    const column = (length: number): Uint32Array => new Uint32Array(buffer, (at += length * 4) - length * 4, length);
    const { keyCount, windowCount } = header;
    this.names = header.names;
    this.keys = header.keys;
    this.keyEnds = column(keyCount);
    this.counts = column(keyCount);
    this.byteEnds = column(keyCount);
    this.windowTexts = column(windowCount);
    this.windowStarts = column(windowCount);
    this.windowEnds = column(windowCount);
    this.windowPositions = column(windowCount + 1);
    this.bytes = new Uint8Array(buffer, at, this.byteEnds.at(-1));
    this.windowsAtStrides = windowsAtStrides(this.windowPositions);
  }

  /** In words. */
  get length(): number {
    return this.windowPositions.at(-1) ?? 0;
  }

  keyAt(word: number): string {
    return this.keys.slice(this.keyEnds[word - 1] ?? 0, this.keyEnds[word]);
  }

  /** The number of a word, or -1. */
  wordOf(key: string): number {
    const word = this.firstFrom(indexKeyOf(key));
    return word < this.keyEnds.length && this.keyAt(word) === indexKeyOf(key) ? word : -1;
  }

  /** The numbers of the words that begin so. */
  wordsStarting(start: string): Span {
    return { start: this.firstFrom(start), end: this.firstFrom(`${start}\uffff`) };
  }

  /** Writes a word's positions to `into`, in order and from the index `from` on, and gives the index after the last. */
  writePositions(word: number, into: Uint32Array, from = 0): number {
    const { bytes } = this;
    const end = from + (this.counts[word] ?? 0);
    let at = this.byteEnds[word - 1] ?? 0;
    for (let index = from, position = 0; index < end; index++) {
      let byte = bytes[at++] as number;
      position += byte & 127;
      for (let shift = 7; byte > 127; shift += 7) {
        byte = bytes[at++] as number;
        position += (byte & 127) << shift;
      }
      into[index] = position;
    }
    return end;
  }

  windowAt(position: number): number {
    const { windowPositions } = this;
    let window = this.windowsAtStrides[position >>> STRIDE_BITS] as number;
    while ((windowPositions[window + 1] as number) <= position) window++;
    return window;
  }

  nameAt(window: number): string {
    return this.names[this.windowTexts[window] as number] as string;
  }

  /** The characters of their text that some windows cover. */
  spanOf(first: number, last = first): Span {
    return { start: this.windowStarts[first] as number, end: this.windowEnds[last] as number };
  }

  private firstFrom(key: string): number {
    let [low, high] = [0, this.keyEnds.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.keyAt(middle) < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
