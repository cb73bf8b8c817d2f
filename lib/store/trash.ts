import type { Change } from '@/lib/model/change';
import { FILING_TABLES, referentsOf, referrersOf, usersOf } from '@/lib/model/rules';
import type { Source } from '@/lib/model/source';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { Refusal } from '@/lib/text/refusal';
import { BATCH_ROWS, commitInBatches, inBatches } from './batches';
import type { Changes } from './changes';
import type { Command } from './commit';
import { database, type Removed, type Tables, tableOf } from './database';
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
          : 'This, or what it belongs to, is gone for good.',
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

/** Its copies go with it, since they hold the words that were quoted. */
async function eraseSource(changes: Changes, id: string): Promise<void> {
  const live = await changes.tables.copies.where({ sourceId: id }).primaryKeys();
  const trashed = await changes.tables.removed.where('refersTo').equals(id).primaryKeys();
  const copies = [...live, ...trashed.map(([, copy]) => copy)].map((copy) => ({ table: 'copies' as const, id: copy }));
  await changes.putRemoved([{ table: 'sources', id }, ...copies]);
}

/** A chat keeps what was sent, but not past the emptying of the trash. */
export async function eraseExcerpts(changes: Changes, ids: string[]): Promise<void> {
  const exchanges = await changes.tables.exchanges.where('excerptIds').anyOf(ids).distinct().toArray();
  for (const { id, excerpts } of exchanges) {
    const kept = excerpts.map((sent) => (ids.includes(sent.id ?? '') ? { ...sent, text: '', label: 'Deleted' } : sent));
    await changes.update('exchanges', [id], { excerpts: kept });
  }
}

async function erase(changes: Changes, entries: Removed[]): Promise<void> {
  await changes.putRemoved(entries.map(({ table, id, redirect }) => ({ table, id, redirect })));
  await eraseExcerpts(
    changes,
    entries.map(({ id }) => id),
  );
  // A source's title and links tell what was read, so they go with its last capture, unless the user made the record.
  const sourceIds = entries.flatMap(({ table, row }) =>
    referentsOf(table, row ?? {}).flatMap(({ table, tie, id }) => (table === 'sources' && tie === 'within' ? id : [])),
  );
  for (const id of new Set((await currentIds(changes.tables, 'sources', sourceIds)).values())) {
    const isCurated = (await changes.tables.sources.get(id))?.curated;
    if (!isCurated && !(await isUsed(changes, id))) await eraseSource(changes, id);
  }
}

/** Leaves only ids. History goes too, since its steps hold earlier text and lean on what is now gone. */
export async function emptyTrash(askedAt: string): Promise<void> {
  async function* batches(): AsyncGenerator<Command> {
    for (let isDone = false; !isDone; await forgetSearch()) {
      yield {
        async run(changes) {
          const entries = await changes.tables.removed
            .where('trash.at')
            .belowOrEqual(askedAt)
            .limit(BATCH_ROWS)
            .toArray();
          await changes.tables.history.clear();
          await erase(changes, entries);
          isDone = entries.length < BATCH_ROWS;
        },
      };
    }
  }
  await commitInBatches(batches());
  await forgetDerived();
  await freeUnnamedFiles();
}

/** For an entry of the trash, whose source may be there too. */
export async function titleOfSource(id: string): Promise<string> {
  const source =
    (await database.sources.get(id)) ?? ((await database.removed.get(['sources', id]))?.row as Source | undefined);
  return source?.csl.title ?? source?.citeKey ?? 'Untitled';
}
