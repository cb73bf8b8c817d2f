import Dexie from 'dexie';
import type { Capture } from '@/lib/model/capture';
import type { Source } from '@/lib/model/source';
import { database } from '../database';

const PAGE_ROWS = 100;

export async function getSource(id: string | undefined): Promise<Source | undefined> {
  return id === undefined ? undefined : database.sources.get(id);
}

async function sourceIdsOf(sessionId: string): Promise<string[]> {
  const ids: string[] = [];
  for (;;) {
    const pairs = await database.captures
      .where('[sessionId+sourceId]')
      .between([sessionId, ids.at(-1) ?? ''], [sessionId, Dexie.maxKey], false)
      .limit(PAGE_ROWS)
      .uniqueKeys();
    ids.push(...(pairs as unknown as [string, string][]).map(([, sourceId]) => sourceId));
    if (pairs.length < PAGE_ROWS) return ids;
  }
}

/** The sources that a session quotes, or else all, newest first. It reads in short pages, so a key press never waits. */
export async function listSources(sessionId?: string): Promise<Source[]> {
  const ids = await (sessionId ? sourceIdsOf(sessionId) : database.sources.toCollection().primaryKeys());
  const sources: Source[] = [];
  for (let from = 0; from < ids.length; from += PAGE_ROWS) {
    const page = await database.sources.bulkGet(ids.slice(from, from + PAGE_ROWS));
    sources.push(...page.filter((source) => source !== undefined));
  }
  return sources.sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
}

const placeInWork = ({ page = 0, anchor }: Capture): number => page * 1e9 + (anchor?.position?.start ?? 0);

/** In the order of the work itself, from one session or from all. */
export async function capturesOfSource(sourceId: string, sessionId?: string): Promise<Capture[]> {
  const captures = await (sessionId
    ? database.captures.where('[sessionId+sourceId]').equals([sessionId, sourceId])
    : database.captures.where('sourceId').equals(sourceId)
  ).toArray();
  return captures.sort((a, b) => placeInWork(a) - placeInWork(b) || (a.createdAt < b.createdAt ? -1 : 1));
}
