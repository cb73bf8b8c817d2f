import Dexie from 'dexie';
import type { Capture, Doubt } from '@/lib/model/capture';
import { database } from '@/lib/store/database';

/** From every session, a source at a time and in the order of its pages. */
export async function doubtedCaptures(): Promise<Capture[]> {
  const captures = await database.captures.orderBy('doubt').toArray();
  return captures.sort(
    (a, b) => a.title.localeCompare(b.title) || (a.page ?? 0) - (b.page ?? 0) || (a.createdAt < b.createdAt ? -1 : 1),
  );
}

export function countDoubted(doubt?: Doubt): Promise<number> {
  return (doubt ? database.captures.where({ doubt }) : database.captures.orderBy('doubt')).count();
}

/** Quotes from a PDF that no witness has seen, because version 0.2.0 took them. They come a file at a time. */
export function unauditedQuotes(limit: number): Promise<Capture[]> {
  return database.captures
    .where('[anchor.version+anchor.fingerprint]')
    .between([1, Dexie.minKey], [1, Dexie.maxKey])
    .limit(limit)
    .toArray();
}
