import type { TrashMark } from '@/lib/model/change';
import { describeProblem } from '@/lib/model/fields';
import { groupBy } from '@/lib/model/group-by';
import { type AnyRow, type Reference, referencesOf, referentsOf, referrersOf, rulesOf } from '@/lib/model/rules';
import { ROW_SCHEMAS, type Rows, type TableName } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { Refusal } from '@/lib/text/refusal';
import { anyTable, type Clock, type Edit, type Removed, type Tables, tableOf } from './database';

const GONE = 'That has been deleted meanwhile. Look for it in the trash.';

/** The earlier values of the fields that differ. */
export function overwrittenFields(before: object, after: object): Record<string, unknown> {
  const [old, next] = [before, after] as [AnyRow, AnyRow];
  const fields = Object.keys({ ...old, ...next }).filter(
    (field) =>
      field !== 'rev' && old[field] !== next[field] && JSON.stringify(old[field]) !== JSON.stringify(next[field]),
  );
  return Object.fromEntries(fields.map((field) => [field, old[field]]));
}

function validate(table: TableName, row: object): AnyRow {
  const { data, error } = ROW_SCHEMAS[table].safeParse(row);
  if (error) throw new Refusal(describeProblem(error));
  return { ...data, id: rulesOf(table).idOf?.(data) ?? data.id };
}

/**
 * How anything writes: a command, an undo, a restore or an import. It keeps the rules of `lib/model/rules.ts` that one
 * row can keep, counts revisions and notes how to undo. `repair` then keeps those between rows, before the commit ends.
 */
export class Changes {
  readonly edits: Edit[] = [];
  readonly touchedSessionIds = new Set<string>();
  /** For `repair`: the rows that came, went or took another unique key since it last ran. */
  readonly suspects: { table: TableName; row: AnyRow }[] = [];
  private recording = true;

  constructor(
    /** For reading inside the transaction. */
    readonly tables: Tables,
    readonly clock: Clock,
  ) {}

  async require<T extends TableName>(table: T, id: string): Promise<Rows[T]> {
    const row = await tableOf(this.tables, table).get(id);
    if (!row) throw new Refusal(GONE);
    return row;
  }

  put<T extends TableName>(table: T, row: Rows[T]): Promise<void> {
    return this.putAll(table, [row]);
  }

  /** Adds or replaces rows, also over one in the trash. A row that is the same as before is left alone. */
  async putAll<T extends TableName>(table: T, rows: Rows[T][]): Promise<void> {
    if ((await this.putWhole(table, rows)).length > 0) throw new Refusal(GONE);
  }

  /** Like `putAll`, but passes over the rows that refer to something missing, and gives those. */
  async putWhole<T extends TableName>(table: T, rows: Rows[T][]): Promise<Rows[T][]> {
    const valid = new Map(rows.map((row) => validate(table, row)).map((row) => [row.id, row]));
    const ids = [...valid.keys()];
    // Each wait is a trip to the browser's storage process, so the reads go together.
    const [earlier, entries, { whole, broken }] = await Promise.all([
      anyTable(this.tables, table).bulkGet(ids),
      this.tables.removed.bulkGet(ids.map((id) => [table, id])),
      this.attach(table, [...valid.values()]),
    ]);
    const known = new Map(ids.map((id, index) => [id, { old: earlier[index], entry: entries[index] }]));
    const { unique } = rulesOf(table);
    const updates = new Map<string, Record<string, unknown>>();
    const changed = whole.filter((row) => {
      const { id } = row;
      const { old, entry } = known.get(id) ?? {};
      if (!old || unique?.keyOf(old) !== unique?.keyOf(row)) this.suspects.push({ table, row });
      const before = old && overwrittenFields(old, row);
      if (before && Object.keys(before).length === 0) return false;
      if (before) updates.set(id, before);
      const { listed: wasListed, mergedInto: wasMergedInto, emptiedInto: wasEmptiedInto } = entry?.trash ?? {};
      this.note(
        before
          ? { table, id, did: 'update', before }
          : { table, id, did: 'add', wasListed, wasMergedInto, wasEmptiedInto },
        row,
      );
      return true;
    });
    const returning = changed.filter(({ id }) => known.get(id)?.entry);
    if (returning.length > 0) await this.tables.removed.bulkDelete(returning.map(({ id }) => [table, id]));
    await this.putUnchecked(table, changed);
    await this.passOnSharedFields(table, updates);
    return broken as Rows[T][];
  }

