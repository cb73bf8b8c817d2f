// Following a row's references to the rows that they name now, through any merges.
import { groupBy } from '@/lib/model/group-by';
import { type AnyRow, type Reference, referencesOf } from '@/lib/model/rules';
import type { TableName } from '@/lib/model/tables';
import { anyTable, type Tables } from './database';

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

/** The rows that referred to a merged row, as they are once they refer to the kept one. */
export async function follow(
  tables: Tables,
  table: TableName,
  { field, join }: Reference & { field: string },
  rows: AnyRow[],
  intoId: string,
): Promise<AnyRow[]> {
  const moved = rows.map((row) => ({ ...row, [field]: intoId }));
  if (!join) return moved;
  const ids = new Set(rows.map(({ id }) => id));
  const held = await anyTable(tables, table).where(field).equals(intoId).toArray();
  return join(
    moved,
    held.filter(({ id }) => !ids.has(id)),
  );
}

/** Gives each row the shared fields of what it refers to, following merges. A row is broken if that is missing. */
export async function attach(
  tables: Tables,
  table: TableName,
  rows: AnyRow[],
): Promise<{ whole: AnyRow[]; broken: AnyRow[] }> {
  const references = referencesOf(table);
  const lookups = references.map(({ table: target, field }) =>
    liveReferents(
      tables,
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
        const placed = referent.id === id ? group : await follow(tables, table, reference, group, referent.id);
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
