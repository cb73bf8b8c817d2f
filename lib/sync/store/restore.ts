import type { Change } from '@/lib/model/change';
import type { Position } from '@/lib/model/filing';
import { imageLength } from '@/lib/model/image';
import type { Source } from '@/lib/model/source';
import type { Rows, TableName } from '@/lib/model/tables';
import { BATCH_ROWS, commitInBatches } from '@/lib/store/batches';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { database, readClock, tableOf } from '@/lib/store/database';
import { withFreeNames } from '@/lib/store/free-names';
import { moveTo } from '@/lib/store/position';
import { requireActiveFiling } from '@/lib/store/queries/filing';
import { absentReferents, isWhole, revive } from '@/lib/store/revive';
import { restoreSources, type SourceAliases, withOwnSource } from './restore-sources';

export interface Restored {
  /** The captures that the library did not have. */
  captures: number;
  /** Rows that refer to something which neither side has. */
  skipped: number;
  /** The kept PDFs that it did not have. Only a backup holds any. */
  pdfs?: number;
  groupId?: string;
}

/** A row that the library has stays as it is. One that it has deleted, or never had, comes back. Gives how many could not. */
async function merge(changes: Changes, table: TableName, incoming: Change[], aliases: SourceAliases): Promise<number> {
  const live = await tableOf(changes.tables, table).bulkGet(incoming.map(({ id }) => id));
  const absent = incoming.filter((_, index) => !live[index]);
  const removed = await changes.tables.removed.bulkGet(absent.map(({ id }) => [table, id]));

  await changes.putRemoved(absent.filter(({ trash }, index) => trash && !removed[index]));
  const inOwnTrash = absent.filter(({ trash }, index) => !trash && removed[index]?.row);
  await revive(
    changes,
    inOwnTrash.map(({ id }) => [table, id]),
  );

  const rows = absent.flatMap(({ row, trash }, index): Rows[TableName][] =>
    row && !trash && !removed[index]?.row ? [row] : [],
  );
  const missing = await absentReferents(changes, table, rows);
  const whole = rows.filter((row) => isWhole(table, row, missing));
  if (table === 'sources') await restoreSources(changes, whole as Source[], aliases);
  else await changes.putAll<TableName>(table, await withFreeNames(changes, table, whole));
  return rows.length - whole.length;
}

/** Goes to where the user was in the restored library. An empty first session that nobody used makes way. */
async function resume(changes: Changes, position: Position, unusedSessionId: string | undefined): Promise<void> {
  const { sessionId } = position;
  if (!(await changes.tables.sessions.get(sessionId))) return;
  const { position: own } = await requireActiveFiling(changes.tables);
  const themeIdBySession = { ...position.themeIdBySession, ...own.themeIdBySession };
  const subtopicIdByTheme = { ...position.subtopicIdByTheme, ...own.subtopicIdByTheme };
  await changes.outsideUndo(() => changes.put('position', { ...own, themeIdBySession, subtopicIdByTheme }));
  await moveTo(changes, { sessionId });
  await changes.outsideUndo(() => changes.update('position', [own.id], { activeClaim: position.activeClaim }));
  if (!unusedSessionId || (await changes.tables.captures.where('sessionId').equals(unusedSessionId).first())) return;
  await changes.remove('sessions', [unusedSessionId], { listed: false });
}

/**
 * Merges another library into this one by id, from a backup or from the mirror, table after table.
 * It removes none of the user's work, can be repeated, and is one step of Undo.
 */
export async function restore(entries: AsyncIterable<Change>, onProgress: (rows: number) => void): Promise<Restored> {
  const tally: Restored = { captures: 0, skipped: 0 };
  const counting = (write: (changes: Changes) => Promise<void>): Command => ({
    async run(changes) {
      await write(changes);
      // Putting work back is not working on it, so each session keeps its own time.
      changes.touchedSessionIds.clear();
      tally.captures += changes.edits.filter(({ table, did }) => table === 'captures' && did === 'add').length;
    },
  });

  const { revision, seededAt } = await readClock(database);
  const knownSessionIds = await database.sessions.toCollection().primaryKeys();
  const aliases: SourceAliases = new Map();
  let position: Position | undefined;
  let batch: Change[] = [];
  let rows = 0;
  function* flush(): Generator<Command> {
    const table = batch[0]?.table;
    const incoming = batch.map((change) => withOwnSource(change, aliases));
    if (table) {
      yield counting(async (changes) => {
        tally.skipped += await merge(changes, table, incoming, aliases);
      });
    }
    batch = [];
    onProgress(rows);
  }

  async function* batches(): AsyncGenerator<Command> {
    for await (const change of entries) {
      rows += 1;
      if (change.table === 'position') position = change.row;
      if (change.table === 'position' || !change.row) continue;
      // An image is a batch by itself.
      const isFull = batch.length === BATCH_ROWS || imageLength(batch[0]?.row) > 0;
      if (isFull || batch[0]?.table !== change.table) yield* flush();
      batch.push(change);
    }
    yield* flush();

    if (position && !knownSessionIds.includes(position.sessionId)) {
      const found = position;
      yield counting((changes) => resume(changes, found, revision === seededAt ? knownSessionIds[0] : undefined));
    }
  }
  const { groupId } = await commitInBatches(batches(), { label: 'Restore library' });
  return { ...tally, groupId };
}
