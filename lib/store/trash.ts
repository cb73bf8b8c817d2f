import type { Change } from '@/lib/model/change';
import { referrersOf, type TableName } from '@/lib/model/tables';
import { Refusal } from '@/lib/text/refusal';
import { BATCH_ROWS, commitInBatches } from './batches';
import type { Changes } from './changes';
import type { Command } from './commit';
import { database, type Removed, tableOf } from './database';
import { forgetDerived } from './derived';
import { revive } from './revive';
import { forgetSearch } from './saved-search';

/** What the user deleted from these tables, the latest first. */
export function listTrash(tables: TableName[], limit: number): Promise<Change[]> {
  return database.removed
    .orderBy('listedAt')
    .reverse()
    .filter(({ table }) => tables.includes(table))
    .limit(limit)
    .toArray();
}

/** Brings a row back with all that went with it, and with its theme or session if those are in the trash too. */
export function restoreFromTrash(table: TableName, id: string): Command {
  return {
    label: 'Restore',
    async run(changes) {
      await revive(changes, [[table, id]]);
      if (!(await changes.tables[table].get(id)))
        throw new Refusal('What this belongs to is deleted too. Restore that first.');
    },
  };
}

async function isUsed({ tables }: Changes, sourceId: string): Promise<boolean> {
  for (const { table, field } of referrersOf('sources')) {
    if (await tableOf(tables, table).where(field).equals(sourceId).first()) return true;
  }
  return !!(await tables.removed.where('refersTo').equals(sourceId).first());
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
  await changes.putRemoved(entries.map(({ table, id }) => ({ table, id })));
  await eraseExcerpts(
    changes,
    entries.map(({ id }) => id),
  );
  // A source's title and links tell what was read, so they go with its last capture or passage.
  for (const id of new Set(
    entries.flatMap(
      ({ table, row }) =>
        ((table === 'captures' || table === 'filedSources' || table === 'claims') && row?.sourceId) || [],
    ),
  )) {
    if (!(await isUsed(changes, id))) await changes.putRemoved([{ table: 'sources', id }]);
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
}
