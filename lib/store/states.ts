// From what is stored to the state of a row, as the feed and the merge have it.
import type { Change } from '@/lib/model/change';
import type { AnyRow } from '@/lib/model/rules';
import type { TableName } from '@/lib/model/tables';
import { anyTable, type Removed, type Stored, type Tables } from './database';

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
