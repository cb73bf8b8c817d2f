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
  const references = Object.keys(rulesOf(change.table).references).map((field) => row?.[field]);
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

/** Entries by an id that they refer to, in the order in which they last changed. */
class Referrers {
  private readonly byId = new Map<string, Set<Entry>>();

  add(id: string, entry: Entry): void {
    const entries = this.byId.get(id);
    if (entries) entries.add(entry);
    else this.byId.set(id, new Set([entry]));
  }

  delete(id: string, entry: Entry): void {
    this.byId.get(id)?.delete(entry);
  }

  of(id: string): Entry[] {
    return [...(this.byId.get(id) ?? [])];
  }
}

const perTable = <T>(make: () => T): Record<TableName, T> =>
  Object.fromEntries(TABLE_NAMES.map((table) => [table, make()])) as never;

/** The latest entry of every row, by id and by what it refers to. The rows themselves stay on disk. */
export class RowIndex {
  private readonly byId = perTable(() => new Map<string, Entry>());
  private readonly bySession = perTable(() => new Referrers());
  /** Made for a table when it is first asked for, which a host's start does not need. */
  private readonly byReference: Partial<Record<TableName, Referrers>> = {};
  /** The size of a log with no superseded line. */
  bytes = 0;

  /** Returns the entry that this one supersedes. */
  put(entry: Entry): Entry | undefined {
    const { table, id, sessionId } = entry;
    const before = this.get(table, id);
    if (before) this.unlink(before);
    if (sessionId) this.bySession[table].add(sessionId, entry);
    const referrers = this.byReference[table];
    if (referrers) for (const referent of entry.refersTo) referrers.add(referent, entry);
    this.byId[table].set(id, entry);
    this.bytes += entry.length;
    return before;
  }

  delete(table: TableName, id: string): void {
    const entry = this.get(table, id);
    if (entry) this.unlink(entry);
    this.byId[table].delete(id);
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

  /** The live rows of a table that belong to a session, in the order in which they last changed. */
  inSession(table: TableName, sessionId: string): Entry[] {
    return this.bySession[table].of(sessionId);
  }

  /** The live rows of a table that refer to the row with this id. */
  referringTo(table: TableName, id: string): Entry[] {
    let referrers = this.byReference[table];
    if (!referrers) {
      referrers = this.byReference[table] = new Referrers();
      for (const entry of this.byId[table].values())
        for (const referent of entry.refersTo) referrers.add(referent, entry);
    }
    return referrers.of(id);
  }

  private unlink(entry: Entry): void {
    const { table, sessionId } = entry;
    if (sessionId) this.bySession[table].delete(sessionId, entry);
    for (const referent of entry.refersTo) this.byReference[table]?.delete(referent, entry);
    this.bytes -= entry.length;
  }
}
