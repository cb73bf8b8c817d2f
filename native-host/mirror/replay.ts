// Reads a log's lines into an index, and finds what damage has cost. A row whose latest line is damaged is left out,
// since an earlier line would give words that were changed or erased since.
//
// Say a batch wrote the rows A and B, and a letter of B's line has changed. The line fails its checksum and is passed
// over. The batch's listing names B with a checksum that the index does not have, so B is lost, until a later line has
// it. If the listing is damaged too, the next one's count is one too high, and B is named by the start of its line. If
// that is gone as well, one row is lost that has no name, and the reader is told that an earlier state may be showing.

import { type Change, changeSchema } from '@/lib/model/change';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { upgradeChange } from '@/lib/model/upgrades';
import {
  type Commit,
  checksumOf,
  FIRST_CHECKED_VERSION,
  isTorn,
  keyOf,
  type Listing,
  parseRecord,
  provenChecksum,
  recordsIn,
  rowNamedBy,
  scanLines,
  toHex,
} from './log-format';
import { type Entry, RowIndex, type RowTransition, toEntry } from './row-index';

export interface Damage {
  /** The rows whose latest state cannot be read, by `keyOf` each. */
  lost: Set<string>;
  /** The lines of rows that cannot even be named. */
  unnamed: number;
}

export const damagedRowCount = (damage: Damage | undefined): number => (damage ? damage.lost.size + damage.unnamed : 0);

/** What a log holds, up to `size`. */
export interface LogState {
  index: RowIndex;
  last: Commit | undefined;
  /** Where the last whole line ends. */
  size: number;
  /** Of the lines that hold a row. */
  count: number;
  /** Of the lines on disk. Each is upgraded as it is read, and the log is written anew before it gets another. */
  version: number;
  damage: Damage | undefined;
  /** An earlier line may still have the words of a row that has since been erased. */
  holdsErasedText: boolean;
}

export function emptyState(): LogState {
  const index = new RowIndex();
  return { index, last: undefined, size: 0, count: 0, version: 1, damage: undefined, holdsErasedText: false };
}

export function putEntry(state: LogState, entry: Entry): RowTransition {
  const before = state.index.put(entry);
  state.damage?.lost.delete(keyOf(entry));
  // Other rows can repeat the words of one that the log never had, as a neighbour's context does.
  if (entry.state === 'erased' && before?.state !== 'erased' && (before || state.last)) state.holdsErasedText = true;
  return { before, after: entry };
}

export interface ReplayOptions {
  signal?: AbortSignal;
  onStep?(step: RowTransition): void;
  onCommit?(commit: Commit): void;
}

const ROW_BEGINNINGS = /\{"table":"(\w+)","id":"([^"\\]+)"/g;
const HOLDS_NO_ROW = /^.?$|^\{"(rows|token|argus_mirror)":[^\0]*$/s;

class Replay {
  /** What could not be read since the last batch ended, at `batchOffset`. */
  private unread: { text: string; offset: number }[] = [];
  private batchOffset: number;

  constructor(
    private readonly state: LogState,
    private readonly options: ReplayOptions,
  ) {
    this.batchOffset = state.size;
  }

  takeLine(line: Buffer, offset: number): void {
    this.state.size = offset + line.length;
    if (this.takeRecord(line, offset)) return;
    this.noteDamage();
    for (const { start, bytes, isWhole } of recordsIn(line)) {
      if (isWhole && this.takeRecord(bytes, offset + start)) continue;
      this.unread.push({ text: bytes.toString().trim(), offset: offset + start });
    }
  }

  endBatch(listing?: Listing): void {
    if (listing) this.compareWith(listing);
    else {
      const named = this.loseNamedRows({});
      // Damage that has taken a listing along, or is a run of zeros, may have taken more rows than it names.
      const isWide = (text: string): boolean => this.state.version >= FIRST_CHECKED_VERSION || /\0{20}/.test(text);
      const unknown = this.unread.filter(
        ({ text }) => !HOLDS_NO_ROW.test(text) && (isWide(text) || !text.match(ROW_BEGINNINGS)),
      );
      if (unknown.length > 0) this.noteDamage().unnamed += unknown.length;
      this.state.count += named + unknown.length;
    }
    this.unread = [];
    this.batchOffset = this.state.size;
  }

  private takeRecord(line: Buffer, offset: number): boolean {
    const { state } = this;
    const proven = provenChecksum(line);
    if (proven === undefined && state.version >= FIRST_CHECKED_VERSION) return false;
    const record = parseRecord(line, proven !== undefined);
    if (!record) return false;
    // The header may be damaged, and a line with a checksum tells that all of them have one.
    if (proven !== undefined && state.damage) state.version = Math.max(state.version, FIRST_CHECKED_VERSION);
    if ('version' in record) state.version = record.version;
    else if ('change' in record) {
      const change: Change = upgradeChange(record.change, state.version);
      // A row with a checksum was checked when it arrived. Checking it again would treble the time that a log takes.
      if (proven === undefined && !changeSchema.safeParse(change).success) return false;
      const place = { offset, length: line.length, checksum: proven ?? checksumOf(line), line: undefined };
      const step = putEntry(state, toEntry(change, place));
      this.options.onStep?.(step);
      state.count += 1;
    } else {
      this.endBatch(record.listing);
      state.last = record.commit ?? state.last;
      if (record.commit) this.options.onCommit?.(record.commit);
    }
    return true;
  }

  private compareWith({ rows, count }: Listing): void {
    const { state } = this;
    if (state.count === count && this.unread.length === 0) return;
    const damage = this.noteDamage();
    for (const [key, checksum] of Object.entries(rows)) {
      const { table, id } = rowNamedBy(key);
      const entry = state.index.get(table, id);
      const isSame = entry && toHex(entry.checksum) === checksum;
      if (!isSame) this.lose(table, id);
      if (!isSame || entry.offset < this.batchOffset) state.count += 1;
    }
    if (state.count < count) damage.unnamed += Math.max(0, count - state.count - this.loseNamedRows(rows));
    state.count = count;
  }

  /** Goes by the beginnings of the damaged lines, for the rows that no listing accounts for. Gives their number. */
  private loseNamedRows(listed: Listing['rows']): number {
    let named = 0;
    for (const { text, offset } of this.unread) {
      for (const [, name, id = ''] of text.matchAll(ROW_BEGINNINGS)) {
        const table = TABLE_NAMES.find((known) => known === name);
        if (table && Object.hasOwn(listed, keyOf({ table, id }))) continue;
        named += 1;
        if (!table) this.noteDamage().unnamed += 1;
        else if ((this.state.index.get(table, id)?.offset ?? -1) < offset) this.lose(table, id);
      }
    }
    return named;
  }

  private lose(table: TableName, id: string): void {
    this.state.index.delete(table, id);
    this.noteDamage().lost.add(keyOf({ table, id }));
  }

  private noteDamage(): Damage {
    this.state.damage ??= { lost: new Set(), unnamed: 0 };
    return this.state.damage;
  }
}

/** Takes a state on from its `size` to `end`. */
export async function replay(state: LogState, descriptor: number, end: number, options: ReplayOptions): Promise<void> {
  const reading = new Replay(state, options);
  const part = { start: state.size, end, signal: options.signal };
  const rest = await scanLines(descriptor, part, (line, offset) => reading.takeLine(line, offset));
  if (!isTorn(rest)) reading.takeLine(rest, state.size);
  reading.endBatch();
}
