import { describeProblem } from '@/lib/model/fields';
import { ROW_SCHEMAS, type Rows, referentsOf, referrersOf, type TableName } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { Refusal } from '@/lib/text/refusal';
import { type Clock, type Edit, type Removed, type Stored, type Tables, tableOf } from './database';

const GONE = 'That has been deleted meanwhile. Look for it in the trash.';

/** The earlier values of the fields that differ. */
function overwrittenFields(before: object, after: object): Record<string, unknown> {
  const [old, next] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
  const fields = Object.keys({ ...old, ...next }).filter(
    (field) =>
      field !== 'rev' && old[field] !== next[field] && JSON.stringify(old[field]) !== JSON.stringify(next[field]),
  );
  return Object.fromEntries(fields.map((field) => [field, old[field]]));
}

function validate<T extends TableName>(table: T, row: Rows[T]): Rows[T] {
  const { data, error } = ROW_SCHEMAS[table].safeParse(row);
  if (error) throw new Refusal(describeProblem(error));
  return data as Rows[T];
}

/** How a command writes. It validates each row, keeps references whole, counts revisions and notes how to undo. */
export class Changes {
  readonly edits: Edit[] = [];
  readonly touchedSessionIds = new Set<string>();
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
    const valid = rows.map((row) => validate(table, row));
    // Each wait is a trip to the browser's storage process, so the reads go together.
    const [earlier, entries] = await Promise.all([
      tableOf(this.tables, table).bulkGet(valid.map(({ id }) => id)),
      this.tables.removed.bulkGet(valid.map(({ id }) => [table, id])),
      this.checkReferences(table, valid),
    ]);
    const removed = entries.filter((entry) => entry !== undefined);
    const wasListed = new Map(removed.map(({ id, trash }) => [id, trash?.listed]));

    const changed = valid.filter((row, index) => {
      const old = earlier[index];
      const before = old && overwrittenFields(old, row);
      if (before && Object.keys(before).length === 0) return false;
      const { id } = row;
      this.note(
        before ? { table, id, did: 'update', before } : { table, id, did: 'add', wasListed: wasListed.get(id) },
        row,
      );
      return true;
    });
    if (removed.length > 0) await this.tables.removed.bulkDelete(removed.map(({ id }) => [table, id]));
    await tableOf(this.tables, table).bulkPut(changed.map((row) => ({ ...row, rev: this.tick(table) })));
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
  async remove(table: TableName, ids: string[], { listed } = { listed: true }): Promise<void> {
    const rows = (await tableOf(this.tables, table).bulkGet([...new Set(ids)])).filter((row) => row !== undefined);
    if (rows.length === 0) return;
    const liveIds = rows.map(({ id }) => id);
    for (const referrer of referrersOf(table)) {
      const found = await tableOf(this.tables, referrer.table).where(referrer.field).anyOf(liveIds).primaryKeys();
      await this.remove(referrer.table, found, { listed: false });
    }
    const trash = { at: now(), listed };
    for (const row of rows) this.note({ table, id: row.id, did: 'remove' }, row);
    await this.putRemoved(rows.map(({ rev, ...row }) => ({ table, id: row.id, row, trash }) as Omit<Removed, 'rev'>));
  }

  /** Writes entries of the trash, or tombstones, in place of whatever holds their ids. It cannot be undone. */
  async putRemoved(entries: Omit<Removed, 'rev'>[]): Promise<void> {
    for (const table of new Set(entries.map((entry) => entry.table))) {
      await this.tables[table].bulkDelete(entries.filter((entry) => entry.table === table).map(({ id }) => id));
    }
    const stored = entries.map(({ table, id, row, trash }) => ({
      table,
      id,
      rev: this.tick('removed'),
      ...(row && { row, trash, refersTo: referentsOf(table, row).map((referent) => referent.id) }),
      ...(trash?.listed && { listedAt: trash.at }),
    }));
    await this.tables.removed.bulkPut(stored as Removed[]);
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

  private note(edit: Edit, row: Partial<Stored<object>> & { id: string; sessionId?: string }): void {
    if (this.recording) this.edits.push(edit);
    if (row.sessionId && edit.table !== 'position') this.touchedSessionIds.add(row.sessionId);
  }

  private tick(table: TableName | 'removed'): number {
    this.clock.revision += 1;
    this.clock.byTable[table] = this.clock.revision;
    return this.clock.revision;
  }

  private async checkReferences(table: TableName, rows: object[]): Promise<void> {
    const referents = rows.flatMap((row) => referentsOf(table, row));
    const lookups = [...new Set(referents.map((referent) => referent.table))].map((target) => {
      const ids = new Set(referents.filter((referent) => referent.table === target).map(({ id }) => id));
      return tableOf(this.tables, target).bulkGet([...ids]);
    });
    if ((await Promise.all(lookups)).flat().includes(undefined)) throw new Refusal(GONE);
  }
}
