import { type BoardNode, boardNodeSchema } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import type { Bearing } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { usedSourceIds } from '@/lib/model/session-contents';
import { type Rows, TABLE_NAMES, type TableName } from '@/lib/model/tables';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { readFiling } from '@/lib/store/queries/filing';
import { mergeText } from '@/lib/text/merge-text';
import { applyChanges, type BoardDocument, type BoardEdit, documentOf, emptyDocument, put } from '../board/document';
import { ensureBearing } from './claims';

/** A session's board, read within the commit. */
export async function storedBoard(changes: Changes, sessionId: string): Promise<BoardDocument> {
  const { tables } = changes;
  const [filing, captures, connections, claims, bearings, nodes, connectors] = await Promise.all([
    readFiling(tables, await changes.require('sessions', sessionId)),
    tables.captures.where({ sessionId }).toArray(),
    tables.connections.where({ sessionId }).toArray(),
    tables.claims.where({ sessionId }).sortBy('createdAt'),
    tables.bearings.where({ sessionId }).toArray(),
    tables.boardNodes.where({ sessionId }).toArray(),
    tables.boardConnectors.where({ sessionId }).toArray(),
  ]);
  const found = await tables.sources.bulkGet([...usedSourceIds({ captures, claims })]);
  const sources = found.filter((source) => source !== undefined);
  return documentOf({ ...filing, captures, connections, claims, bearings, sources, board: { nodes, connectors } });
}

/** An edit that was made from `base`, over the row that is `stored` by now. */
function mergedNode(edited: BoardNode, base: BoardNode, stored: BoardNode): BoardNode {
  const fields = { ...edited.fields };
  for (const [name, text] of Object.entries(stored.fields)) {
    const was = base.fields[name];
    if (text !== was) fields[name] = mergeText({ base: was ?? '', text: fields[name] ?? '' }, text);
  }
  const untouched = Object.keys({ ...base, ...stored })
    .map((name) => name as keyof BoardNode)
    .filter((name) => name in boardNodeSchema.shape && edited[name] === base[name]);
  // A place counts from its section, and a claim's section is its heading, which a mere move must not take back.
  const isMoved = (edited.x !== base.x || edited.y !== base.y) && stored.sectionId === base.sectionId;
  const { x, y, sectionId } = isMoved || edited.sectionId !== base.sectionId ? edited : stored;
  return { ...edited, ...Object.fromEntries(untouched.map((name) => [name, stored[name]])), x, y, sectionId, fields };
}

/** A board writes whole rows, made from those that it has `seen`. What was stored since then stays, words above all. */
async function withStoredEdits({ tables }: Changes, wanted: Change[], seen: BoardDocument): Promise<Change[]> {
  const idsIn = (name: TableName): string[] =>
    wanted.flatMap(({ table, id, row }) => (table === name && row ? id : []));
  const [claims, nodes] = await Promise.all([
    tables.claims.bulkGet(idsIn('claims')),
    tables.boardNodes.bulkGet(idsIn('boardNodes')),
  ]);
  const storedText = new Map(claims.map((claim) => [claim?.id, claim?.text]));
  const storedNodes = new Map(nodes.map((node) => [node?.id, node]));
  return wanted.map((change) => {
    if (change.table === 'claims' && change.row) {
      const [base, stored] = [seen.claims.get(change.id)?.text, storedText.get(change.id)];
      if (base === undefined || stored === undefined) return change;
      return put('claims', { ...change.row, text: mergeText({ base, text: change.row.text }, stored) });
    }
    if (change.table !== 'boardNodes' || !change.row) return change;
    const [base, stored] = [seen.boardNodes.get(change.id), storedNodes.get(change.id)];
    return base && stored ? put('boardNodes', mergedNode(change.row, base, stored)) : change;
  });
}

/** Writes what the user did on the board. `seen` is the board that the edit was made on. */
export function editBoard({ label, changes: wanted }: BoardEdit, seen?: BoardDocument): Command {
  return {
    label,
    async run(changes) {
      const byTable = groupBy(seen ? await withStoredEdits(changes, wanted, seen) : wanted, ({ table }) => table);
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

/** An edit that a closing page handed over, with those rows of its board that the edit was made on. */
export function editBoardFromRows(sessionId: string, edit: BoardEdit, seen: Change[]): Command {
  return {
    label: edit.label,
    async run(changes) {
      const board = applyChanges(emptyDocument(await changes.require('sessions', sessionId)), seen);
      await editBoard(edit, board).run(changes);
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
