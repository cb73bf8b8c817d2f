// The end of a merge. Rules between rows cannot be judged while rows are arriving: a new theme "Sleep" may come before
// the deletion of the old one. So each commit of a merge notes what it leaves open, and that is mended here. Every
// computer mends alike, and its mends are edits that travel like any other.

import { mergePlace } from '@/lib/filing/store/filing';
import type { Capture } from '@/lib/model/capture';
import { type Change, liveRow } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { conflictsIn } from '@/lib/model/merge/merge-states';
import { stampEdit } from '@/lib/model/merge/stamp-edit';
import { type AnyRow, bySeniority, FILING_TABLES, rulesOf } from '@/lib/model/rules';
import type { TableName } from '@/lib/model/tables';
import { inBatches, slicesOf } from '@/lib/store/batches';
import { pagesSince } from '@/lib/store/change-feed';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { anyTable, database, type Unsettled } from '@/lib/store/database';
import { keepSessionOpen } from '@/lib/store/position';
import { currentIds } from '@/lib/store/references';
import { takeRuledSuspects } from '@/lib/store/repair';
import { followersOf, keptInSight, keyText, type RowKey } from '@/lib/store/revive';
import { FEW_ROWS, statesOf } from '@/lib/store/states';
import { forgetErased, revivingInBatches } from '@/lib/store/trash';
import { followSplit, joinRecords } from './merged-sources';

/** Two merges at once would each settle what the other has half taken in. */
export function whileMerging<Result>(work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request('merge', work) as Promise<Result>;
}

function merging(run: (changes: Changes) => Promise<void>): Command {
  return {
    run(changes) {
      changes.isMerging = true;
      return changes.as({ isAutomatic: true, remembersStamps: true }, () => run(changes));
    },
  };
}

/** One commit of a merge, whose repair is put off until `settleMerge`. */
export function mergeStep(run: (changes: Changes, unsettled: Unsettled) => Promise<void>): Command {
  return merging(async (changes) => {
    const unsettled: Unsettled = { returned: [], unlisted: [], keyed: [], leftUrls: [] };
    const sessionsAt = changes.clock.byTable.sessions;
    await run(changes, unsettled);
    const suspects = takeRuledSuspects(changes);
    for (const { table, row } of suspects) unsettled.keyed.push([table, row.id]);
    if (Object.values(unsettled).flat().length > 0) await changes.tables.unsettled.add(unsettled);
    // A key press needs a session now.
    if (changes.clock.byTable.sessions !== sessionsAt || suspects.some(({ table }) => table === 'sessions'))
      await keepSessionOpen(changes);
  });
}

async function statesAt(keys: RowKey[]): Promise<Change[]> {
  const found: Change[][] = [];
  for (const [table, some] of groupBy(keys, ([name]) => name)) {
    for (const ids of slicesOf(some.map(([, id]) => id)))
      found.push([...(await statesOf(database, table, ids)).values()]);
  }
  return found.flat();
}

/** What went to the trash with a row that is live after all. And one of two rows that were each merged into the other. */
async function strandedAmong(keys: RowKey[]): Promise<RowKey[]> {
  const entries = (await statesAt(keys)).filter(({ table, trash }) => trash && table !== 'placements');
  const inSight = await keptInSight(database, entries);
  const stranded = entries
    .filter((entry, index) => entry !== inSight[index])
    .map(({ table, id }): RowKey => [table, id]);
  for (const { table, id, trash } of entries) {
    const circle: string[] = [id];
    let next = trash?.mergedInto;
    for (; next && !circle.includes(next); next = (await database.removed.get([table, next]))?.redirect)
      circle.push(next);
    if (next === id) stranded.push([table, circle.sort()[0] ?? id]);
  }
  return stranded;
}

/** Of many rows, those that share a key with another. One read of the table then saves several for each row. */
async function thoseThatMayClash(table: TableName, ids: string[]): Promise<string[]> {
  if (ids.length <= FEW_ROWS) return ids;
  const holders = new Map<string, Set<string>>();
  for await (const { changes } of pagesSince(0, [table])) {
    for (const row of changes.flatMap((change) => (liveRow(change) as AnyRow | undefined) ?? [])) {
      const keys = [
        rulesOf(table).unique?.keyOf(row) ?? row.id,
        ...(table === 'sources' ? (row.keys as string[]) : []),
      ];
      for (const key of keys) holders.set(key, (holders.get(key) ?? new Set<string>()).add(row.id));
    }
  }
  const clashing = new Set([...holders.values()].flatMap((found) => (found.size > 1 ? [...found] : [])));
  return ids.filter((id) => clashing.has(id));
}

async function suspect(changes: Changes, table: TableName, ids?: string[]): Promise<void> {
  const rows = anyTable(changes.tables, table);
  for (const row of await (ids ? rows.bulkGet(ids) : rows.toArray())) if (row) changes.suspects.push({ table, row });
}

