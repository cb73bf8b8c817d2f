import { type Author, inNextEra, stampEdit, withBlendsKept } from '@/lib/model/merge/stamp-edit';
import { fileNamedBy, takeOutPixels } from '@/lib/model/named-files';
import { type AnyRow, FILING_TABLES, rulesOf } from '@/lib/model/rules';
import { hasSeen } from '@/lib/model/stamps';
import { BATCH_ROWS, slicesOf } from '@/lib/store/batches';
import { putWholeFile } from '@/lib/store/file-uses';
import { StateReader } from '@/lib/store/states';
import { apartFromNamesakes } from './namesakes';
// Takes another copy's rows into the library, for a restore and for sync alike. Each row is merged with the library's
// own state of it. One that fits as it is gets written at once. The others wait until all have arrived, since only then
// is it known whether a theme is gone or merely late: first the live ones, each after what it refers to, and then the
// deletions, each before. So every commit leaves the references whole, and the work can stop and begin again anywhere.

import { type Change, isDamaged, liveRow, withOwnId } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { isErasureOfCopies, isSetAside, mergeStates, wordsLostTo } from '@/lib/model/merge/merge-states';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import type { Changes, Transition } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { attach, liveReferents } from '@/lib/store/references';
import { keyText } from '@/lib/store/revive';
import { keepLostWords } from '@/lib/store/undone-words';
import { isSameValue } from '@/lib/text/same';
import { Placing } from './placing';
import { mergeStep } from './settle';

export type ArrivingRow = Transition & { theirs: Change };

export interface MergeOptions {
  /** The user chose this copy, so what is live in it comes back, and it erases nothing. */
  isChosen: boolean;
  /** Hears of what is about to be written. */
  onArrivals?(arrivals: ArrivingRow[]): void;
}

/** A row that the library has merged into another is that other now, for as long as that is there. */
function chosenState(ours: Change | undefined, theirs: Change, isMergedAway: boolean, author: Author): Change {
  const merged = mergeStates(ours, theirs, { prefersOurs: true });
  if (!ours) return merged;
  if (!liveRow(theirs)) return isErasureOfCopies(ours) ? ours : merged;
  if (isMergedAway) return !ours.row || isSetAside(ours) ? ours : merged;
  if (!merged.row) return inNextEra(merged, theirs);
  return merged.trash ? stampEdit(merged, { ...merged, trash: undefined }, author) : merged;
}

/**
 * Nobody chooses to erase a source, which goes with its last capture, and two computers can each make a row whose id
 * follows from its fields. So these outlive an erasure that did not know of their edits.
 */
function syncedState(ours: Change | undefined, theirs: Change): Change {
  const merged = mergeStates(ours, theirs);
  if (merged.row || (merged.table !== 'sources' && !rulesOf(merged.table).idOf)) return merged;
  const isUnknown = (edit: string): boolean => !hasSeen(merged.stamps?.erased ?? [], edit);
  const edited = [ours, theirs].find((state) => liveRow(state) && state?.stamps?.edits?.some(isUnknown));
  return edited ? inNextEra(merged, edited) : merged;
}

/** What each row would become, where that is something else than it is. It only reads. */
export async function arrivalsOf(
  { tables, clock, author }: Pick<Changes, 'tables' | 'clock' | 'author'>,
  reader: StateReader,
  table: TableName,
  incoming: Change[],
  { isChosen }: MergeOptions,
): Promise<ArrivingRow[]> {
  const byId = new Map<string, Change>();
  for (const change of incoming) byId.set(change.id, mergeStates(byId.get(change.id), change));
  const states = await reader.read(tables, clock, table, [...byId.keys()]);
  const redirected = [...states.values()].filter(({ trash, redirect }) => isChosen && (trash?.mergedInto ?? redirect));
  const mergedAway = await liveReferents(
    tables,
    table,
    redirected.map(({ id }) => id),
  );
  return [...byId.values()].flatMap((theirs): ArrivingRow[] => {
    const before = states.get(theirs.id);
    if (isSameValue(before, theirs)) return [];
    const ours = before && isDamaged(before) && theirs.row ? undefined : before;
    const merged = isChosen ? chosenState(ours, theirs, mergedAway.has(theirs.id), author) : syncedState(ours, theirs);
    const after = merged === before || merged === theirs ? merged : withBlendsKept(merged, author);
    // Stamps that no ARGUS wrote could put anything into the row.
    if (after !== theirs && after !== before && isDamaged(after)) return [];
    // Whoever holds a stand-in has read past the real row, which is therefore sent again.
    const isNews = after !== before || (!isChosen && theirs.stamps?.isStandIn && !after.stamps?.isStandIn);
    return isNews || wordsLostTo(after, theirs) ? [{ before, after, theirs }] : [];
  });
}

/** Table after table. Sessions, themes and subtopics need each other, and so stay together. */
function inTableOrder(changes: Change[], order: TableName[]): Change[][] {
  const byTable = groupBy(changes, ({ table }) => table);
  const filing = order.filter((table) => FILING_TABLES.includes(table));
  return order.flatMap((table) => {
    if (table === filing[0]) return [filing.flatMap((name) => byTable.get(name) ?? [])];
    return filing.includes(table) ? [] : slicesOf(byTable.get(table) ?? []);
  });
}

