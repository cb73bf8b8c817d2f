import type { TableName } from '@/lib/model/tables';
import { database, tableOf } from '@/lib/store/database';
import { digest } from '@/lib/text/digest';

export const IMPORT_LABEL = 'Import';

const PAGE_ROWS = 1000;

/** The id that a row takes in a session where its own is held. It is the same each time, so a repeat finds it. */
export const secondId = (id: string, sessionId: string): string => `${id.slice(0, 100)}_${digest(id, sessionId)}`;

/** Decides which imported rows keep their ids. */
export class FreeIds {
  private readonly reserved = new Set<string>();

  private constructor(private readonly undone: Set<string>) {}

  static async open(): Promise<FreeIds> {
    const steps = await database.history.where('stack').equals('redo').toArray();
    const edits = steps.filter(({ label }) => label === IMPORT_LABEL).flatMap((step) => step.edits);
    return new FreeIds(new Set(edits.map(({ table, id }) => `${table} ${id}`)));
  }

  /** For rows that an earlier file of the same import is about to add. */
  reserve(table: TableName, rows: { id: string }[]): void {
    for (const { id } of rows) this.reserved.add(`${table} ${id}`);
  }

  /** Of these rows, the ids that an undone import had used. */
  reused(table: string, rows: { id: string }[]): string[] {
    return rows.flatMap(({ id }) => (this.undone.has(`${table} ${id}`) ? id : []));
  }

  /** A row in the trash holds its id, unless all that put it there was undoing an import. */
  async held(table: TableName, ids: string[]): Promise<Set<string>> {
    const held = new Set<string>();
    for (let start = 0; start < ids.length; start += PAGE_ROWS) {
      const page = ids.slice(start, start + PAGE_ROWS);
      const live = await tableOf(database, table).bulkGet(page);
      const removed = await database.removed.bulkGet(page.map((id) => [table, id]));
      for (const [index, id] of page.entries()) {
        const key = `${table} ${id}`;
        if (live[index] || this.reserved.has(key) || (removed[index]?.row && !this.undone.has(key))) held.add(id);
      }
    }
    return held;
  }

  /** By each row's own id: that id where it is free, or else another. */
  async assign(table: TableName, rows: { id: string }[], sessionId: string): Promise<Map<string, string>> {
    const assigned = new Map(rows.map(({ id }) => [id, id]));
    for (let open = [...assigned]; open.length > 0; ) {
      const wanted = open.map(([, id]) => id);
      const held = await this.held(table, wanted);
      open = open.filter(([, id]) => held.has(id)).map(([own, id]) => [own, secondId(id, sessionId)]);
      for (const [own, id] of open) assigned.set(own, id);
    }
    return assigned;
  }
}
