import type { Table } from 'dexie';
import type { Change } from '@/lib/model/change';
import { Erasure, TRACED_TABLES } from '@/lib/model/erasure';
import { FILING_TABLES, referentsOf, referrersOf, usersOf } from '@/lib/model/rules';
import type { Source } from '@/lib/model/source';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { Refusal } from '@/lib/text/refusal';
import { BATCH_ROWS, commitInBatches, inBatches } from './batches';
import type { Changes } from './changes';
import type { Command } from './commit';
import { database, type Removed, snapshot, type Tables, tableOf } from './database';
import { forgetDerived } from './derived';
import { freeUnnamedFiles } from './kept-files';
import { currentIds, idsReferringTo } from './references';
import { containersOf, followersOf, type RowKey, revive } from './revive';
import { forgetSearch } from './saved-search';
import { holdsUndoneWords } from './undone-words';

/** What the user deleted from these tables, and the words that Undo took, the latest first. */
export function listTrash(tables: TableName[], limit: number): Promise<Change[]> {
  return database.removed
    .orderBy('listedAt')
    .reverse()
    .filter(({ table, id }) => tables.includes(table) || holdsUndoneWords(id))
    .limit(limit)
    .toArray();
}

/** Sessions, themes and subtopics need each other, and so come in one commit. */
export function revivingInBatches(keys: RowKey[]): Command[] {
  const isFiling = ([table]: RowKey): boolean => FILING_TABLES.includes(table);
  const reviving = (batch: RowKey[]): Command => ({ run: async (changes) => void (await revive(changes, batch)) });
  return [
    reviving(keys.filter(isFiling)),
    ...inBatches(
      keys.filter((key) => !isFiling(key)),
      reviving,
    ),
  ];
}

/** Where the captures of an emptied theme or subtopic are now. The place that got them may have been emptied in turn. */
export async function whereCapturesWent({
  table,
  trash,
}: Change): Promise<{ name: string; isDeleted: boolean } | undefined> {
  if (table !== 'themes' && table !== 'subtopics') return undefined;
  const seen = new Set<string>();
  for (let id = trash?.emptiedInto; id && !seen.has(id); ) {
    seen.add(id);
    const live = await database[table].get(id);
    if (live) return { name: live.name, isDeleted: false };
    const entry = (await database.removed.get([table, id])) as Change<typeof table> | undefined;
    id = entry?.trash?.emptiedInto ?? entry?.trash?.mergedInto;
    if (!id && entry?.row) return { name: entry.row.name, isDeleted: true };
  }
  return undefined;
}

/** A row of the trash, what it is within, and all that went with it. */
async function returningWith(tables: Tables, key: RowKey): Promise<RowKey[]> {
  const entry = await tables.removed.get(key);
  const containers = await containersOf(tables, entry ? [entry] : []);
  const roots = [...containers.map(({ table, id }): RowKey => [table, id]), key];
  return [...roots, ...(await followersOf(tables, roots))];
}

/** Brings a row back with all that went with it, and with its theme or session if those are in the trash too. */
export function restoreFromTrash(table: TableName, id: string): Command {
  return {
    label: 'Restore',
    async bulk(tables) {
      const keys = await returningWith(tables, [table, id]);
      return keys.length > BATCH_ROWS ? revivingInBatches(keys) : [];
    },
    async run(changes) {
      await revive(changes, await returningWith(changes.tables, [table, id]));
      if (await changes.tables[table].get(id)) return;
      const left = await changes.tables.removed.get([table, id]);
      const keys = referentsOf(table, left?.row ?? {}).map((referent): RowKey => [referent.table, referent.id]);
      const isInTrash = (await changes.tables.removed.bulkGet(keys)).some((entry) => entry?.row);
      throw new Refusal(
        isInTrash
          ? 'What this belongs to is deleted too. Restore that first.'
          : left?.row
            ? 'What this belongs to is gone for good. Copy its words if you need them.'
            : 'This is gone for good.',
      );
    },
  };
}

/** Rows of these tables hold thousands of others. Any other row takes its few along in its own commit. */
const LARGE_CONTAINERS: TableName[] = [...FILING_TABLES, 'filedSources'];

/**
 * The bulk of deleting rows: what goes to the trash with them, captures first and then the last referrers. Themes and
 * subtopics are left to the final commit, since a session must have them for as long as it is there.
 */
export async function deletingContents(tables: Tables, table: TableName, ids: string[]): Promise<Command[]> {
  const going = new Map([[table, new Set(ids)]]);
  for (const parent of LARGE_CONTAINERS) {
    for (const referrer of going.has(parent) ? referrersOf(parent) : []) {
      const found = await idsReferringTo(tables, referrer, [...(going.get(parent) ?? [])]);
      going.set(referrer.table, new Set([...(going.get(referrer.table) ?? []), ...found]));
    }
  }
  const order = new Set<TableName>(['captures', ...TABLE_NAMES.toReversed()]);
  const contents = [...order].filter((name) => name !== table && !FILING_TABLES.includes(name));
  if (contents.reduce((rows, name) => rows + (going.get(name)?.size ?? 0), 0) <= BATCH_ROWS) return [];
  return contents.flatMap((name) =>
    inBatches([...(going.get(name) ?? [])], (batch) => ({
      run: (changes) => changes.remove(name, batch, { listed: false }),
    })),
  );
}

