import { type Rows, referentsOf, TABLE_NAMES, type TableName } from '@/lib/model/tables';
import type { Changes } from './changes';
import { type Removed, tableOf } from './database';
import { withFreeNames } from './free-names';

type RowKey = [TableName, string];

/** Of the rows that these refer to, the ones that are not live, as "table/id". */
export async function absentReferents(changes: Changes, table: TableName, rows: object[]): Promise<Set<string>> {
  const referents = new Map(
    rows.flatMap((row) => referentsOf(table, row)).map((referent) => [`${referent.table}/${referent.id}`, referent]),
  );
  const found = await Promise.all(
    [...referents.values()].map(({ table, id }) => tableOf(changes.tables, table).get(id)),
  );
  return new Set([...referents.keys()].filter((_, index) => !found[index]));
}

export function isWhole(table: TableName, row: object, absent: Set<string>): boolean {
  return referentsOf(table, row).every((referent) => !absent.has(`${referent.table}/${referent.id}`));
}

/** A source that nothing used can be deleted while its captures are in the trash. It must not hold them there. */
async function reviveSourcesOf(changes: Changes, table: TableName, rows: object[]): Promise<void> {
  const needed = rows
    .flatMap((row) => referentsOf(table, row))
    .filter(({ table, tie }) => table === 'sources' && tie === 'within');
  const ids = new Set(needed.map(({ id }) => id));
  const entries = await changes.tables.removed.bulkGet([...ids].map((id) => ['sources', id]));
  await changes.putAll(
    'sources',
    entries.flatMap((entry) => (entry?.table === 'sources' && entry.row) || []),
  );
}

/** Puts back the entries that have everything they refer to, and then all that went to the trash with them. */
async function putBack(changes: Changes, entries: Removed[]): Promise<void> {
  const revivedIds: string[] = [];
  for (const table of TABLE_NAMES) {
    const rows = entries.flatMap((entry): Rows[TableName][] => (entry.table === table && entry.row ? [entry.row] : []));
    if (rows.length === 0) continue;
    await reviveSourcesOf(changes, table, rows);
    const absent = await absentReferents(changes, table, rows);
    const whole = [...new Map(rows.filter((row) => isWhole(table, row, absent)).map((row) => [row.id, row])).values()];
    await changes.putAll(table, await withFreeNames(changes, table, whole));
    for (const { id } of whole) revivedIds.push(id);
  }
  if (revivedIds.length === 0) return;
  const referring = await changes.tables.removed.where('refersTo').anyOf(revivedIds).toArray();
  await putBack(
    changes,
    referring.filter(({ trash }) => !trash?.listed),
  );
}

/** Brings rows back from the trash, after whatever they are within. */
export async function revive(changes: Changes, keys: RowKey[]): Promise<void> {
  const read = async (): Promise<Removed[]> =>
    (await changes.tables.removed.bulkGet(keys)).filter((entry): entry is Removed => entry?.row !== undefined);

  const containers = (await read())
    .flatMap(({ table, row }) => referentsOf(table, row ?? {}))
    .filter(({ tie }) => tie === 'within')
    .map(({ table, id }): [string, RowKey] => [`${table}/${id}`, [table, id]]);
  if (containers.length > 0) await revive(changes, [...new Map(containers).values()]);
  await putBack(changes, await read());
}
