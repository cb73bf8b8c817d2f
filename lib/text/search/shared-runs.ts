// Finds where a draft has many words in a row that some text has too. Each stretch of `length` words of the draft goes
// into a table by a rolling hash, each tape is passed through that table once, and stretches that follow each other in
// both are joined. With a length of 3, "we saw naps help old people" and "naps help old people learn" share the
// stretches "naps help old" and "help old people", which make one run of four words.
import type { Span } from '../fold';
import type { TextSegment } from './text-segment';
import type { IndexedSpan, Tape } from './word-tapes';

/** Words that many texts have, such as a licence, are followed in only so many. */
const MAX_PLACES = 8;
const MULTIPLIER = 0x9e3779b1;

interface Place {
  segment: TextSegment;
  position: number;
}

/** Where it is in the draft's words, and each text that has all of it or its beginning, the longest first. */
export interface SharedRun extends Span {
  places: IndexedSpan[];
}

export class SharedRuns {
  /** By hash, with open addressing: one more than the first position of such a stretch in the draft. */
  private readonly table: Int32Array;
  private readonly hashes: Int32Array;
  private readonly shift: number;
  /** For each position of the draft, the first at which the same stretch stands, or -1 where none begins. */
  private readonly firsts: Int32Array;
  private readonly places = new Map<number, Place[]>();

  /** `words` are numbered as on the tapes. No run includes one that is not above nought. */
  constructor(
    private readonly words: Int32Array,
    private readonly length: number,
  ) {
    this.shift = Math.clz32(4 * words.length + 1);
    this.table = new Int32Array(2 ** (32 - this.shift));
    this.hashes = new Int32Array(this.table.length);
    this.firsts = new Int32Array(words.length).fill(-1);
    this.eachStretch(words, (start, hash) => {
      const slot = this.slotOf(words, start, hash);
      this.table[slot] ||= start + 1;
      this.hashes[slot] = hash;
      this.firsts[start] = (this.table[slot] as number) - 1;
    });
  }

  search({ segment, words }: Tape, isWanted: (text: number) => boolean): void {
    if (this.words.length < this.length) return;
    this.eachStretch(words, (position, hash) => {
      const first = (this.table[this.slotOf(words, position, hash)] as number) - 1;
      if (first < 0 || !isWanted(segment.windowTexts[segment.windowAt(position)] as number)) return;
      const places = this.places.get(first) ?? [];
      if (places.length < MAX_PLACES) this.places.set(first, [...places, { segment, position }]);
    });
  }

  /** In the order of the draft. They do not overlap. */
  *runs(): Generator<SharedRun> {
    const placesAt = (start: number): Place[] => this.places.get(this.firsts[start] ?? -1) ?? [];
    for (let start = 0; start < this.words.length; start++) {
      const places = placesAt(start).map(({ segment, position }) => {
        let more = 1;
        while (placesAt(start + more).some((next) => next.segment === segment && next.position === position + more))
          more++;
        const name = segment.nameAt(segment.windowAt(position));
        return { segment, name, start: position, end: position + this.length + more - 1 };
      });
      const [longest] = places.sort((a, b) => b.end - b.start - (a.end - a.start));
      if (!longest) continue;
      const end = start + longest.end - longest.start;
      yield { start, end, places };
      start = end - 1;
    }
  }

  private eachStretch(words: Int32Array, visit: (start: number, hash: number) => void): void {
    const { length } = this;
    let leaving = 1;
    for (let count = 0; count < length; count++) leaving = Math.imul(leaving, MULTIPLIER);
    for (let at = 0, run = 0, hash = 0; at < words.length; at++) {
      const word = words[at] as number;
      if (word <= 0) {
        run = hash = 0;
        continue;
      }
      hash = (Math.imul(hash, MULTIPLIER) + word) | 0;
      if (++run > length) hash = (hash - Math.imul(words[at - length] as number, leaving)) | 0;
      if (run >= length) visit(at - length + 1, hash);
    }
  }

  /** The slot that has this stretch, or the empty one where it would go. */
  private slotOf(words: Int32Array, start: number, hash: number): number {
    const { table, hashes } = this;
    for (let slot = Math.imul(hash, MULTIPLIER) >>> this.shift; ; slot = (slot + 1) % table.length) {
      const first = (table[slot] as number) - 1;
      if (first < 0) return slot;
      let same = 0;
      while (hashes[slot] === hash && same < this.length && this.words[first + same] === words[start + same]) same++;
      if (same === this.length) return slot;
    }
  }
}
