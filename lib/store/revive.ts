// Bringing rows back from the trash. A row comes back after what it is within, and what went with it follows.
import type { Change } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { referentsOf } from '@/lib/model/rules';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import type { Changes } from './changes';
import type { Removed, Tables } from './database';
import { currentIds } from './references';

export type RowKey = [TableName, string];

export const keyText = ([table, id]: RowKey): string => `${table} ${id}`;

const READS_AT_ONCE = 100;

/** Thousands of reads at once would queue up ahead of a key press. */
async function readInTurns<Key, Found>(keys: Key[], read: (keys: Key[]) => Promise<Found[]>): Promise<Found[]> {
  const found: Found[][] = [];
  for (let start = 0; start < keys.length; start += READS_AT_ONCE)
    found.push(await read(keys.slice(start, start + READS_AT_ONCE)));
  return found.flat();
}

async function entriesAt(tables: Tables, keys: RowKey[]): Promise<Removed[]> {
  return (await readInTurns(keys, (some) => tables.removed.bulkGet(some))).filter(
    (entry): entry is Removed => entry?.row !== undefined,
  );
}

/** The entries of the trash that these rows are within, and so on upwards. A source is never listed, so it counts too. */
export async function containersOf(tables: Tables, entries: Pick<Removed, 'table' | 'row'>[]): Promise<Removed[]> {
  const referents = entries.flatMap(({ table, row }) => referentsOf(table, row ?? {}));
  const within = referents.filter(({ tie, table }) => tie === 'within' || table === 'sources');
  const keys: RowKey[] = [];
  for (const [table, found] of groupBy(within, (referent) => referent.table)) {
    const ids = await currentIds(tables, table, [...new Set(found.map(({ id }) => id))]);
    for (const id of new Set(ids.values())) keys.push([table, id]);
  }
  const containers = await entriesAt(tables, keys);
  return containers.length === 0 ? [] : [...(await containersOf(tables, containers)), ...containers];
}

/** Puts back these rows and what they are within, and gives the keys. A row stays if what it is about is still gone. */
export async function revive(changes: Changes, keys: RowKey[]): Promise<RowKey[]> {
  const wanted = await entriesAt(changes.tables, keys);
  const byTable = groupBy([...(await containersOf(changes.tables, wanted)), ...wanted], ({ table }) => table);
  const revived: RowKey[] = [];
  for (const table of TABLE_NAMES.filter((name) => byTable.has(name))) {
    const rows = byTable.get(table)?.flatMap(({ row }) => row ?? []) ?? [];
    const broken = new Set((await changes.putWhole(table, rows)).map(({ id }) => id));
    for (const id of new Set(rows.map((row) => row.id))) if (!broken.has(id)) revived.push([table, id]);
  }
  return revived;
}

/**
 * What went to the trash with these rows and should follow them back, each table after those that it refers to.
 * A row follows once all that it is within is back. Only a source, which nobody deletes, is fetched along.
 */
export async function followersOf(
  tables: Tables,
  roots: RowKey[],
  isExcepted: (key: RowKey) => boolean = () => false,
): Promise<RowKey[]> {
  const found = new Map(roots.map((key) => [keyText(key), key]));
  const followers: RowKey[] = [];
  for (let level = roots; level.length > 0; ) {
    const referring = await readInTurns(level, (some) =>
      Promise.all(some.map(([, id]) => tables.removed.where('refersTo').equals(id).primaryKeys())),
    );
    const keys = new Map(referring.flat().map((key) => [keyText(key), key]));
    const fresh = [...keys.values()].filter((key) => !found.has(keyText(key)) && !isExcepted(key));
    const waiting = (await entriesAt(tables, fresh)).filter(({ trash }) => !trash?.listed && !trash?.mergedInto);
    const containers = await containersOf(tables, waiting);
    const gone = new Set(
      containers.filter(({ table, id }) => table !== 'sources' && !found.has(keyText([table, id]))).map(({ id }) => id),
    );
    const ready = waiting.filter(({ table, row }) => !referentsOf(table, row ?? {}).some(({ id }) => gone.has(id)));
    const sources = (await containersOf(tables, ready)).filter(({ table }) => table === 'sources');
    level = [...sources, ...ready]
      .map(({ table, id }): RowKey => [table, id])
      .filter((key) => !found.has(keyText(key)));
    for (const key of level) {
      found.set(keyText(key), key);
      followers.push(key);
    }
  }
  return followers.sort(([a], [b]) => TABLE_NAMES.indexOf(a) - TABLE_NAMES.indexOf(b));
}

/** An entry of the trash that is not listed comes back with another. Where no such other is there, it is listed itself. */
export async function keptInSight<Entry extends Change>(tables: Tables, entries: Entry[]): Promise<Entry[]> {
  const awaitedBy = ({ table, row }: Change): RowKey[] =>
    referentsOf(table, row ?? {}).flatMap(({ table, id }): RowKey[] => (table === 'sources' ? [] : [[table, id]]));
  const gone = new Set((await entriesAt(tables, entries.flatMap(awaitedBy))).map(({ id }) => id));
  return entries.map((entry) => {
    const [{ trash }, awaited] = [entry, awaitedBy(entry)];
    const isHidden = trash && !trash.listed && !trash.mergedInto && awaited.length > 0;
    return isHidden && !awaited.some(([, id]) => gone.has(id))
      ? { ...entry, trash: { ...trash, listed: true } }
      : entry;
  });
}

async function listHidden(changes: Changes, entries: Removed[]): Promise<void> {
  if (entries.length === 0) return;
  const inSight = await keptInSight(changes.tables, entries);
  await changes.putRemoved(inSight.filter((entry, index) => entry !== entries[index]));
}

/** For a row that is live while what was to come back with it is not. */
export async function listContents(changes: Changes, id: string): Promise<void> {
  await listHidden(changes, await changes.tables.removed.where('refersTo').equals(id).toArray());
}

/** Whatever a whole commit has taken to the trash or left there, the user can find. */
export async function listStranded(changes: Changes): Promise<void> {
  const { edits, tables } = changes;
  const returned = edits.filter((edit) => edit.did === 'add' && edit.wasListed !== undefined);
  const left = await Promise.all(returned.map(({ id }) => tables.removed.where('refersTo').equals(id).primaryKeys()));
  const taken = edits.flatMap(({ did, table, id }): RowKey[] => (did === 'remove' ? [[table, id]] : []));
  await listHidden(changes, await entriesAt(tables, [...taken, ...left.flat()]));
}
