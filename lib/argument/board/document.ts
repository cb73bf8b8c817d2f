import type { Capture } from '@/lib/model/capture';
import { type Change, liveRow } from '@/lib/model/change';
import { inOrder, type Session } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import { type SessionContents, usedSourceIds } from '@/lib/model/session-contents';
import type { Rows } from '@/lib/model/tables';

export const BOARD_TABLES = [
  'themes',
  'subtopics',
  'sources',
  'captures',
  'connections',
  'claims',
  'bearings',
  'boardNodes',
  'boardConnectors',
] as const;
export type BoardTable = (typeof BOARD_TABLES)[number];

/** One session's rows as a board holds them. A change makes a new document, which shares the untouched tables. */
export type BoardDocument = { [T in BoardTable]: ReadonlyMap<string, Rows[T]> } & {
  session: Session;
  /** Deleted captures whose words are still known, for their stale nodes. */
  deleted: ReadonlyMap<string, Capture>;
};

/** One step of Undo. */
export interface BoardEdit {
  label: string;
  changes: Change[];
}

export const put = <T extends BoardTable>(table: T, row: Rows[T]): Change => ({ table, id: row.id, row }) as Change;
export const drop = (table: BoardTable, id: string): Change => ({ table, id });

export function emptyDocument(session: Session): BoardDocument {
  return {
    ...Object.fromEntries(BOARD_TABLES.map((table) => [table, new Map()])),
    session,
    deleted: new Map(),
  } as never;
}

/** Rows of other sessions pass by, and a source is anyone's. */
export function applyChanges(document: BoardDocument, changes: Change[]): BoardDocument {
  if (changes.length === 0) return document;
  const next = { ...document };
  const isOurs = (row: object): boolean => !('sessionId' in row) || row.sessionId === document.session.id;
  const groups = groupBy(changes, ({ table }) => table);
  for (const table of BOARD_TABLES.filter((name) => groups.has(name))) {
    const rows = new Map<string, object>(document[table]);
    for (const change of groups.get(table) ?? []) {
      const row = liveRow(change);
      if (row && isOurs(row)) rows.set(change.id, row);
      else rows.delete(change.id);
    }
    Object.assign(next, { [table]: rows });
  }
  const deleted = new Map(document.deleted);
  for (const change of changes) {
    if (change.table === 'sessions' && change.row?.id === document.session.id) next.session = change.row;
    if (change.table !== 'captures') continue;
    if (change.trash && change.row && isOurs(change.row)) deleted.set(change.id, change.row);
    else deleted.delete(change.id);
  }
  return { ...next, deleted };
}

export function changesOf({ board, ...contents }: SessionContents): Change[] {
  const tables = { ...contents, boardNodes: board?.nodes ?? [], boardConnectors: board?.connectors ?? [] };
  return BOARD_TABLES.flatMap((table) => tables[table].map((row) => put(table, row)));
}

export function documentOf(contents: SessionContents): BoardDocument {
  return applyChanges(emptyDocument(contents.session), changesOf(contents));
}

export function contentsOf(document: BoardDocument): SessionContents {
  const { captures, claims } = document;
  const research = { captures: [...captures.values()], claims: [...claims.values()] };
  return {
    ...research,
    session: document.session,
    themes: inOrder(document.themes.values()),
    subtopics: inOrder(document.subtopics.values()),
    connections: [...document.connections.values()].filter(
      ({ fromId, toId }) => captures.has(fromId) && captures.has(toId),
    ),
    bearings: [...document.bearings.values()].filter(
      ({ captureId, claimId }) => captures.has(captureId) && claims.has(claimId),
    ),
    sources: [...usedSourceIds(research)].flatMap((id) => document.sources.get(id) ?? []),
    board: { nodes: [...document.boardNodes.values()], connectors: [...document.boardConnectors.values()] },
  };
}
