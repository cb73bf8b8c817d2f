import type { Change } from '@/lib/model/change';
import { lastWorkedOnFirst, numberedName, POSITION_ID } from '@/lib/model/filing';
import { type AnyRow, referentsOf } from '@/lib/model/rules';
import { standInFor, withValidFields } from '@/lib/model/stand-ins';
import { ROW_SCHEMAS, TABLE_NAMES, type TableName } from '@/lib/model/tables';
import type { LibraryLog } from './library-log';
import { toChangeLine } from './log-format';
import { toEntry } from './row-index';
import { readPosition, sessionsOf } from './session-reader';

/**
 * Lets every intact row of a log be shown, though rows that it refers to are lost. A capture whose theme is lost comes
 * under "Recovered", one whose source is lost has none, and a connection that has lost an end is left out. It changes
 * only the index in memory.
 */
export function addStandIns(log: LibraryLog): void {
  const { index } = log;
  const isLive = (table: TableName, id: string): boolean => index.get(table, id)?.state === 'live';
  const made = new Map<TableName, number>();

  function put(table: TableName, row: AnyRow): void {
    const change = { table, id: row.id, row } as Change;
    const line = toChangeLine(change);
    index.put(toEntry(change, { offset: 0, length: line.length, checksum: 0, line }));
  }

  function mend(table: TableName, row: AnyRow): void {
    for (const { table: target, id, tie, field } of referentsOf(table, row)) {
      if (isLive(target, id)) continue;
      const without = { ...row, [field]: undefined };
      const standIn = withValidFields(target, standInFor(id, row));
      if (tie === 'within' && ROW_SCHEMAS[table].safeParse(without).success) {
        put(table, without);
      } else if (tie === 'within' && standIn) {
        // Exports know a theme by its name alone.
        const number = (made.get(target) ?? 0) + 1;
        made.set(target, number);
        put(target, number > 1 ? { ...standIn, name: numberedName(String(standIn.name), number) } : standIn);
        mend(target, standIn);
      } else index.delete(table, row.id);
    }
  }

  const liveIds = new Set(TABLE_NAMES.flatMap((table) => index.live(table).map(({ id }) => id)));
  for (const table of TABLE_NAMES) {
    for (const entry of index.live(table)) {
      if (log.state.damage || entry.refersTo.some((id) => !liveIds.has(id))) mend(table, log.read(entry).row as AnyRow);
    }
  }
  const [latest] = lastWorkedOnFirst(sessionsOf(log));
  if (log.state.damage && latest && !readPosition(log)) {
    put('position', { id: POSITION_ID, sessionId: latest.id, themeIdBySession: {}, subtopicIdByTheme: {} });
  }
}
