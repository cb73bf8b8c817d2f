import type { Capture } from '@/lib/model/capture';
import type { Connection } from '@/lib/model/connection';
import { database } from '../database';

export interface Connected {
  connection: Connection;
  /** The capture at the far end. */
  other: Capture;
}

/** The connections from and to a capture, oldest first. */
export async function connectionsOf(captureId: string): Promise<Connected[]> {
  const found = await Promise.all(
    ['fromId', 'toId'].map((end) => database.connections.where(end).equals(captureId).toArray()),
  );
  const connections = found.flat().sort((a, b) => (a.createdAt < b.createdAt ? -1 : 1));
  if (connections.length === 0) return [];
  const others = await database.captures.bulkGet(
    connections.map(({ fromId, toId }) => (fromId === captureId ? toId : fromId)),
  );
  return connections.flatMap((connection, index) => (others[index] ? [{ connection, other: others[index] }] : []));
}

export function connectionsIn(sessionId: string): Promise<Connection[]> {
  return database.connections.where('sessionId').equals(sessionId).toArray();
}
