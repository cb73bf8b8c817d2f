import { type Change, liveRow } from '@/lib/model/change';
import { rulesOf } from '@/lib/model/rules';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';

/** One state of one row. A change makes a new entry, so an entry can stand for its row's contents. */
export interface Entry {
  readonly table: TableName;
  readonly id: string;
  readonly state: 'live' | 'trashed' | 'erased';
  /** Of a live row: its session, and the ids that it refers to. */
  readonly sessionId: string | undefined;
  readonly refersTo: string[];
  /** Where its line is in the log. */
  offset: number;
  length: number;
  checksum: number;
  /** The line itself, until the log has it. */
  line: Buffer | undefined;
}

export interface RowTransition {
  before: Entry | undefined;
  after: Entry;
}

export function toEntry(change: Change, place: Pick<Entry, 'offset' | 'length' | 'checksum' | 'line'>): Entry {
  const row = liveRow(change) as Record<string, string | undefined> | undefined;
  const references = ['sessionId', ...Object.keys(rulesOf(change.table).references)].map((field) => row?.[field]);
  return {
    table: change.table,
    id: change.id,
    state: row ? 'live' : change.row ? 'trashed' : 'erased',
    sessionId: change.table === 'sessions' ? row?.id : row?.sessionId,
    refersTo: references.filter((id) => id !== undefined),
    offset: place.offset,
    length: place.length,
    checksum: place.checksum,
    line: place.line,
  };
}

const perTable = <T>(): Record<TableName, Map<string, T>> =>
  Object.fromEntries(TABLE_NAMES.map((table) => [table, new Map()])) as never;

/** The latest entry of every row, by id and by what it refers to. The rows themselves stay on disk. */
export class RowIndex {
  private readonly byId = perTable<Entry>();
  private readonly byReference = perTable<Set<Entry>>();
  /** The size of a log with no superseded line. */
  bytes = 0;

  /** Returns the entry that this one supersedes. */
  put(entry: Entry): Entry | undefined {
    const before = this.get(entry.table, entry.id);
    const referrers = this.byReference[entry.table];
    for (const id of before?.refersTo ?? []) referrers.get(id)?.delete(before as Entry);
    for (const id of entry.refersTo) referrers.set(id, (referrers.get(id) ?? new Set<Entry>()).add(entry));
    this.byId[entry.table].set(entry.id, entry);
    this.bytes += entry.length - (before?.length ?? 0);
    return before;
  }

  delete(table: TableName, id: string): void {
    const entry = this.get(table, id);
    if (!entry) return;
    for (const referent of entry.refersTo) this.byReference[table].get(referent)?.delete(entry);
    this.byId[table].delete(id);
    this.bytes -= entry.length;
  }

  /** A line changes its length when it is upgraded. */
  resize(entry: Entry, length: number): void {
    if (this.get(entry.table, entry.id) === entry) this.bytes += length - entry.length;
    entry.length = length;
  }

  get(table: TableName, id: string): Entry | undefined {
    return this.byId[table].get(id);
  }

  /** Table after table, each after those that it refers to. */
  all(): Entry[] {
    return ([] as Entry[]).concat(...TABLE_NAMES.map((table) => this.of(table)));
  }

  of(table: TableName): Entry[] {
    return [...this.byId[table].values()];
  }

  live(table: TableName): Entry[] {
    return this.of(table).filter(({ state }) => state === 'live');
  }

  /** The live rows of a table that belong to the session with this id, or refer to the row with it. */
  referringTo(table: TableName, id: string): Entry[] {
    return [...(this.byReference[table].get(id) ?? [])];
  }
}
