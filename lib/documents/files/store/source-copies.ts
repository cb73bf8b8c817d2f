// What screens and readers ask of the kept copies: those of a source, of a page, and the one that a capture is in.
import type { Capture } from '@/lib/model/capture';
import { type Copy, copyId, type KeptText } from '@/lib/model/copy';
import { pageKey } from '@/lib/model/page-key';
import { holdsWords } from '@/lib/model/whole-text';
import { database } from '@/lib/store/database';
import { findCaptures, getCaptures } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { readTextOfCopy } from './kept-texts';

export interface ListedCopy extends Copy {
  /** Whether its file has arrived in this browser. */
  isHere: boolean;
  /** Nothing until it has been read. Where two computers have each read it, the fuller. */
  text?: KeptText;
}

async function listed(copy: Copy): Promise<ListedCopy> {
  const [file, earlierFile, texts] = await Promise.all([
    database.files.get(copy.hash),
    database.keptPdfs.get(copy.hash),
    database.texts.where({ copyId: copy.id }).sortBy('words'),
  ]);
  return { ...copy, isHere: !!(file ?? earlierFile), text: texts.at(-1) };
}

export async function getCopy(hash: string): Promise<ListedCopy | undefined> {
  const copy = await database.copies.get(copyId({ hash }));
  return copy && listed(copy);
}

/** Newest first. */
export async function copiesOfSource(sourceId: string): Promise<ListedCopy[]> {
  return Promise.all((await database.copies.where({ sourceId }).reverse().sortBy('createdAt')).map(listed));
}

/** Those that show one document at different times. A work's pages are apart, but any two of its PDFs are versions. */
export function versionsAmong(copies: ListedCopy[], { type, url }: Copy): ListedCopy[] {
  return copies.filter((copy) => copy.type === type && (type !== 'text/html' || pageKey(copy.url) === pageKey(url)));
}

/** Nothing where it has not been read, or its words have not arrived or are damaged. */
export async function wordsOfCopy(copy: Copy): Promise<string | undefined> {
  return (await readTextOfCopy(copy).catch(() => undefined))?.text;
}

/** A page that was read through a library's proxy has two addresses. */
function isOfPage(capture: Capture, { type, url }: Copy): boolean {
  return type === 'text/html' && [capture.pageKey, pageKey(capture.url)].includes(pageKey(url));
}

/** Of the copies of a capture's page that hold its words, the nearest in time. Failing that, one that is not read yet. */
export async function pageCopyOf(capture: Capture): Promise<ListedCopy | undefined> {
  const { sourceId, createdAt, text, correction } = capture;
  const distance = (copy: Copy): number => Math.abs(Date.parse(copy.createdAt) - Date.parse(createdAt));
  const copies = (sourceId ? await copiesOfSource(sourceId) : [])
    .filter((copy) => copy.isHere && isOfPage(capture, copy))
    .sort((a, b) => distance(a) - distance(b));
  const wordings = [text, correction?.original.text ?? text];
  let unread: ListedCopy | undefined;
  for (const copy of copies) {
    const words = await wordsOfCopy(copy);
    if (words === undefined) unread ??= copy;
    else if (wordings.some((wording) => holdsWords(words, wording))) return copy;
  }
  return unread;
}

/** The active session's quotes from a copy's page, whenever they were taken, and one that is sought from any session. */
export async function quotesOfPage(copy: Copy, soughtId = ''): Promise<Capture[]> {
  const [filing, sought] = await Promise.all([currentFiling(), getCaptures([soughtId])]);
  const { sourceId } = copy;
  const own = filing && sourceId ? await findCaptures(filing.session.id, { sourceId }) : [];
  return [...own.filter(({ id }) => id !== soughtId), ...sought].filter(
    (capture) => capture.kind === 'quote' && isOfPage(capture, copy),
  );
}