async function isUsed({ tables }: Changes, sourceId: string): Promise<boolean> {
  for (const { table, field } of usersOf('sources')) {
    if (await tableOf(tables, table).where(field).equals(sourceId).first()) return true;
  }
  return (await tables.removed.where('refersTo').equals(sourceId).primaryKeys()).some(([table]) => table !== 'copies');
}

/** Its copies and their texts go with it, since they hold the words that were quoted. */
async function eraseSource(changes: Changes, id: string): Promise<void> {
  const { tables } = changes;
  const referringTo = async (table: 'copies' | 'texts', field: string, ids: string[]): Promise<Change[]> => {
    const live = await tableOf(tables, table).where(field).anyOf(ids).primaryKeys();
    const trashed = await tables.removed.where('refersTo').anyOf(ids).primaryKeys();
    return [...live, ...trashed.map(([, id]) => id)].map((id) => ({ table, id }));
  };
  const copies = await referringTo('copies', 'sourceId', [id]);
  const texts = await referringTo(
    'texts',
    'copyId',
    copies.map((copy) => copy.id),
  );
  await changes.putRemoved([{ table: 'sources', id }, ...copies, ...texts]);
  if (texts.length > 0) await eraseTraces(changes, texts);
}

/**
 * Takes the words of erased rows out of the rows that repeat them: a neighbour's context, a chat's excerpts and the
 * comment on a card. Call it in the commit that writes their tombstones, with each row as it last was.
 */
export async function eraseTraces(changes: Changes, erased: Change[]): Promise<void> {
  const { captures, boardNodes, exchanges, removed } = changes.tables;
  const erasure = new Erasure(erased);
  const { sourceIds, pageKeys, themeIds } = erasure.near;
  const ids = [...erasure.ids];
  const having = async <Row>(table: Table<Row, string>, field: string, values: Iterable<string>): Promise<Row[]> =>
    (await Promise.all([...values].map((value) => table.where(field).equals(value).toArray()))).flat();
  const live = {
    captures: [...(await having(captures, 'sourceId', sourceIds)), ...(await having(captures, 'pageKey', pageKeys))],
    boardNodes: (await boardNodes.bulkGet(ids)).filter((node) => node !== undefined),
    exchanges: [...(await having(exchanges, 'excerptIds', ids)), ...(await having(exchanges, 'themeId', themeIds))],
  };
  for (const table of TRACED_TABLES) {
    const cleaned = live[table].flatMap((row) => erasure.clean<TableName>(table, row) ?? []);
    await changes.outsideUndo(() => changes.putWhole<TableName>(table, cleaned));
  }

  // What is still in the trash may be restored.
  const trashed = [
    ...(await removed
      .where('refersTo')
      .anyOf([...sourceIds, ...themeIds])
      .distinct()
      .toArray()),
    ...(await removed.bulkGet(ids.map((id) => ['boardNodes', id]))),
  ];
  await changes.putRemoved(
    trashed.flatMap((entry) => {
      const row = entry?.row && erasure.clean(entry.table, entry.row);
      return row ? ({ ...entry, row } as Removed) : [];
    }),
  );
}

/** Call it after the commits that erased rows. History goes, since its steps hold earlier text and lean on what is gone. */
export async function forgetErased(): Promise<void> {
  await database.history.clear();
  await forgetSearch();
  await forgetDerived();
  await freeUnnamedFiles();
}

async function erase(changes: Changes, entries: Removed[]): Promise<void> {
  await changes.putRemoved(entries.map(({ table, id, redirect }) => ({ table, id, redirect })));
  await eraseTraces(changes, entries);
  // A source's title and links tell what was read, so they go with its last capture, unless the user made the record.
  const sourceIds = entries.flatMap(({ table, row }) =>
    referentsOf(table, row ?? {}).flatMap(({ table, tie, id }) => (table === 'sources' && tie === 'within' ? id : [])),
  );
  for (const id of new Set((await currentIds(changes.tables, 'sources', sourceIds)).values())) {
    const isCurated = (await changes.tables.sources.get(id))?.curated;
    if (!isCurated && !(await isUsed(changes, id))) await eraseSource(changes, id);
  }
}

/** Leaves only the ids of what was in the trash at that revision. A clock that is set back could not say what was. */
export async function emptyTrash(askedAtRevision: number): Promise<void> {
  const [trashed, later] = await snapshot(({ removed }) =>
    Promise.all([removed.orderBy('trash.at').primaryKeys(), removed.where('rev').above(askedAtRevision).primaryKeys()]),
  );
  const spared = new Set(later.map(String));
  const commands = inBatches(
    trashed.filter((key) => !spared.has(String(key))),
    (keys) => ({
      async run(changes) {
        // The page may be closed before the last batch, and no step may lean on what is gone by then.
        await changes.tables.history.clear();
        const entries = await changes.tables.removed.bulkGet(keys);
        await erase(
          changes,
          entries.filter((entry): entry is Removed => !!entry?.row),
        );
      },
    }),
  );
  async function* batches(): AsyncGenerator<Command> {
    for (const command of commands) {
      yield command;
      await forgetSearch();
    }
  }
  await commitInBatches(batches());
  await forgetErased();
}

/** For an entry of the trash, whose source may be there too. */
export async function titleOfSource(id: string): Promise<string> {
  const source =
    (await database.sources.get(id)) ?? ((await database.removed.get(['sources', id]))?.row as Source | undefined);
  return source?.csl.title ?? source?.citeKey ?? 'Untitled';
}
