// The end of a merge. Rules between rows cannot be judged while rows are arriving: a new theme "Sleep" may come before
// the deletion of the old one. So each commit of a merge notes what it leaves open, and that is mended here. Every
// computer mends alike, and its mends are edits that travel like any other.
import { withMatch } from '@/lib/exchange/store/plan-sources';
import type { Capture } from '@/lib/model/capture';
import { type Change, liveRow } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { conflictsIn } from '@/lib/model/merge/merge-states';
import { stampEdit } from '@/lib/model/merge/stamp-edit';
import { type AnyRow, bySeniority, FILING_TABLES, rulesOf } from '@/lib/model/rules';
import type { Source } from '@/lib/model/source';
import type { TableName } from '@/lib/model/tables';
import { enriched, trustOf } from '@/lib/sources/record';
import { areOneWork } from '@/lib/sources/source-index';
import { inBatches, slicesOf } from '@/lib/store/batches';
import { pagesSince } from '@/lib/store/change-feed';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { anyTable, database, type Unsettled } from '@/lib/store/database';
import { keepSessionOpen } from '@/lib/store/position';
import { currentIds } from '@/lib/store/references';
import { takeRuledSuspects } from '@/lib/store/repair';
import { followersOf, keptInSight, keyText, type RowKey } from '@/lib/store/revive';
import { asChange, FEW_ROWS, statesOf } from '@/lib/store/states';
import { forgetErased, revivingInBatches } from '@/lib/store/trash';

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
    const unsettled: Unsettled = { returned: [], unlisted: [], keyed: [] };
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

/** Two computers that each captured from one paper have a record each. The older stays, wherever this runs. */
async function joinRecords(changes: Changes, ids: string[]): Promise<void> {
  const { sources } = changes.tables;
  const alikeTo = async ({ id, keys, citeKey }: Source): Promise<string[]> => {
    const lookups = [sources.where({ citeKey }), ...keys.map((key) => sources.where('keys').equals(key))];
    return [...new Set((await Promise.all(lookups.map((found) => found.primaryKeys()))).flat())].filter(
      (other) => other !== id,
    );
  };
  const arrived = (await sources.bulkGet(ids)).filter((source) => source !== undefined);
  const alike = await Promise.all(arrived.map(alikeTo));
  for (const [index, source] of arrived.entries()) {
    let { id } = source;
    for (const otherId of alike[index] ?? []) {
      const pair = (await sources.bulkGet([id, otherId])).filter((each) => each !== undefined).sort(bySeniority);
      const [kept, other] = pair;
      if (!kept || !other || !areOneWork(kept, other) || conflictsIn(asChange('sources', other)).length > 0) continue;
      const better = enriched(kept, other.csl, other.trust ?? trustOf(other));
      await changes.put('sources', withMatch(better, { id: kept.id, account: other }));
      await changes.merge('sources', other.id, kept.id);
      id = kept.id;
    }
  }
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

/** One file that was imported on two computers gave each its own subtopics. Once those are one, so are the filings. */
async function dropSettledFilings(changes: Changes, ids: string[]): Promise<void> {
  for (const before of (await statesOf(changes.tables, 'captures', ids)).values()) {
    const { rivals = [] } = conflictsIn(before).find(({ part }) => part === 'place') ?? {};
    const named = rivals.map(({ value }) => String((value as Partial<Capture> | undefined)?.subtopicId));
    if (new Set((await currentIds(changes.tables, 'subtopics', named)).values()).size !== 1) continue;
    await changes.write([{ before, after: stampEdit(before, before, { ...changes.author, resolves: 'place' }) }]);
  }
}

/** The commits that mend what merges have left open. Cut short, they do the rest when they are next asked. */
export async function* settleMerge(): AsyncGenerator<Command> {
  const records = await database.unsettled.toArray();
  if (records.length === 0) return;
  const keysIn = (list: 'returned' | 'unlisted' | 'keyed'): RowKey[] => [
    ...new Map(records.flatMap((record) => record[list]).map((key) => [keyText(key), key])).values(),
  ];

  const stranded = await strandedAmong(keysIn('unlisted'));
  const returned = (await statesAt(keysIn('returned'))).filter((state) => liveRow(state));
  const roots = [...stranded, ...returned.map(({ table, id }): RowKey => [table, id])];
  const coming = [...stranded, ...(await followersOf(database, roots))];
  if (coming.length > 0) yield* revivingInBatches(coming).map(({ run }) => merging(run));

  const keyed = groupBy([...keysIn('keyed'), ...coming.filter(([table]) => table === 'sources')], ([table]) => table);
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
    yield merging(async (changes) => {
      for (const table of FILING_TABLES) await suspect(changes, table);
    });
    const keys = await database.conflicts.filter(({ table }) => table === 'captures').primaryKeys();
    yield* inBatches(keys, (some) =>
      merging((changes) =>
        dropSettledFilings(
          changes,
          some.map(([, id]) => id),
        ),
      ),
    );
  }
  for (const [table, all] of clashing)
    yield* inBatches(all, (ids) => merging((changes) => suspect(changes, table, ids)));

  if (records.some(({ hasErased }) => hasErased)) await forgetErased();
  await database.unsettled.bulkDelete(records.map(({ sequence = 0 }) => sequence));
}
