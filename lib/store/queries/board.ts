import type { BoardRows } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import type { SessionContents } from '@/lib/model/session-contents';
import { database } from '../database';

export async function readCanvas(sessionId: string): Promise<BoardRows> {
  const [nodes, connectors] = await Promise.all([
    database.boardNodes.where('sessionId').equals(sessionId).toArray(),
    database.boardConnectors.where('sessionId').equals(sessionId).toArray(),
  ]);
  return { nodes, connectors };
}

/** A stale node reads its words from the trash, so emptying the trash leaves no copy of them. */
export async function trashedCapturesOn({ board, captures }: SessionContents): Promise<Change[]> {
  const liveIds = new Set(captures.map(({ id }) => id));
  const stale = board?.nodes.filter(({ id, kind, live }) => live && kind === 'evidence' && !liveIds.has(id)) ?? [];
  return (await database.removed.bulkGet(stale.map(({ id }) => ['captures', id]))).filter(
    (entry) => entry !== undefined,
  );
}

/** The captures whose page no longer says what they do. */
export async function driftedCaptureIds(): Promise<Set<string>> {
  return new Set(await database.drifts.toCollection().primaryKeys());
}

/** A new capture can name a source that the library has had, unchanged, for long. */
export async function sourcesNamedIn(changes: Change[]): Promise<Change[]> {
  const ids = changes.flatMap(
    ({ table, row }) => ((table === 'captures' || table === 'claims') && row?.sourceId) || [],
  );
  const sources = await database.sources.bulkGet([...new Set(ids)]);
  return sources.flatMap((row): Change[] => (row ? [{ table: 'sources', id: row.id, row }] : []));
}
