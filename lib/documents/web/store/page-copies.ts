import { readTextOfCopy } from '@/lib/documents/files/store/kept-texts';
import type { Capture } from '@/lib/model/capture';
import { type Copy, copyId, type MissingCopy } from '@/lib/model/copy';
import { pageKey } from '@/lib/model/page-key';
import { now } from '@/lib/model/time';
import { holdsWords } from '@/lib/model/whole-text';
import type { CopyCause } from '@/lib/protocol/snapshot';
import type { Command } from '@/lib/store/commit';
import { database, type Tables } from '@/lib/store/database';
import { putWholeFile } from '@/lib/store/file-uses';
import type { Bytes } from '@/lib/store/kept-files';

type Cause = Pick<CopyCause, 'id' | 'groupId'>;

/** The first that has not been undone or deleted meanwhile, with the source that it has now. */
export async function liveCause(
  causes: Cause[],
  { captures, claims }: Tables = database,
): Promise<(Cause & { sourceId: string }) | undefined> {
  for (const { id, groupId } of causes) {
    const sourceId = ((await captures.get(id)) ?? (await claims.get(id)))?.sourceId;
    if (sourceId) return { id, groupId, sourceId };
  }
  return undefined;
}

/** Newest first. */
export async function copiesOfPage(sourceId: string, url: string): Promise<Copy[]> {
  const copies = await database.copies.where({ sourceId }).sortBy('createdAt');
  return copies.filter((copy) => copy.type === 'text/html' && pageKey(copy.url) === pageKey(url)).reverse();
}

/** Those of some quotes that none of these copies holds. */
export async function quotesBeyond(copies: Copy[], quotes: string[]): Promise<string[]> {
  let lacking = quotes.filter(Boolean);
  for (const copy of copies) {
    const text = lacking.length > 0 && (await readTextOfCopy(copy))?.text;
    if (text) lacking = lacking.filter((quote) => !holdsWords(text, quote));
  }
  return lacking;
}

export async function quotesFromPage(sourceId: string, url: string): Promise<Capture[]> {
  const captures = await database.captures.where({ sourceId }).toArray();
  return captures.filter((capture) => capture.anchor && pageKey(capture.url) === pageKey(url));
}

export type PageToKeep = Pick<Copy, 'hash' | 'url' | 'title' | 'createdAt' | 'edition' | 'problem'> & { bytes: Bytes };

/**
 * The row and the file are written together, since no other place has the bytes. The copy joins the step of the capture
 * that it was made for, and so goes when that is undone. It gives nothing where that has happened already.
 */
export function addPageCopy({ bytes, ...page }: PageToKeep, causes: Cause[]): Command<Copy | undefined> {
  return {
    async run(changes) {
      const { tables } = changes;
      const cause = await liveCause(causes, tables);
      if (!cause) return undefined;
      const { sourceId, groupId = '' } = cause;
      const copy: Copy = { ...page, id: copyId(page), type: 'text/html', size: bytes.length, name: '', sourceId };
      await changes.put('copies', copy);
      await putWholeFile(tables, copy.hash, bytes);
      const step = await tables.history.where({ groupId }).last();
      if (step?.stack === 'undo')
        await tables.history.put({ ...step, edits: [...step.edits, { table: 'copies', id: copy.id, did: 'add' }] });
      return copy;
    },
  };
}

/** With no `problem`, the copy is under way. */
export async function noteMissingCopy(sourceId: string, url: string, problem?: string): Promise<void> {
  await database.missingCopies.put({ pageKey: pageKey(url), sourceId, url, problem, at: now() });
}

export async function forgetMissingCopy(url: string): Promise<void> {
  await database.missingCopies.delete(pageKey(url));
}

/** For a worker that has just started, and so is making none of those that were begun before. */
export async function giveUpUnfinishedCopies(startedAt: string, problem: string): Promise<void> {
  const unfinished = database.missingCopies.filter((missing) => !missing.problem && missing.at < startedAt);
  if ((await unfinished.clone().count()) > 0) await unfinished.modify({ problem });
}

/** The pages of a source whose latest capture got no copy, each with the reason. */
export async function missingCopiesOf(sourceId: string): Promise<(MissingCopy & { problem: string })[]> {
  const missing = await database.missingCopies.where({ sourceId }).toArray();
  return missing.flatMap(({ problem, ...page }) => (problem ? { ...page, problem } : []));
}
