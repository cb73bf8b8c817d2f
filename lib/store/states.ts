// From what is stored to the state of a row, as the feed and the merge have it.
import type { Change } from '@/lib/model/change';
import type { AnyRow } from '@/lib/model/rules';
import type { TableName } from '@/lib/model/tables';
import { anyTable, type Clock, type Removed, type Stored, type Tables } from './database';

export function asChange(table: TableName, { rev, stamps, ...row }: Stored<AnyRow>): Change {
  return { table, id: row.id, row, ...(stamps && { stamps }) } as Change;
}

export function removedAsChange({ rev, refersTo, listedAt, redirect, ...change }: Removed): Change {
  return (redirect && !change.row ? { ...change, redirect } : change) as Change;
}

/** By id: live, in the trash or erased. An id that the library has never had is left out. */
export async function statesOf(tables: Tables, table: TableName, ids: string[]): Promise<Map<string, Change>> {
  const [rows, entries] = await Promise.all([
    anyTable(tables, table).bulkGet(ids),
    tables.removed.bulkGet(ids.map((id) => [table, id])),
  ]);
  const states = [
    ...entries.map((entry) => entry && removedAsChange(entry)),
    ...rows.map((row) => row && asChange(table, row)),
  ];
  return new Map(states.flatMap((state) => (state ? [[state.id, state]] : [])));
}

/** Below this many rows, asking for each is cheaper than listing all. */
export const FEW_ROWS = 1000;

/**
 * `statesOf` for a long run of batches. Asking for a row that is not there costs almost half as much as writing it, so
 * this lists the ids that the library has, follows the feed for new ones, and asks only for those.
 */
export class StateReader {
  private asked = 0;
  private readonly listed = new Map<TableName, { revision: number; ids: Set<string> }>();

  /** The clock is that of the transaction. */
  async read(tables: Tables, { revision }: Clock, table: TableName, ids: string[]): Promise<Map<string, Change>> {
    this.asked += ids.length;
    if (this.asked <= FEW_ROWS || (ids.length < 10 && !this.listed.has(table))) return statesOf(tables, table, ids);
    const known = this.listed.get(table) ?? { revision: 0, ids: new Set() };
    const [live, removed] = await Promise.all([
      anyTable(tables, table).where('rev').above(known.revision).primaryKeys(),
      tables.removed.where('rev').above(known.revision).primaryKeys(),
    ]);
    for (const id of live) known.ids.add(id);
    for (const [name, id] of removed) if (name === table) known.ids.add(id);
    this.listed.set(table, { ...known, revision });
    return statesOf(
      tables,
      table,
      ids.filter((id) => known.ids.has(id)),
    );
  }
}