/** By hash, the pixels that came in rows of versions 1 to 3. */
type Pixels = Map<string, Uint8Array<ArrayBuffer>>;

/** The rows in batches that a key press can wait for, as the library would store them. `position` belongs to one computer. */
export async function* batchesOf(entries: AsyncIterable<Change>, pixels?: Pixels): AsyncGenerator<Change[]> {
  const batch: Change[] = [];
  let hadPixels = false;
  for await (const entry of entries) {
    if (entry.table === 'position') continue;
    const { change, bytes } = takeOutPixels(entry);
    const isFull = batch.length >= BATCH_ROWS || hadPixels;
    if (isFull && !FILING_TABLES.includes(change.table)) yield batch.splice(0);
    batch.push(withOwnId(change));
    hadPixels = !!bytes;
    if (bytes) pixels?.set(fileNamedBy(change)?.hash ?? '', bytes);
  }
  if (batch.length > 0) yield batch;
}

/** Stores the pixels that rows of the library now name. The others wait for their rows. */
async function storePixels({ tables }: Changes, batch: Change[], pixels: Pixels): Promise<void> {
  for (const { hash } of pixels.size > 0 ? batch.flatMap((change) => fileNamedBy(change) ?? []) : []) {
    const [bytes, uses] = [pixels.get(hash), await tables.fileUses.where({ hash }).toArray()];
    if (!bytes || uses.every(({ state }) => state === 'erased')) continue;
    await putWholeFile(tables, hash, bytes);
    pixels.delete(hash);
  }
}

/** The commits that take the rows in. `settleMerge` follows, also if they are cut short. */
export async function* mergeIn(entries: AsyncIterable<Change>, options: MergeOptions): AsyncGenerator<Command> {
  const waiting = new Map<string, Change>();
  const leaving: Change[] = [];
  const pixels: Pixels = new Map();
  const reader = new StateReader();
  function wait(change: Change): void {
    const key = keyText([change.table, change.id]);
    waiting.set(key, mergeStates(waiting.get(key), change));
  }

  /** `choose` gives those that are to be written now. */
  const step = (
    batch: Change[],
    order: TableName[],
    choose: (arrivals: ArrivingRow[], table: TableName, changes: Changes) => Promise<ArrivingRow[]> | ArrivingRow[],
    write: (placing: Placing, arrivals: ArrivingRow[]) => Promise<void>,
  ): Command =>
    mergeStep(async (changes, unsettled) => {
      const byTable = groupBy(batch, ({ table }) => table);
      const placing = new Placing(changes, unsettled);
      for (const table of order.filter((name) => byTable.has(name))) {
        const found = await arrivalsOf(changes, reader, table, byTable.get(table) ?? [], options);
        const arrivals = await choose(found, table, changes);
        options.onArrivals?.(arrivals);
        for (const { before, after, theirs } of arrivals) {
          for (const state of [before, theirs]) {
            const words = state && wordsLostTo(after, state);
            if (words) await keepLostWords(changes, state, words);
          }
        }
        await write(
          placing,
          arrivals.filter(({ before, after }) => after !== before || after.row),
        );
      }
      await storePixels(changes, batch, pixels);
    });

  async function thoseThatFit(arrivals: ArrivingRow[], table: TableName, { tables }: Changes): Promise<ArrivingRow[]> {
    const rows = arrivals.flatMap(({ after }) => (liveRow(after) as AnyRow | undefined) ?? []);
    const placed = new Map((await attach(tables, table, rows)).whole.map((row) => [row.id, row]));
    return arrivals.filter(({ after, theirs }) => {
      const fits = placed.has(after.id) && isSameValue(placed.get(after.id), after.row);
      if (!fits) wait(theirs);
      return fits;
    });
  }

  function thoseThatStay(arrivals: ArrivingRow[]): ArrivingRow[] {
    return arrivals.filter(({ before, after, theirs }) => {
      const leaves = liveRow(before) && !liveRow(after);
      if (leaves) leaving.push(theirs);
      return !leaves;
    });
  }

  for await (const batch of apartFromNamesakes(batchesOf(entries, pixels))) {
    if (!Array.isArray(batch)) {
      yield batch;
      continue;
    }
    for (const change of batch) if (!liveRow(change)) wait(change);
    const live = batch.filter((change) => liveRow(change));
    if (live.length > 0) yield step(live, TABLE_NAMES, thoseThatFit, (placing, arrivals) => placing.write(arrivals));
  }
  const place = (placing: Placing, arrivals: ArrivingRow[]): Promise<void> => placing.place(arrivals);
  for (const batch of inTableOrder([...waiting.values()], TABLE_NAMES))
    if (batch.length > 0) yield step(batch, TABLE_NAMES, thoseThatStay, place);
  const backwards = TABLE_NAMES.toReversed();
  for (const batch of inTableOrder(leaving, backwards))
    if (batch.length > 0) yield step(batch, backwards, (arrivals) => arrivals, place);
}
