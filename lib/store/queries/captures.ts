import type { Capture } from '@/lib/model/capture';
import { type CaptureFilter, matchesFilter } from '@/lib/model/capture-filter';
import { database } from '../database';
import { taggedSourceFinder } from './tags';

const PAGE_ROWS = 500;

const newestFirst = (a: Capture, b: Capture): number => (a.createdAt < b.createdAt ? 1 : -1);

/** A session's captures that pass a filter, newest first. It reads in short pages, so a key press never waits. */
export async function findCaptures(sessionId: string, filter: CaptureFilter, limit = Infinity): Promise<Capture[]> {
  const taggedSourcesOf = filter.tag === undefined ? undefined : taggedSourceFinder(filter.tag);
  const passing = (captures: Capture[], tagged?: ReadonlySet<string>): Capture[] =>
    captures.filter((capture) => capture.sessionId === sessionId && matchesFilter(capture, filter, tagged));

  const narrow = (['pageKey', 'sourceId'] as const).find((field) => filter[field] !== undefined);
  if (narrow) {
    const captures = await database.captures.where({ [narrow]: filter[narrow] }).toArray();
    return passing(captures, taggedSourcesOf && (await taggedSourcesOf(captures)))
      .sort(newestFirst)
      .slice(0, limit);
  }

  const field = (['subtopicId', 'themeId'] as const).find((name) => filter[name] !== undefined);
  const id = field ? filter[field] : sessionId;
  const found: Capture[] = [];
  // Captures can share a time, as in an import, so a page goes on after those of its time that were read already.
  let [latest, readAtLatest] = [filter.before ?? '\uffff', 0];
  for (let rows = Math.min(limit, PAGE_ROWS); found.length < limit; rows = PAGE_ROWS) {
    // An offset has the browser read row by row, so a few rows are rather read twice.
    const readAgain = readAtLatest < PAGE_ROWS ? readAtLatest : 0;
    const read = await database.captures
      .where(`[${field ?? 'sessionId'}+createdAt]`)
      .between([id, filter.since ?? ''], [id, latest], true, true)
      .reverse()
      .offset(readAtLatest - readAgain)
      .limit(readAgain + rows)
      .toArray();
    const page = read.slice(readAgain);
    found.push(...passing(page, taggedSourcesOf && (await taggedSourcesOf(page))));
    const last = page[rows - 1]?.createdAt;
    if (!last) break;
    readAtLatest = (last === latest ? readAtLatest : 0) + page.filter(({ createdAt }) => createdAt === last).length;
    latest = last;
  }
  return found.slice(0, limit);
}

export function getCapture(id: string): Promise<Capture | undefined> {
  return database.captures.get(id);
}

/** Those that still exist, in the order asked for. */
export async function getCaptures(ids: string[]): Promise<Capture[]> {
  return (await database.captures.bulkGet(ids)).filter((capture) => capture !== undefined);
}

export interface LastCapture {
  capture: Capture;
  /** The step that undoes it, for as long as history holds that. */
  groupId?: string;
  /** The press changed only how the capture bears on a claim. */
  onlyAttached?: boolean;
}

/** What the last press saved or re-weighted in a session. */
export async function lastCapture(sessionId: string): Promise<LastCapture | undefined> {
  const sequences = await database.history.where('captureId').above('').primaryKeys();
  for (const sequence of sequences.sort((a, b) => b - a)) {
    const step = await database.history.get(sequence);
    const capture = step?.stack === 'undo' && step.captureId ? await getCapture(step.captureId) : undefined;
    if (capture?.sessionId !== sessionId) continue;
    return { capture, groupId: step?.groupId, onlyAttached: step?.edits.every(({ table }) => table === 'bearings') };
  }
  const [newest] = await findCaptures(sessionId, {}, 1);
  return newest && { capture: newest };
}

export function countCaptures(field: 'sessionId' | 'themeId' | 'subtopicId', id: string): Promise<number> {
  return database.captures.where(field).equals(id).count();
}
