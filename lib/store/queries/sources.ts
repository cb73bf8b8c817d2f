import Dexie from 'dexie';
import type { Capture } from '@/lib/model/capture';
import { type Copy, isPdfCopy } from '@/lib/model/copy';
import { locatorFields } from '@/lib/model/locator-fields';
import type { Source } from '@/lib/model/source';
import { database } from '../database';
import { everyRow } from './every-row';

const PAGE_ROWS = 500;

export async function getSource(id: string | undefined): Promise<Source | undefined> {
  return id === undefined ? undefined : database.sources.get(id);
}

/** The latest PDF that is kept of it. */
export async function copyOfSource(sourceId: string): Promise<Copy | undefined> {
  return (await database.copies.where({ sourceId }).sortBy('createdAt')).findLast(isPdfCopy);
}

/** Each page starts after the last source of the one before, which skips the rest of that source's captures. */
export async function sourceIdsOf(sessionId: string): Promise<Set<string>> {
  const ids = new Set<string>();
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: Capture[] = await database.captures
      .where('[sessionId+sourceId]')
      .between([sessionId, after], [sessionId, Dexie.maxKey], false)
      .limit(PAGE_ROWS)
      .toArray();
    for (const { sourceId = '' } of page) ids.add(sourceId);
    after = page[PAGE_ROWS - 1]?.sourceId;
  }
  return ids;
}

/** Asking for rows one by one costs several times what reading a range does, so it pays only for a few. */
async function sourcesOf(sessionId: string): Promise<Source[]> {
  const ids = await sourceIdsOf(sessionId);
  if (ids.size > PAGE_ROWS) return (await everyRow('sources')).filter(({ id }) => ids.has(id));
  return (await database.sources.bulkGet([...ids])).filter((source) => source !== undefined);
}

/** The sources that a session quotes, or else all, newest first. It reads in short pages, so a key press never waits. */
export async function listSources(sessionId?: string): Promise<Source[]> {
  const sources = await (sessionId ? sourcesOf(sessionId) : everyRow('sources'));
  return sources.sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
}

const placeInWork = ({ locator, anchor }: Capture): number =>
  (locatorFields(locator).page ?? 0) * 1e9 + (anchor?.position?.start ?? 0);

/** In the order of the work itself, from one session or from all. */
export async function capturesOfSource(sourceId: string, sessionId?: string): Promise<Capture[]> {
  const captures = await (sessionId
    ? database.captures.where('[sessionId+sourceId]').equals([sessionId, sourceId])
    : database.captures.where('sourceId').equals(sourceId)
  ).toArray();
  return captures.sort((a, b) => placeInWork(a) - placeInWork(b) || (a.createdAt < b.createdAt ? -1 : 1));
}

/** The titles of the sources that a session quotes, for choosing one. */
export async function sourceChoices(sessionId: string): Promise<{ id: string; name: string }[]> {
  return (await listSources(sessionId))
    .map(({ id, csl, urls, citeKey }) => ({ id, name: csl.title || urls[0] || citeKey }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
