import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Rows, TableName } from '@/lib/model/tables';
import { parseWholeText, textOfPassages, type WholeText } from '@/lib/model/whole-text';
import { fileOfText, textOfFiledSource, textsOfCopies } from '@/lib/search/listed-texts';
import { type ListedText, TextLibrary } from '@/lib/search/text-library';
import { KEPT_FILES } from '../sync/folder-on-disk';
import { IndexFolder, passageIdsOf } from './index-folder';
import { LibraryLog, LogChanged } from './library-log';
import type { Entry } from './row-index';

export function rowsAt<T extends TableName>(
  log: LibraryLog,
  table: T,
  entries: Entry[] = log.index.live(table),
): Rows[T][] {
  return entries.map((entry) => log.read(entry).row as Rows[T]);
}

/** A file's name proves nothing, and one damaged digit would make a true quotation false. */
async function readText(log: LibraryLog, text: ListedText): Promise<WholeText | undefined> {
  if (!text.copy) return textOfPassages(rowsAt(log, 'passages', log.index.referringTo('passages', text.id)));
  const hash = fileOfText(text);
  try {
    const file = await readFile(join(log.folder, KEPT_FILES, hash));
    return createHash('sha256').update(file).digest('hex') === hash ? parseWholeText(file.toString()) : undefined;
  } catch {
    return undefined;
  }
}

/** The trash may have been emptied while a segment was made, and the host has then not seen that segment. */
async function followErasures(log: LibraryLog, folder: IndexFolder): Promise<void> {
  try {
    log.checkInPlace();
  } catch (error) {
    if (!(error instanceof LogChanged)) throw error;
    const latest = await LibraryLog.open(log.folder);
    await folder.keepOnlyLive(latest.index).finally(() => latest.close());
  }
}

/**
 * A mirrored library's whole texts with their index, which is brought up to date. A folder that cannot be written costs
 * only time. `onSegment` hears how far the indexing has got.
 */
export async function openMirroredTexts(log: LibraryLog, onSegment?: (done: number) => void): Promise<TextLibrary> {
  const folder = new IndexFolder(log.folder);
  let hasSaved = false;
  const library = new TextLibrary({
    read: (text) => readText(log, text),
    segmentIds: async () => folder.ids(),
    readSegment: (id) => folder.read(id),
    deleteSegment: (id) => folder.delete(id).catch(() => undefined),
    async saveSegment(id, bytes, texts) {
      hasSaved = true;
      await folder.save(
        id,
        bytes,
        texts.map(({ name }) => name),
      );
    },
  });
  await library.open([
    ...textsOfCopies(rowsAt(log, 'texts'), rowsAt(log, 'copies')),
    ...rowsAt(log, 'filedSources').map((row) => textOfFiledSource(row, passageIdsOf(log.index, row.id))),
  ]);
  await library.complete(onSegment);
  if (hasSaved) await followErasures(log, folder).catch(() => undefined);
  return library;
}
