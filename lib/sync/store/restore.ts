import { withMatch } from '@/lib/exchange/store/plan-sources';
import { type Change, isDamaged, withOwnId } from '@/lib/model/change';
import type { Position } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import { newId } from '@/lib/model/ids';
import { imageLength } from '@/lib/model/image';
import { FILING_TABLES, rulesOf } from '@/lib/model/rules';
import type { Source } from '@/lib/model/source';
import { hasLostWords, withValidFields } from '@/lib/model/stand-ins';
import type { Rows, TableName } from '@/lib/model/tables';
import { SourceIndex } from '@/lib/sources/source-index';
import { BATCH_ROWS, commitInBatches } from '@/lib/store/batches';
import { type Changes } from '@/lib/store/changes';
import { liveReferents } from '@/lib/store/references';
import type { Command } from '@/lib/store/commit';
import { database, readClock, tableOf } from '@/lib/store/database';
import { moveTo } from '@/lib/store/position';
import { requireActiveFiling } from '@/lib/store/queries/filing';
import { followersOf, keptInSight, type RowKey } from '@/lib/store/revive';
import { revivingInBatches } from '@/lib/store/trash';

export interface Restored {
  /** The captures that the library did not have. */
  captures: number;
  /** Rows that refer to something which neither side has. */
  skipped: number;
  /** The kept PDFs that it did not have. Only a backup holds any. */
  pdfs?: number;
  damagedPdfs?: number;
  groupId?: string;
}

/** Whether one record can stand for both, with no correction of the user's lost. */
function canStandFor(own: Source, source: Source): boolean {
  const index = new SourceIndex();
  index.add(own);
  const disagree = (field: string): boolean =>
    !!own.corrected?.includes(field) && JSON.stringify(own.csl[field]) !== JSON.stringify(source.csl[field]);
  return !!index.find(source) && !source.corrected?.some(disagree);
}

/** Two records of one work under one cite key become one. Under two keys both stay, since a draft may cite either. */
async function restoreSources(changes: Changes, sources: Source[]): Promise<void> {
  const holders = await Promise.all(sources.map(({ citeKey }) => changes.tables.sources.where({ citeKey }).first()));
  await changes.putAll('sources', sources);
  for (const [index, source] of sources.entries()) {
    const own = holders[index];
    if (!own || own.id === source.id || !canStandFor(own, source)) continue;
    await changes.put('sources', withMatch(await changes.require('sources', own.id), { id: own.id, account: source }));
    await changes.merge('sources', source.id, own.id);
  }
}

/** The state in the library's trash is the later one, unless it has lost its words or only shares the other's id. */
function betterOf(table: TableName, trashed: Rows[TableName] | undefined, row: Rows[TableName]): Rows[TableName] {
  const own = trashed && !rulesOf(table).idOf && withValidFields(table, trashed);
  return own && !hasLostWords(row, own) ? (own as Rows[TableName]) : row;
}

/** A row that the library has stays as it is, unless it is damaged. One that it has deleted, or never had, comes back. Gives how many could not. */
async function merge(changes: Changes, table: TableName, incoming: Change[]): Promise<number> {
  const live = await tableOf(changes.tables, table).bulkGet(incoming.map(({ id }) => id));
  const absent = incoming.filter(
    ({ id, trash }, index) => !live[index] || (!trash && isDamaged({ table, id, row: live[index] } as Change)),
  );
  const removed = await changes.tables.removed.bulkGet(absent.map(({ id }) => [table, id]));
  const trashed = absent.filter(({ trash }, index) => trash && !removed[index]);
  await changes.putRemoved(await keptInSight(changes.tables, trashed));

  // A row that the library has merged into another is that other now, for as long as that is there.
  const merged = await liveReferents(
    changes.tables,
    table,
    removed.flatMap((entry) => (entry?.redirect ? entry.id : [])),
  );
  const rows = absent.flatMap(({ id, row, trash }, index): Rows[TableName][] =>
    row && !trash && !merged.has(id) ? [betterOf(table, removed[index]?.row, row)] : [],
  );
  if (table !== 'sources') return (await changes.putWhole<TableName>(table, rows)).length;
  await restoreSources(changes, rows as Source[]);
  return 0;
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
  const returned: RowKey[] = [];
  const counting = (write: (changes: Changes) => Promise<void>): Command => ({
    async run(changes) {
      await write(changes);
      // Putting work back is not working on it, so each session keeps its own time.
      changes.touchedSessionIds.clear();
      for (const edit of changes.edits)
        if (edit.did === 'add' && edit.wasListed !== undefined) returned.push([edit.table, edit.id]);
      tally.captures += changes.edits.filter(({ table, did }) => table === 'captures' && did === 'add').length;
    },
  });

  // What went to the trash with a row comes back with it, also if the backup lacks it or the restore stops halfway.
  const following = async (): Promise<Command[]> =>
    revivingInBatches(await followersOf(database, returned.splice(0))).map(({ run }) => counting(run));

  const { revision, seededAt } = await readClock(database);
  const knownSessionIds = await database.sessions.toCollection().primaryKeys();
  let position: Position | undefined;
  let batch: Change[] = [];
  let rows = 0;
  function* flush(): Generator<Command> {
    const byTable = groupBy(batch, ({ table }) => table);
    yield counting(async (changes) => {
      for (const [table, incoming] of byTable) tally.skipped += await merge(changes, table, incoming);
    });
    batch = [];
    onProgress(rows);
  }

  async function* batches(): AsyncGenerator<Command> {
    for await (const change of entries) {
      rows += 1;
      if (change.table === 'position') position = change.row;
      if (change.table === 'position' || !change.row) continue;
      // An image is a batch by itself.
      const isFull = batch.length >= BATCH_ROWS || imageLength(batch[0]?.row) > 0;
      const isNext = isFull || batch[0]?.table !== change.table;
      // Sessions, themes and subtopics need each other, and so come in one commit.
      if (batch.length > 0 && isNext && !FILING_TABLES.includes(change.table)) yield* flush();
      batch.push(withOwnId(change));
    }
    yield* flush();
    yield* await following();

    if (position && !knownSessionIds.includes(position.sessionId)) {
      const found = position;
      yield counting((changes) => resume(changes, found, revision === seededAt ? knownSessionIds[0] : undefined));
    }
  }
  const step = { label: 'Restore library', groupId: newId('step') };
  const { groupId } = await commitInBatches(batches(), step).catch(async (error: unknown) => {
    await commitInBatches(await following(), step);
    throw error;
  });
  return { ...tally, groupId };
}