  /** Changes only the given fields of the rows as they are now, so two windows never overwrite each other's. */
  async update<T extends TableName>(table: T, ids: string[], fields: Partial<Rows[T]>): Promise<void> {
    const rows = await tableOf(this.tables, table).bulkGet(ids);
    if (rows.includes(undefined)) throw new Refusal(GONE);
    await this.putAll(
      table,
      rows.map((row) => ({ ...(row as Rows[T]), ...fields })),
    );
  }

  /** Moves rows to the trash, with everything that refers to them. */
  async remove(table: TableName, ids: string[], mark: Omit<TrashMark, 'at'> = { listed: true }): Promise<void> {
    const rows = (await anyTable(this.tables, table).bulkGet([...new Set(ids)])).filter((row) => row !== undefined);
    if (rows.length === 0) return;
    const liveIds = rows.map(({ id }) => id);
    for (const referrer of referrersOf(table)) {
      await this.remove(referrer.table, await idsReferringTo(this.tables, referrer, liveIds), { listed: false });
    }
    const trash = { at: now(), ...mark };
    for (const row of rows) {
      this.note({ table, id: row.id, did: 'remove' }, row);
      this.suspects.push({ table, row });
    }
    await this.putRemoved(rows.map(({ rev, ...row }) => ({ table, id: row.id, row, trash }) as Omit<Removed, 'rev'>));
  }

  /** Another row takes this one's place, for all that refers to it now and all that comes back from anywhere later. */
  async merge(table: TableName, id: string, intoId: string): Promise<void> {
    for (const referrer of referrersOf(table)) {
      const rows = await anyTable(this.tables, referrer.table).where(referrer.field).equals(id).toArray();
      await this.putAll(referrer.table, (await this.follow(referrer.table, referrer, rows, intoId)) as never[]);
    }
    await this.remove(table, [id], { listed: false, mergedInto: intoId });
  }

  /** Writes entries of the trash, or tombstones, in place of whatever holds their ids. It cannot be undone. */
  async putRemoved(entries: Omit<Removed, 'rev'>[]): Promise<void> {
    for (const table of new Set(entries.map((entry) => entry.table))) {
      await this.tables[table].bulkDelete(entries.filter((entry) => entry.table === table).map(({ id }) => id));
    }
    const stored = entries.map((entry) => toRemoved(entry, this.tick('removed')));
    await this.tables.removed.bulkPut(stored);
  }

  /** For an upgrade, which must keep a row even if it breaks a rule. The repair comes afterwards. */
  async putUnchecked(table: TableName, rows: AnyRow[]): Promise<void> {
    await anyTable(this.tables, table).bulkPut(rows.map((row) => ({ ...row, rev: this.tick(table) })));
  }

  /** For bookkeeping that the user would not expect Undo to take back. */
  async outsideUndo<Result>(write: () => Promise<Result>): Promise<Result> {
    const wasRecording = this.recording;
    this.recording = false;
    try {
      return await write();
    } finally {
      this.recording = wasRecording;
    }
  }

  private note(edit: Edit, { sessionId }: AnyRow): void {
    if (this.recording) this.edits.push(edit);
    if (typeof sessionId === 'string' && edit.table !== 'position') this.touchedSessionIds.add(sessionId);
  }

  private tick(table: TableName | 'removed'): number {
    this.clock.revision += 1;
    this.clock.byTable[table] = this.clock.revision;
    return this.clock.revision;
  }

  private async follow(
    table: TableName,
    { field, join }: Reference & { field: string },
    rows: AnyRow[],
    intoId: string,
  ): Promise<AnyRow[]> {
    const moved = rows.map((row) => ({ ...row, [field]: intoId }));
    if (!join) return moved;
    const ids = new Set(rows.map(({ id }) => id));
    const held = await anyTable(this.tables, table).where(field).equals(intoId).toArray();
    return join(
      moved,
      held.filter(({ id }) => !ids.has(id)),
    );
  }

