import { bearingId } from '@/lib/model/claim';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Rows } from '@/lib/model/tables';
import { type FreeIds, secondId } from './free-ids';

type ArgumentTable = 'connections' | 'claims' | 'bearings' | 'boardNodes' | 'boardConnectors';

/** Between a board and one that is merged into it, wider than a section. */
const BOARD_GAP = 2000;

/**
 * The connections, claims and board that a session lacks. `ids` says where the file's captures, themes and sources
 * went, and learns where its claims and nodes go.
 */
export async function planArgument(
  incoming: SessionContents,
  target: SessionContents,
  ids: Map<string, string>,
  freeIds: FreeIds,
): Promise<{ [T in ArgumentTable]: Rows[T][] }> {
  const sessionId = target.session.id;
  const moved = (id: string): string => ids.get(id) ?? id;
  const withEnds = <Row extends { fromId: string; toId: string }>(row: Row): Row => ({
    ...row,
    fromId: moved(row.fromId),
    toId: moved(row.toId),
  });

  /** The rows whose key the session does not have, under free ids. */
  async function absent<T extends ArgumentTable>(
    table: T,
    rows: Rows[T][],
    present: Rows[T][],
    keyOf: (row: Rows[T]) => unknown[],
  ): Promise<Rows[T][]> {
    const known = new Map(present.map((row) => [JSON.stringify(keyOf(row)), row.id]));
    const madeAt = new Map(present.map(({ id, createdAt }) => [id, createdAt]));
    const lacking = rows.filter((row) => {
      // A row that was edited since is still that row.
      const editedId = [row.id, secondId(row.id, sessionId)].find((id) => madeAt.get(id) === row.createdAt);
      const duplicateId =
        known.get(JSON.stringify(keyOf(row))) ?? (row.id.includes('_imported_') ? undefined : editedId);
      if (duplicateId && table !== 'connections') ids.set(row.id, duplicateId);
      return !duplicateId;
    });
    const newIds = await freeIds.assign(table, lacking, sessionId);
    if (table === 'claims' || table === 'boardNodes') for (const [own, id] of newIds) ids.set(own, id);
    return lacking.map((row) => ({ ...row, id: newIds.get(row.id) ?? row.id, sessionId }));
  }

  const links = incoming.connections.map(withEnds).filter(({ fromId, toId }) => fromId !== toId);
  const connections = await absent('connections', links, target.connections, (row) => [
    row.fromId,
    row.toId,
    row.relationship,
    row.label,
  ]);

  const statements = incoming.claims.map((claim) => ({ ...claim, sourceId: claim.sourceId && moved(claim.sourceId) }));
  const claims = await absent('claims', statements, target.claims, ({ text, createdAt }) => [text || createdAt]);
  const attached = new Set(target.bearings.map(({ id }) => id));
  const bearings = incoming.bearings
    .map((row) => ({ ...row, sessionId, captureId: moved(row.captureId), claimId: moved(row.claimId) }))
    // A copy beside the original is other evidence, and other programs must not take it for that.
    .map((row) => (bearingId(row) === row.id ? row : { ...row, id: bearingId(row), exportedId: undefined }))
    .filter(({ id }) => !attached.has(id));

  // The node of a capture, a claim or a theme has that row's id, and goes where the row went.
  const { nodes: presentNodes = [], connectors: presentConnectors = [] } = target.board ?? {};
  const { nodes = [], connectors = [] } = incoming.board ?? {};
  const standing = nodes.filter(({ id }) => ids.has(id)).map((node) => ({ ...node, id: moved(node.id), sessionId }));
  const own = nodes.filter(({ id, live, kind }) => !ids.has(id) && !live && kind !== 'claim');
  const standingIds = standing.map(({ id }) => id);
  const held = await freeIds.held('boardNodes', standingIds);
  const shift = presentNodes.reduce((edge, { x, width = 0 }) => Math.max(edge, x + width + BOARD_GAP), 0);
  const boardNodes = [
    ...standing.filter(({ id }) => !held.has(id)),
    ...(await absent('boardNodes', own, presentNodes, ({ kind, fields, createdAt }) => [kind, fields, createdAt])),
  ].map((node) => ({
    ...node,
    ...(node.sectionId ? { sectionId: moved(node.sectionId) } : { x: node.x + shift }),
    ...(node.between && { between: withEnds(node.between) }),
  }));
  const boardConnectors = await absent('boardConnectors', connectors.map(withEnds), presentConnectors, (row) => [
    row.fromId,
    row.toId,
    row.type,
    row.label,
  ]);
  return { connections, claims, bearings, boardNodes, boardConnectors };
}
