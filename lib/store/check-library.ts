// Checks the whole library against the rules, and mends what an earlier version, or damage, has broken.
import { type Breach, type Rule, RuleCheck } from '@/lib/model/breaches';
import { type AnyRow, FILING_TABLES, referentsOf, rulesOf } from '@/lib/model/rules';
import { hasLostWords, standInFor, withValidFields } from '@/lib/model/stand-ins';
import { ROW_SCHEMAS, type TableName } from '@/lib/model/tables';
import { commitInBatches, inBatches, type Progress } from './batches';
import { currentRevision, pagesSince } from './change-feed';
import type { Changes } from './changes';
import type { Command } from './commit';
import { anyTable, type Removed } from './database';
import { keepSessionOpen } from './position';
import { containersOf } from './revive';

export async function checkLibrary(onProgress?: Progress): Promise<Breach[]> {
  const check = new RuleCheck();
  const latest = await currentRevision();
  for await (const { changes, revision } of pagesSince(0)) {
    for (const change of changes) check.add(change);
    onProgress?.(Math.min(1, revision / latest));
  }
  return check.breaches();
}

/** Brings back what a row is within, and makes a stand-in for what is lost. A source that is lost is only forgotten. */
async function withContainers(changes: Changes, table: TableName, row: AnyRow): Promise<AnyRow> {
  const containers = await containersOf(changes.tables, [{ table, row } as Removed]);
  for (const container of containers) await putMended(changes, container.table, container.row as AnyRow);
  let mended = row;
  for (const { table: target, id, tie, field } of referentsOf(table, row)) {
    const isKnown = (await changes.tables[target].get(id)) ?? (await changes.tables.removed.get([target, id]))?.row;
    if (tie !== 'within' || isKnown) continue;
    const without = { ...mended, [field]: undefined };
    if (ROW_SCHEMAS[table].safeParse(without).success) mended = without;
    else {
      await putMended(changes, target, standInFor(id, row));
      await changes.mark(target, id, { isStandIn: true });
    }
  }
  return mended;
}

/** A row goes to the trash if it has lost its words, or is about something which is gone. */
async function putMended(changes: Changes, table: TableName, row: AnyRow): Promise<void> {
  const valid = withValidFields(table, row);
  if (!valid) return;
  const broken = await changes.putWhole(table, [(await withContainers(changes, table, valid)) as never]);
  if (broken.length > 0 || hasLostWords(row, valid)) await changes.remove(table, [row.id]);
  if (hasLostWords(row, valid)) await changes.mark(table, row.id, { isStandIn: true });
}

async function mendTrashed(changes: Changes, { table, id }: Breach): Promise<void> {
  const entry = await changes.tables.removed.get([table, id]);
  const row = entry?.row && withValidFields(table, entry.row);
  if (!row) return;
  await changes.putRemoved([{ ...entry, row } as Removed]);
  if (hasLostWords(entry.row as AnyRow, row)) await changes.mark(table, id, { isStandIn: true });
}

/** Gives the library an open session with a theme and a subtopic, and makes it the active one. */
export async function mendActiveFiling(changes: Changes): Promise<void> {
  const { tables } = changes;
  for (const table of [...FILING_TABLES, 'position' as const]) {
    for (const row of await anyTable(tables, table).toArray()) {
      if (!ROW_SCHEMAS[table].safeParse(row).success) await putMended(changes, table, row);
      changes.suspects.push({ table, row });
    }
  }
  await keepSessionOpen(changes);
}

async function mendRow(changes: Changes, breach: Breach): Promise<void> {
  const { table, id } = breach;
  const row = await anyTable(changes.tables, table).get(id);
  if (!row) return mendTrashed(changes, breach);
  const ownId = rulesOf(table).idOf?.(row) ?? id;
  if (ownId !== id) await changes.putRemoved([{ table, id }]);
  if (ownId === id || !(await changes.tables[table].get(ownId))) await putMended(changes, table, row);
}

async function suspect(changes: Changes, { table, id }: Breach): Promise<void> {
  const row = await anyTable(changes.tables, table).get(id);
  if (row) changes.suspects.push({ table, row });
}

/** Each reads the row again, since the library may have changed since the check. */
const MENDS: Record<Rule, (changes: Changes, breach: Breach) => Promise<void>> = {
  schema: mendRow,
  id: mendRow,
  reference: mendRow,
  group: mendRow,
  unique: suspect,
  needs: suspect,
  position: mendActiveFiling,
  async hidden(changes, { table, id }) {
    const entry = await changes.tables.removed.get([table, id]);
    if (entry?.trash) await changes.putRemoved([{ ...entry, trash: { ...entry.trash, listed: true } }]);
  },
};

export interface Repaired {
  found: Breach[];
  /** What could not be mended, such as an image whose pixels are damaged. */
  left: Breach[];
}

/** A mend can uncover another breach, as when a theme comes back without its captures. */
const MOST_ROUNDS = 4;

/** It deletes nothing. It is no step of Undo, which could only break the rules again. */
export async function repairLibrary(onProgress?: Progress): Promise<Repaired> {
  const mending = (breaches: Breach[]): Command => ({
    async run(changes) {
      for (const breach of breaches) await MENDS[breach.rule](changes, breach);
      changes.touchedSessionIds.clear();
    },
  });
  const found = await checkLibrary(onProgress);
  let left = found;
  for (let round = 0; left.length > 0 && round < MOST_ROUNDS; round += 1) {
    const revision = await currentRevision();
    await commitInBatches([{ run: mendActiveFiling }, ...inBatches(left, mending)]);
    if ((await currentRevision()) === revision) break;
    left = await checkLibrary();
  }
  return { found, left };
}
