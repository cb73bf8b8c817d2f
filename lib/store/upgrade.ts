import type { Collection } from 'dexie';
import { type Change, liveRow, withOwnId } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { imageLength } from '@/lib/model/image';
import { type AnyRow, rulesOf } from '@/lib/model/rules';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { upgradeChange, upgradedTables, upgradeRow } from '@/lib/model/upgrades';
import { BATCH_ROWS, commitInBatches } from './batches';
import { upgradeProgress } from './change-feed';
import { type Changes, overwrittenFields, type Transition } from './changes';
import { repairLibrary } from './check-library';
import type { Command } from './commit';
import {
  anyTable,
  type Clock,
  database,
  type Edit,
  type Removed,
  readClock,
  type Stored,
  type Tables,
  versionAt,
} from './database';
import { asChange, removedAsChange, statesOf } from './states';

type Upgrade = NonNullable<Clock['upgrade']>;

/** The share of the bar for rewriting. The rest is for checking the rules, which only reads. */
const REWRITING = 0.8;

/** In the clock's own transaction, since every commit writes the clock too. */
function editUpgrade(
  edit: (upgrade: Upgrade) => Upgrade | undefined,
  alongWith?: () => Promise<unknown>,
): Promise<void> {
  return database.transaction('rw', database.clock, database.history, async () => {
    const clock = await readClock(database);
    await alongWith?.();
    if (clock.upgrade) await database.clock.put({ ...clock, upgrade: edit(clock.upgrade) });
  });
}

/** As it is stored, live or in the trash. */
async function storedRow({ table, id }: Edit): Promise<AnyRow | undefined> {
  const [live] = await anyTable(database, table).where({ id }).raw().toArray();
  return live ?? (await database.removed.where('[table+id]').equals([table, id]).raw().toArray())[0]?.row;
}

/**
 * An edit holds only the fields that it overwrote, and a step of the chain needs a whole row. So each stack is walked
 * from its top, taking each row back through its edits, and the rows before and after an edit are upgraded and compared.
 */
async function upgradeHistory(from: number): Promise<void> {
  const tables = upgradedTables(from);
  const steps = await database.history.toArray();
  const states = new Map<string, AnyRow | undefined>();
  const changed = new Set<(typeof steps)[number]>();
  for (const step of steps.toReversed()) {
    for (const edit of step.edits.toReversed()) {
      const { idOf } = rulesOf(edit.table);
      if (!idOf && !(edit.did === 'update' && tables.has(edit.table))) continue;
      const key = `${step.stack} ${edit.table} ${edit.id}`;
      const after = states.has(key) ? states.get(key) : await storedRow(edit);
      if (!after) continue;
      changed.add(step);
      edit.id = idOf?.(after) ?? edit.id;
      if (edit.did !== 'update') continue;
      const before = { ...after, ...edit.before };
      states.set(key, before);
      edit.before = overwrittenFields(upgradeRow(edit.table, before, from), upgradeRow(edit.table, after, from));
    }
  }
  // A step that was undone or dropped meanwhile is not there to be changed.
  await editUpgrade(
    (upgrade) => ({ ...upgrade, isHistoryDone: true }),
    () =>
      database.history.bulkUpdate([...changed].map(({ sequence, edits }) => ({ key: sequence, changes: { edits } }))),
  );
}

/** Of two rows that come to have one id, the live one stays, or else the later. */
async function takeOwnId(changes: Changes, earlier: Change, change: Change): Promise<void> {
  const { table, id, row, trash } = change as Change & { row: AnyRow };
  await changes.store(table, [{ before: earlier, after: { table, id: earlier.id } }]);
  const before = (await statesOf(changes.tables, table, [id])).get(id);
  const holder = liveRow(before) as AnyRow | undefined;
  if (holder && (trash || String(holder.createdAt) > String(row.createdAt))) return;
  await changes.store(table, [{ before, after: change }]);
}

async function rewrite(changes: Changes, stored: [revision: number, Change][]): Promise<void> {
  const steps: Transition[] = [];
  for (const [revision, before] of stored) {
    const after = withOwnId(upgradeChange(before, versionAt(revision, changes.clock)));
    if (after.id !== before.id) await takeOwnId(changes, before, after);
    // Storing an image takes its pixels out of the row.
    else if (after !== before || imageLength(after.row) > 0) steps.push({ before, after });
  }
  for (const [table, found] of groupBy(steps, ({ after }) => after.table)) await changes.store(table, found);
}

function rowsBetween(
  tables: Tables,
  name: TableName | 'removed',
  after: number,
  last: number,
): Collection<Stored<AnyRow>, string> {
  return anyTable(tables, name as TableName)
    .where('rev')
    .between(after, last, false, true);
}

async function* batches({ earlier, done }: Upgrade): AsyncGenerator<Command> {
  const [last, tables] = [earlier.at(-1)?.revision ?? 0, upgradedTables(earlier[0]?.version ?? 1)];
  const names = [
    ...TABLE_NAMES.filter((name) => tables.has(name) || name === 'images' || rulesOf(name).idOf),
    'removed' as const,
  ];
  const counts = await Promise.all(names.map((name) => rowsBetween(database, name, 0, last).count()));
  const shareOfRow = Math.max(0, REWRITING - done) / counts.reduce((sum, count) => sum + count, 1);
  let share = done;
  for (const name of names) {
    for (let [after, isDone] = [0, false]; !isDone; ) {
      yield {
        async run(changes) {
          const next = rowsBetween(changes.tables, name, after, last).limit(BATCH_ROWS).raw();
          // An image with its pixels ends a batch.
          const holdsPixels = (row?: AnyRow): boolean => imageLength((row?.row as object | undefined) ?? row) > 0;
          const rows = await (name === 'images' || name === 'removed' ? next.until(holdsPixels, true) : next).toArray();
          const stateOf = (row: Stored<AnyRow>): Change =>
            name === 'removed' ? removedAsChange(row as unknown as Removed) : asChange(name, row);
          await rewrite(
            changes,
            rows.map((row) => [row.rev, stateOf(row)]),
          );
          [after, isDone] = [rows.at(-1)?.rev ?? after, rows.length < BATCH_ROWS && !holdsPixels(rows.at(-1))];
          share += rows.length * shareOfRow;
          if (changes.clock.upgrade) changes.clock.upgrade.done = share;
        },
      };
    }
  }
}

/** Any page or the worker may call it, at any time. One does the work, and another takes over if that one dies. */
export async function finishUpgrade(): Promise<void> {
  if ((await upgradeProgress()) === undefined) return;
  await navigator.locks.request('upgrade', async () => {
    const { upgrade } = await readClock(database);
    if (!upgrade) return;
    if (!upgrade.isHistoryDone) await upgradeHistory(upgrade.earlier.at(-1)?.version ?? 1);
    await commitInBatches(batches(upgrade));
    // Earlier versions let Undo and restores break the rules. Should the repair fail, the library must still open.
    const report = (share: number): void =>
      void editUpgrade((running) => ({ ...running, done: REWRITING + share * (1 - REWRITING) })).catch(console.error);
    await repairLibrary(report).finally(() => editUpgrade(() => undefined));
  });
}
