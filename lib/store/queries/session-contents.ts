import type { CaptureFilter } from '@/lib/model/capture-filter';
import { type SessionContents, usedSourceIds } from '@/lib/model/session-contents';
import { Refusal } from '@/lib/text/refusal';
import { database } from '../database';
import { readCanvas } from './board';
import { findCaptures } from './captures';
import { claimsIn } from './claims';
import { filingOf } from './filing';

/** A session, or the part of it that passes a filter, ready for any export. */
export async function readSessionContents(sessionId: string, filter: CaptureFilter = {}): Promise<SessionContents> {
  const isWhole = Object.values(filter).every((value) => value === undefined);
  const [captures, connections, allBearings, allClaims, board] = await Promise.all([
    findCaptures(sessionId, filter),
    database.connections.where('sessionId').equals(sessionId).toArray(),
    database.bearings.where('sessionId').equals(sessionId).toArray(),
    claimsIn(sessionId),
    isWhole ? readCanvas(sessionId) : undefined,
  ]);
  const ids = new Set(captures.map(({ id }) => id));
  const bearings = allBearings.filter(({ captureId }) => ids.has(captureId));
  // A part of a session has only the claims that its captures bear on.
  const borneOn = new Set(bearings.map(({ claimId }) => claimId));
  const claims = allClaims.filter(({ id }) => isWhole || borneOn.has(id));
  // The filing is read after the captures, so that none of them names a theme that is missing.
  const [filing, sources] = await Promise.all([
    filingOf(sessionId),
    database.sources.bulkGet([...usedSourceIds({ captures, claims })]),
  ]);
  if (!filing) throw new Refusal('That session has been deleted. Look for it in the trash.');
  return {
    ...filing,
    captures,
    connections: connections.filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId)),
    claims,
    bearings,
    board,
    sources: sources.filter((source) => source !== undefined),
  };
}
