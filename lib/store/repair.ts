// The one repair step. A single row cannot keep a unique key, a session's last theme or the active session, and an undo
// or a restore may break them halfway through. So each commit ends here, with the rows that it brought or took.
import { groupBy } from '@/lib/model/group-by';
import { type AnyRow, bySeniority, FILING_TABLES, referencesOf, rulesOf, type UniqueKey } from '@/lib/model/rules';
import { firstChildOf } from '@/lib/model/stand-ins';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import type { Changes } from './changes';
import { anyTable } from './database';
import { leaveClosedSession } from './position';
import { listContents } from './revive';

async function holdersOf(
  { tables }: Changes,
  table: TableName,
  { index }: UniqueKey,
  rows: AnyRow[],
): Promise<AnyRow[]> {
  const values = [...new Set(rows.map((row) => row[index] as string))];
  return (
    await Promise.all(values.map((value) => anyTable(tables, table).where(index).equals(value).toArray()))
  ).flat();
}

async function giveWay(changes: Changes, table: TableName, unique: UniqueKey, row: AnyRow, to: AnyRow): Promise<void> {
  // Two computers that each made a theme "Sleep" meant the same one.
  const isSameThing = changes.isMerging && !unique.noticeOf;
  const alternatives = isSameThing ? [] : (unique.alternatives?.(row) ?? []);
  const taken = new Set((await holdersOf(changes, table, unique, alternatives)).map(unique.keyOf));
  const { formerIndex } = unique;
  const formers = formerIndex && anyTable(changes.tables, table).where(formerIndex);
  for (const key of formers ? await formers.anyOf(alternatives.map(unique.keyOf)).keys() : []) taken.add(String(key));
  const free = alternatives.find((alternative) => !taken.has(unique.keyOf(alternative)));
  if (!free) return changes.merge(table, row.id, to.id);
  // A row that damage has left without its session gets its turn again, once that is mended.
  await changes.putWhole(table, [free as never]);
  if (changes.isMerging) await changes.mark(table, row.id, { notice: unique.noticeOf?.(row, free) });
}

/** A key stays with the row that had it before this commit. In a merge none had, and a key that was given out stays. */
async function keepKeysUnique(changes: Changes, table: TableName, suspects: AnyRow[]): Promise<void> {
  const { unique } = rulesOf(table);
  if (!unique) return;
  const arrived = new Set(suspects.map(({ id }) => id));
  const lateness = (row: AnyRow): number => Number(changes.isMerging ? !row.keyExported : arrived.has(row.id));
  const byRight = (a: AnyRow, b: AnyRow): number => lateness(a) - lateness(b) || bySeniority(a, b);
  for (const holders of groupBy(await holdersOf(changes, table, unique, suspects), unique.keyOf).values()) {
    const [first, ...others] = holders.toSorted(byRight);
    for (const other of others) await giveWay(changes, table, unique, other, first as AnyRow);
  }
}

/** The row that went to the trash last comes back, without its contents. Where there is none, one is made. */
async function keepNeededRows(changes: Changes, table: TableName, suspects: Map<TableName, AnyRow[]>): Promise<void> {
  const { needs } = rulesOf(table);
  const field = needs && referencesOf(needs).find((reference) => reference.table === table)?.field;
  if (!needs || !field) return;
  const { tables } = changes;
  const ids = new Set([
    ...(suspects.get(table) ?? []).map(({ id }) => id),
    ...(suspects.get(needs) ?? []).map((row) => row[field] as string),
  ]);
  for (const row of await anyTable(tables, table).bulkGet([...ids])) {
    if (!row || (await anyTable(tables, needs).where(field).equals(row.id).first())) continue;
    const keys = await tables.removed.where('refersTo').equals(row.id).primaryKeys();
    const entries = await tables.removed.bulkGet(keys.filter(([name]) => name === needs));
    const [latest] = entries.toSorted((a, b) => (b?.rev ?? 0) - (a?.rev ?? 0));
    await changes.put(needs, (latest?.row ?? firstChildOf(table, row)) as never);
    if (latest) await listContents(changes, latest.id);
  }
}

/** Puts off the repair of this commit, and gives the rows that a later one must look at. */
export function takeRuledSuspects({ suspects }: Changes): Changes['suspects'] {
  return suspects.splice(0).filter(({ table }) => rulesOf(table).unique || rulesOf(table).needs);
}

/** It depends on the rows alone, so every computer mends the same breach in the same way. */
export function repair(changes: Changes): Promise<void> {
  return changes.as({ isAutomatic: true }, () => mendSuspects(changes));
}

async function mendSuspects(changes: Changes): Promise<void> {
  let touchesSessions = false;
  // A mend can call for another: a theme that comes back needs a subtopic.
  while (changes.suspects.length > 0) {
    const byTable = groupBy(changes.suspects.splice(0), ({ table }) => table);
    const suspects = new Map([...byTable].map(([table, found]) => [table, found.map(({ row }) => row)]));
    touchesSessions ||= suspects.has('sessions');
    if (FILING_TABLES.some((table) => suspects.has(table))) {
      for (const table of FILING_TABLES) await keepNeededRows(changes, table, suspects);
    }
    for (const table of TABLE_NAMES) await keepKeysUnique(changes, table, suspects.get(table) ?? []);
  }
  if (touchesSessions || changes.edits.some(({ table }) => table === 'sessions')) await leaveClosedSession(changes);
}
