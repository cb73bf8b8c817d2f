import type { Change } from '@/lib/model/change';
import type { Bearing } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { type Rows, TABLE_NAMES, type TableName } from '@/lib/model/tables';
import type { Command } from '@/lib/store/commit';
import type { BoardEdit } from '../board/document';
import { ensureBearing } from './claims';

/** Writes what the user did on the board. */
export function editBoard({ label, changes: wanted }: BoardEdit): Command {
  return {
    label,
    async run(changes) {
      const byTable = groupBy(wanted, ({ table }) => table);
      for (const table of TABLE_NAMES.filter((name) => byTable.has(name))) {
        const ours = byTable.get(table) ?? [];
        await changes.remove(
          table,
          ours.flatMap(({ id, row }) => (row ? [] : id)),
        );
        const rows = ours.flatMap(({ row }): Rows[TableName][] => (row ? [row] : []));
        if (table !== 'bearings') await changes.putAll<TableName>(table, rows);
        else for (const bearing of rows as Bearing[]) await ensureBearing(changes, bearing);
      }
    },
  };
}

/** Keeps the places that new captures were given. That is no step of the user's, and another window may have been first. */
export function keepPlaces(placements: Change[]): Command {
  const nodes = placements.flatMap((change) => (change.table === 'boardNodes' && change.row) || []);
  return {
    async run(changes) {
      const earlier = await changes.tables.boardNodes.bulkGet(nodes.map(({ id }) => id));
      await changes.putAll<TableName>(
        'boardNodes',
        nodes.filter((node, index) => earlier[index]?.sessionId !== node.sessionId),
      );
      changes.touchedSessionIds.clear();
    },
  };
}