/** The repair makes one of two themes of a name in a single commit, so the captures of a large one go ahead. */
async function* emptyingNamesakes(): AsyncGenerator<Command> {
  for (const level of ['themes', 'subtopics'] as const) {
    const rows = await anyTable(database, level).toArray();
    for (const namesakes of groupBy(rows, (row) => rulesOf(level).unique?.keyOf(row)).values()) {
      const [kept, ...others] = namesakes.toSorted(bySeniority);
      for (const { id } of others) {
        const moves = await mergePlace(level, id, kept?.id ?? id).bulk?.(database);
        yield* moves?.map(({ run }) => merging(run)) ?? [];
        // Its subtopics are then among the other's, where the next turn finds their namesakes.
        if (kept && moves?.length) yield mergeStep((changes) => changes.merge(level, id, kept.id));
      }
    }
  }
}

/** One file that was imported on two computers gave each its own subtopics and sources. Once those are one, nothing differs. */
async function dropSettledConflicts(changes: Changes, ids: string[]): Promise<void> {
  for (const before of (await statesOf(changes.tables, 'captures', ids)).values()) {
    let after = before;
    for (const { part, rivals } of conflictsIn(before).filter(({ part }) => part === 'place' || part === 'sourceId')) {
      const named = rivals.map(({ value }) => String((value as Partial<Capture> | undefined)?.subtopicId ?? value));
      const current = await currentIds(changes.tables, part === 'place' ? 'subtopics' : 'sources', named);
      if (new Set(current.values()).size === 1) after = stampEdit(after, after, { ...changes.author, resolves: part });
    }
    if (after !== before) await changes.write([{ before, after }]);
  }
}

function keysIn(records: Unsettled[], list: 'returned' | 'unlisted' | 'keyed'): RowKey[] {
  return [...new Map(records.flatMap((record) => record[list]).map((key) => [keyText(key), key])).values()];
}

/** Each commit notes what it has brought back, since that has followers of its own, also after a kill. */
async function* bringingBack(): AsyncGenerator<Command> {
  const [tried, followed] = [new Set<string>(), new Set<string>()];
  const firstTime = (known: Set<string>, keys: RowKey[]): RowKey[] =>
    keys.filter((key) => !known.has(keyText(key)) && known.add(keyText(key)));
  for (;;) {
    const records = await database.unsettled.toArray();
    const stranded = await strandedAmong(keysIn(records, 'unlisted').filter((key) => !tried.has(keyText(key))));
    const returned = (await statesAt(firstTime(followed, keysIn(records, 'returned')))).filter((state) =>
      liveRow(state),
    );
    const roots = [...stranded, ...returned.map(({ table, id }): RowKey => [table, id])];
    const coming = firstTime(tried, [...stranded, ...(await followersOf(database, roots))]);
    if (coming.length === 0) return;
    for (const { run } of revivingInBatches(coming)) {
      yield mergeStep(async (changes, unsettled) => {
        await run(changes);
        for (const { did, table, id } of changes.edits) if (did === 'add') unsettled.returned.push([table, id]);
      });
    }
  }
}

/** The commits that mend what merges have left open. Cut short, they do the rest when they are next asked. */
export async function* settleMerge(): AsyncGenerator<Command> {
  if ((await database.unsettled.count()) === 0) return;
  yield* bringingBack();
  const records = await database.unsettled.toArray();
  const keyed = groupBy(keysIn(records, 'keyed'), ([table]) => table);
  const clashing = new Map<TableName, string[]>();
  for (const [table, keys] of keyed)
    if (!FILING_TABLES.includes(table))
      clashing.set(
        table,
        await thoseThatMayClash(
          table,
          keys.map(([, id]) => id),
        ),
      );
  yield* inBatches(clashing.get('sources') ?? [], (ids) => merging((changes) => joinRecords(changes, ids)));
  if (FILING_TABLES.some((table) => keyed.has(table))) {
    yield* emptyingNamesakes();
    yield merging(async (changes) => {
      for (const table of FILING_TABLES) await suspect(changes, table);
    });
  }
  for (const [sourceId, url] of records.flatMap(({ leftUrls }) => leftUrls))
    yield merging((changes) => followSplit(changes, sourceId, url));
  if (keyed.has('subtopics') || keyed.has('sources')) {
    const listed = await database.conflicts.where('table').equals('captures').toArray();
    yield* inBatches(
      listed.map(({ id }) => id),
      (ids) => merging((changes) => dropSettledConflicts(changes, ids)),
    );
  }
  for (const [table, all] of clashing)
    yield* inBatches(all, (ids) => merging((changes) => suspect(changes, table, ids)));

  if (records.some(({ hasErased }) => hasErased)) await forgetErased();
  await database.unsettled.clear();
}
