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
export async function readKeptFile(log: LibraryLog, hash: string): Promise<Buffer | undefined> {
  const file = await readFile(join(log.folder, KEPT_FILES, hash)).catch(() => undefined);
  return file && createHash('sha256').update(file).digest('hex') === hash ? file : undefined;
}

async function readText(log: LibraryLog, text: ListedText): Promise<WholeText | undefined> {
  if (!text.copy) return textOfPassages(rowsAt(log, 'passages', log.index.referringTo('passages', text.id)));
  const file = await readKeptFile(log, fileOfText(text));
  try {
    return file && parseWholeText(file.toString());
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

/** A mirrored library's whole texts with their index. A folder that cannot be written costs only time. */
export class MirroredTexts {
  readonly library: TextLibrary;
  private readonly folder: IndexFolder;
  private hasSaved = false;

  /** Once `signal` is aborted, reading a text fails, and so indexing ends. */
  constructor(
    private readonly log: LibraryLog,
    signal?: AbortSignal,
  ) {
    const folder = new IndexFolder(log.folder);
    this.folder = folder;
    this.library = new TextLibrary({
      async read(text) {
        signal?.throwIfAborted();
        return readText(log, text);
      },
      segmentIds: async () => folder.ids(),
      readSegment: (id) => folder.read(id),
      deleteSegment: (id) => folder.delete(id).catch(() => undefined),
      saveSegment: (id, bytes, texts) => {
        this.hasSaved = true;
        return folder.save(
          id,
          bytes,
          texts.map(({ name }) => name),
        );
      },
    });
  }

  list(): ListedText[] {
    const { log } = this;
    return [
      ...textsOfCopies(rowsAt(log, 'texts'), rowsAt(log, 'copies')),
      ...rowsAt(log, 'filedSources').map((row) => textOfFiledSource(row, passageIdsOf(log.index, row.id))),
    ];
  }

  /** Brings the index up to date. `onSegment` hears how far that has got. */
  async complete(onSegment?: (done: number) => void): Promise<void> {
    this.hasSaved = false;
    try {
      await this.library.complete(onSegment);
    } finally {
      if (this.hasSaved) await followErasures(this.log, this.folder).catch(() => undefined);
    }
  }
}
