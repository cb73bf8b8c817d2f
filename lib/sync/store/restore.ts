import { type Change, liveRow } from '@/lib/model/change';
import type { Position } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import { newId } from '@/lib/model/ids';
import { conflictsIn } from '@/lib/model/merge/merge-states';
import { partsOfRow } from '@/lib/model/merge/parts';
import type { TableName } from '@/lib/model/tables';
import { commitInBatches } from '@/lib/store/batches';
import { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { database, readClock } from '@/lib/store/database';
import { moveTo } from '@/lib/store/position';
import { requireActiveFiling } from '@/lib/store/queries/filing';
import { StateReader } from '@/lib/store/states';
import { finishUpgrade } from '@/lib/store/upgrade';
import { isSameValue } from '@/lib/text/same';
import { makeWay } from './first-session';
import { type ArrivingRow, arrivalsOf, batchesOf, mergeIn } from './merge-in';
import { apartFromNamesakes } from './namesakes';
import { settleMerge, whileMerging } from './settle';

type Outcome = 'added' | 'changed' | 'returned' | 'trashed';

/** By table, how many rows a restore adds, changes, brings back and moves to the trash. */
export type RestorePreview = Record<Outcome, Partial<Record<TableName, number>>> & { conflicts: number };

export type Restored = RestorePreview & { groupId?: string };

const nothingYet = (): RestorePreview => ({ added: {}, changed: {}, returned: {}, trashed: {}, conflicts: 0 });

function outcomeOf({ before, after }: ArrivingRow): Outcome | undefined {
  const [old, row] = [liveRow(before), liveRow(after)];
  if (!row) return old && 'trashed';
  if (!old) return before ? 'returned' : 'added';
  const [was, is] = [old, row].map((each) =>
    Object.fromEntries(partsOfRow(after.table, { ...each, updatedAt: undefined })),
  );
  return isSameValue(was, is) ? undefined : 'changed';
}

function count(tally: RestorePreview, arrivals: ArrivingRow[]): void {
  for (const arrival of arrivals) {
    const [{ before, after }, outcome] = [arrival, outcomeOf(arrival)];
    if (outcome) tally[outcome][after.table] = (tally[outcome][after.table] ?? 0) + 1;
    tally.conflicts += Math.max(0, conflictsIn(after).length - (before ? conflictsIn(before).length : 0));
  }
}

/** A tombstone is passed over, since a restore erases nothing. */
async function* rowsOf(entries: AsyncIterable<Change>, onRow: (change: Change) => void): AsyncGenerator<Change> {
  for await (const change of entries) {
    onRow(change);
    if (change.row) yield change;
  }
}

/** What `restore` would do, row by row. It writes nothing. */
export async function previewRestore(
  entries: AsyncIterable<Change>,
  onProgress: (rows: number) => void,
): Promise<RestorePreview> {
  const tally = nothingYet();
  const [library, reader] = [new Changes(database, await readClock(database)), new StateReader()];
  let rows = 0;
  for await (const batch of apartFromNamesakes(batchesOf(rowsOf(entries, () => (rows += 1))), { isPreview: true })) {
    if (!Array.isArray(batch)) continue;
    for (const [table, incoming] of groupBy(batch, (change) => change.table)) {
      count(tally, await arrivalsOf(library, reader, table, incoming, { isChosen: true }));
    }
    onProgress(rows);
  }
  return tally;
}

/** Goes to where the user was in the restored library. */
function resume(position: Position | undefined): Command {
  return {
    async run(changes) {
      changes.isMerging = true;
      if (!position || !(await changes.tables.sessions.get(position.sessionId))) return makeWay(changes);
      const { sessionId, activeClaim } = position;
      const { position: own } = await requireActiveFiling(changes.tables);
      const themeIdBySession = { ...position.themeIdBySession, ...own.themeIdBySession };
      const subtopicIdByTheme = { ...position.subtopicIdByTheme, ...own.subtopicIdByTheme };
      await changes.outsideUndo(() => changes.put('position', { ...own, themeIdBySession, subtopicIdByTheme }));
      await makeWay(changes, sessionId);
      await moveTo(changes, { sessionId });
      await changes.outsideUndo(() => changes.update('position', [own.id], { activeClaim }));
    },
  };
}

/** Merges another library into this one, from a backup or from the mirror. It can be repeated, and is one step of Undo. */
export async function restore(entries: AsyncIterable<Change>, onProgress: (rows: number) => void): Promise<Restored> {
  // Until then an image of the library's may hold its pixels, and so would differ from the same one in the copy.
  await finishUpgrade();
  const tally = nothingYet();
  const knownSessionIds = await database.sessions.toCollection().primaryKeys();
  let position: Position | undefined;
  let rows = 0;
  const incoming = rowsOf(entries, (change) => {
    rows += 1;
    if (change.table === 'position') position = change.row;
  });

  async function* commands(): AsyncGenerator<Command> {
    for await (const command of mergeIn(incoming, { isChosen: true, onArrivals: (found) => count(tally, found) })) {
      yield command;
      onProgress(rows);
    }
    yield* settleMerge();
    if (!knownSessionIds.includes(position?.sessionId ?? '')) yield resume(position);
  }
  const step = { label: 'Restore library', groupId: newId('step') };
  const { groupId } = await whileMerging(() =>
    commitInBatches(commands(), step).catch(async (error: unknown) => {
      await commitInBatches(settleMerge(), step);
      throw error;
    }),
  );
  return { ...tally, groupId };
}
