// The whole texts of a library and their index, the same in the extension and in the host. The index is a few segments
// that never change. New texts get a segment of their own, and small segments are now and then made again as one.

import type { Copy } from '@/lib/model/copy';
import type { WholeText } from '@/lib/model/whole-text';
import { digest } from '@/lib/text/digest';
import { SegmentWriter, TextSegment } from '@/lib/text/search/text-segment';

/** The text of a kept copy, or that of an imported file or a saved conversation. */
export interface ListedText {
  /** Its id and, where its words can change, a digest of them. The index knows it by this. */
  name: string;
  /** Of its row in `texts` or in `filedSources`. */
  id: string;
  sourceId: string;
  createdAt: string;
  copy?: Pick<Copy, 'id' | 'hash' | 'type' | 'url' | 'title'>;
  /** There is a later copy from the same address, which may have taken its words back. */
  isEarlier?: boolean;
  /** Of an imported file or a saved conversation. */
  sessionId?: string;
}

/** Where texts and segments are kept. */
export interface TextStorage {
  /** Nothing where its file has not arrived, is damaged, or no longer has the words that its name stands for. */
  read(text: ListedText): Promise<WholeText | undefined>;
  segmentIds(): Promise<string[]>;
  readSegment(id: string): Promise<ArrayBuffer | undefined>;
  saveSegment(id: string, bytes: Uint8Array<ArrayBuffer>, texts: ListedText[]): Promise<void>;
  deleteSegment(id: string): Promise<void>;
}

/** A segment takes no more texts once it has so many words, which take a second to index. */
const SEGMENT_WORDS = 1_000_000;

/** A segment's size class rises by one for each such factor in its words, and so many of one class become one. */
const FAN_IN = 8;
const SMALLEST_WORDS = 8000;
const FULL_WORDS = 500_000;

/** Characters of the texts that were read last, which are kept at hand. */
const CACHE_LENGTH = 4_000_000;

const sizeClassOf = ({ length }: TextSegment): number =>
  Math.floor(Math.log(Math.max(1, length / SMALLEST_WORDS)) / Math.log(FAN_IN));

export class TextLibrary {
  /** By name. A segment may hold others, which are passed over. */
  listed = new Map<string, ListedText>();
  private readonly segmentById = new Map<string, TextSegment>();
  private readonly cache = new Map<string, WholeText>();
  private readonly readings = new Map<string, Promise<WholeText | undefined>>();
  private cachedLength = 0;

  constructor(private readonly storage: TextStorage) {}

  get segments(): TextSegment[] {
    return [...this.segmentById.values()];
  }

  /** Takes these as the library's texts, and opens the stored index. It reads no text. */
  async open(texts: ListedText[] | Promise<ListedText[]>): Promise<void> {
    const [listed] = await Promise.all([texts, this.loadSegments()]);
    this.listed = new Map(listed.map((text) => [text.name, text]));
  }

  /** Indexes the texts that no segment has. `onSegment` hears of each that is done, with the share of all. */
  async complete(onSegment?: (done: number) => void): Promise<void> {
    await this.dropStale();
    const held = new Set(this.segments.flatMap(({ names }) => names));
    await this.index(
      [...this.listed.values()].filter(({ name }) => !held.has(name)),
      onSegment,
    );
    const small = [...this.segmentById].filter(([, { length }]) => length < FULL_WORDS);
    const alike = small.map(([, one]) => small.filter(([, other]) => sizeClassOf(one) === sizeClassOf(other)));
    const crowded = alike.find(({ length }) => length >= FAN_IN);
    if (!crowded) return;
    const texts = crowded.flatMap(([, { names }]) => names.flatMap((name) => this.listed.get(name) ?? []));
    await this.index(texts);
    await this.dropStale();
  }

  async read(text: ListedText): Promise<WholeText | undefined> {
    const whole = this.cache.get(text.name) ?? (await this.readOnce(text));
    if (!whole) return undefined;
    if (!this.cache.delete(text.name)) this.cachedLength += whole.text.length;
    for (const [name, oldest] of this.cache) {
      if (this.cachedLength <= CACHE_LENGTH) break;
      this.cache.delete(name);
      this.cachedLength -= oldest.text.length;
    }
    this.cache.set(text.name, whole);
    return whole;
  }

  /** Many quotations of one book are traced side by side. */
  private readOnce(text: ListedText): Promise<WholeText | undefined> {
    const reading =
      this.readings.get(text.name) ?? this.storage.read(text).finally(() => this.readings.delete(text.name));
    this.readings.set(text.name, reading);
    return reading;
  }

  private async loadSegments(): Promise<void> {
    const ids = new Set(await this.storage.segmentIds());
    for (const id of this.segmentById.keys()) if (!ids.has(id)) this.segmentById.delete(id);
    const arriving = [...ids].filter((id) => !this.segmentById.has(id));
    await Promise.all(arriving.map((id) => this.load(id)));
  }

  private async load(id: string): Promise<void> {
    try {
      const bytes = await this.storage.readSegment(id);
      if (bytes) this.segmentById.set(id, new TextSegment(bytes));
    } catch {
      // It is damaged or of another version, and its texts are indexed again.
      await this.drop(id);
    }
  }

  private async drop(id: string): Promise<void> {
    this.segmentById.delete(id);
    await this.storage.deleteSegment(id);
  }

  /** Those that are mostly of texts that have gone, and those that a larger one has taken in. */
  private async dropStale(): Promise<void> {
    const held = new Set<string>();
    for (const [id, { names }] of [...this.segmentById].sort((a, b) => b[1].length - a[1].length)) {
      const live = names.filter((name) => this.listed.has(name));
      if (live.length * 2 < names.length || live.some((name) => held.has(name))) await this.drop(id);
      else for (const name of live) held.add(name);
    }
  }

  private async index(texts: ListedText[], onSegment?: (done: number) => void): Promise<void> {
    let [writer, batch] = [new SegmentWriter(), [] as ListedText[]];
    for (const [at, listed] of texts.entries()) {
      const whole = await this.storage.read(listed);
      if (whole) writer.add(listed.name, whole.text);
      if (whole) batch.push(listed);
      if (batch.length === 0 || (writer.length < SEGMENT_WORDS && at < texts.length - 1)) continue;
      const [id, bytes] = [digest(batch.map(({ name }) => name)), writer.finish()];
      this.segmentById.set(id, new TextSegment(bytes.buffer));
      // With no room to store it, the segment serves until the index is next opened.
      await this.storage.saveSegment(id, bytes, batch).catch(() => undefined);
      [writer, batch] = [new SegmentWriter(), []];
      onSegment?.((at + 1) / texts.length);
    }
  }
}
