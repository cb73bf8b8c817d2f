import { pagesOf } from '@/lib/documents/kinds';
import type { Excerpt } from '@/lib/model/answer';
import type { Capture } from '@/lib/model/capture';
import { type Evidence, evidenceOf, type Scope } from '@/lib/model/evidence';
import type { Passage } from '@/lib/model/passage';
import { authorYear } from '@/lib/sources/citation';
import { database } from '@/lib/store/database';
import { excerpt } from '@/lib/text/excerpt';

const PAGE_ROWS = 500;

export async function asEvidence(rows: (Capture | Passage)[]): Promise<Evidence[]> {
  const described = await database.descriptions.bulkGet(rows.flatMap(({ id, kind }) => (kind === 'region' ? id : [])));
  const descriptions = new Map(described.map((description) => [description?.id, description?.text]));
  return rows.map((row) => evidenceOf(row, descriptions.get(row.id)));
}

/** Those that still exist, captures and passages alike, by id. */
export async function getEvidence(ids: string[]): Promise<Map<string, Evidence>> {
  const rows = [...(await database.captures.bulkGet(ids)), ...(await database.passages.bulkGet(ids))];
  const found = await asEvidence(rows.filter((row) => row !== undefined));
  return new Map(found.map((evidence) => [evidence.id, evidence]));
}

/** In short reads, so that a key press never waits. */
export async function* evidenceIn({ level, sessionId, themeId }: Scope): AsyncGenerator<Evidence> {
  for (const table of [database.captures, database.passages]) {
    const rows =
      level === 'library' ? table.toCollection() : table.where(level === 'theme' ? { themeId } : { sessionId });
    const ids = await rows.primaryKeys();
    for (let start = 0; start < ids.length; start += PAGE_ROWS) {
      const page = await table.bulkGet(ids.slice(start, start + PAGE_ROWS));
      yield* await asEvidence(page.filter((row) => row !== undefined));
    }
  }
}

/** Names each by author, title and page. An address can hold a secret, so none is given. */
export async function excerptsOf(found: Evidence[]): Promise<Excerpt[]> {
  const sources = await database.sources.bulkGet(found.map(({ sourceId }) => sourceId ?? ''));
  return found.map(({ id, from, text, weight, modelWritten, locator }, index) => {
    const csl = sources[index]?.csl;
    const parts = [csl && authorYear(csl), excerpt(csl?.title ?? '', 200), pagesOf({ locator })];
    return { id, from, text, weight, modelWritten, label: parts.filter(Boolean).join(', ') || 'No source' };
  });
}

export function getPassage(id: string): Promise<Passage | undefined> {
  return database.passages.get(id);
}
