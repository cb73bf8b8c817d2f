import type { CaptureFilter } from '@/lib/model/capture-filter';
import { Refusal } from '@/lib/model/refusal';
import type { SessionContents } from '@/lib/model/session-contents';
import { database } from '../database';
import { findCaptures } from './captures';
import { filingOf } from './filing';

/** A session, or the part of it that passes a filter, ready for any export. */
export async function readSessionContents(sessionId: string, filter: CaptureFilter = {}): Promise<SessionContents> {
  const captures = await findCaptures(sessionId, filter);
  const filing = await filingOf(sessionId);
  if (!filing) throw new Refusal('That session has been deleted. Look for it in the trash.');

  const ids = new Set(captures.map(({ id }) => id));
  const connections = await database.connections.where('sessionId').equals(sessionId).toArray();
  const sources = await database.sources.bulkGet([...new Set(captures.flatMap(({ sourceId }) => sourceId ?? []))]);
  return {
    ...filing,
    captures,
    connections: connections.filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId)),
    sources: sources.filter((source) => source !== undefined),
  };
}