  /** Gives each row the shared fields of what it refers to, following merges. A row is broken if that is missing. */
  private async attach(table: TableName, rows: AnyRow[]): Promise<{ whole: AnyRow[]; broken: AnyRow[] }> {
    const references = referencesOf(table);
    const lookups = references.map(({ table: target, field }) =>
      liveReferents(
        this.tables,
        target,
        rows.flatMap((row) => (row[field] as string | undefined) ?? []),
      ),
    );
    const found = await Promise.all(lookups);
    const broken: AnyRow[] = [];
    const shared = new Set<string>();
    let whole = rows;
    for (const [index, reference] of references.entries()) {
      const groups: AnyRow[][] = [];
      for (const [id, group] of groupBy(whole, (row) => row[reference.field] as string | undefined)) {
        const referent = id === undefined ? undefined : found[index]?.get(id);
        // Two references that share a field must agree on it: a connection's ends are in one session.
        const agrees = (row: AnyRow): boolean =>
          reference.shares.every((field) => !shared.has(field) || row[field] === referent?.[field]);
        if (id === undefined) groups.push(group);
        else if (!referent) for (const row of group) broken.push(row);
        else {
          const fields = Object.fromEntries(reference.shares.map((field) => [field, referent[field]]));
          const placed = referent.id === id ? group : await this.follow(table, reference, group, referent.id);
          for (const row of placed) if (!agrees(row)) broken.push(row);
          groups.push(placed.filter(agrees).map((row) => ({ ...row, ...fields })));
        }
      }
      for (const field of reference.shares) shared.add(field);
      whole = groups.flat();
    }
    // Revisions follow the order given, which is the order of the feed.
    const places = new Map(rows.map(({ id }, index) => [id, index]));
    return { whole: whole.toSorted((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0)), broken };
  }

  private async passOnSharedFields(table: TableName, updates: Map<string, object>): Promise<void> {
    for (const referrer of referrersOf(table)) {
      const ids = [...updates].flatMap(([id, before]) => (referrer.shares.some((field) => field in before) ? id : []));
      if (ids.length > 0) await this.update(referrer.table, await idsReferringTo(this.tables, referrer, ids), {});
    }
  }
}

function toRemoved(
  { table, id, row, trash, redirect = trash?.mergedInto }: Omit<Removed, 'rev'>,
  rev: number,
): Removed {
  return {
    table,
    id,
    rev,
    ...(row && { row, trash, refersTo: referentsOf(table, row).map((referent) => referent.id) }),
    ...(redirect && { redirect }),
    ...(trash?.listed && { listedAt: trash.at }),
  } as Removed;
}

/** Dexie's `anyOf` walks a cursor from key to key, which is several times slower than asking for each. */
export async function idsReferringTo(
  tables: Tables,
  { table, field }: { table: TableName; field: string },
  ids: string[],
): Promise<string[]> {
  return (await Promise.all(ids.map((id) => anyTable(tables, table).where(field).equals(id).primaryKeys()))).flat();
}

/** By each id, the row that it names now: the row itself, or the one that it was merged into. */
export async function currentIds(tables: Tables, table: TableName, ids: string[]): Promise<Map<string, string>> {
  const entries = await tables.removed.bulkGet(ids.map((id) => [table, id]));
  const current = new Map<string, string>();
  for (const [index, id] of ids.entries()) {
    const seen = new Set([id]);
    let [last, next] = [id, entries[index]?.redirect];
    for (; next && !seen.has(next); next = (await tables.removed.get([table, next]))?.redirect) {
      seen.add((last = next));
    }
    current.set(id, last);
  }
  return current;
}

/** By each id, the live row that it names now, if there is one. */
export async function liveReferents(tables: Tables, table: TableName, wanted: string[]): Promise<Map<string, AnyRow>> {
  const ids = [...new Set(wanted)];
  const rows = await anyTable(tables, table).bulkGet(ids);
  const live = new Map(rows.flatMap((row) => (row ? [[row.id, row]] : [])));
  const missing = ids.filter((id) => !live.has(id));
  if (missing.length === 0) return live;
  for (const [id, currentId] of await currentIds(tables, table, missing)) {
    const row = currentId !== id && (await anyTable(tables, table).get(currentId));
    if (row) live.set(id, row);
  }
  return live;
}
