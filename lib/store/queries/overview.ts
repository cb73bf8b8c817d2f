import type { Theme } from '@/lib/model/filing';
import { database } from '../database';
import { connectionsIn } from './connections';

export interface Overview {
  /** Captures, files and conversations, by theme. */
  counts: Map<string, number>;
  /** The themes at the two ends of each connection. */
  connected: [string, string][];
}

export async function overviewOf(sessionId: string, themes: Theme[]): Promise<Overview> {
  const counts = new Map<string, number>();
  const themeOf = new Map<string, string>();
  for (const { id: themeId } of themes) {
    const ids = await database.captures.where({ themeId }).primaryKeys();
    for (const id of ids) themeOf.set(id, themeId);
    counts.set(themeId, ids.length + (await database.filedSources.where({ themeId }).count()));
  }
  const connections = await connectionsIn(sessionId);
  return {
    counts,
    connected: connections.map(({ fromId, toId }) => [themeOf.get(fromId) ?? '', themeOf.get(toId) ?? '']),
  };
}
