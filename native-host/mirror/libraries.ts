import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { libraryIdSchema } from '@/lib/model/fields';
import type { TableName } from '@/lib/model/tables';
import type { LibraryOnDisk, LibraryPage } from '@/lib/protocol/host-calls';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { namesIn } from '../system/files';
import { LibraryLog } from './library-log';
import { LOG_NAME } from './log-format';
import { damagedRowCount } from './replay';
import type { Entry } from './row-index';
import { sessionsOf } from './session-reader';
import { addStandIns } from './stand-ins';

const PAGE_BYTES = 2 * 2 ** 20;

function summaryOf(log: LibraryLog): Omit<LibraryOnDisk, 'libraryId' | 'writtenAt'> {
  addStandIns(log);
  const count = (table: TableName): number => log.index.live(table).length;
  return {
    sessionNames: sessionsOf(log).map(({ name }) => name),
    captureCount: count('captures'),
    claimCount: count('claims'),
    boardCount: new Set(log.index.live('boardNodes').map(({ sessionId }) => sessionId)).size,
    sourceCount: count('sources'),
    questionCount: count('exchanges'),
  };
}

/** Every library in the mirror's folder, for export and restore. It never writes. */
export class MirroredLibraries {
  /** The library that a restore is reading, kept open so that its pages are of one moment. */
  private reading: { libraryId: string; log: LibraryLog; entries: Entry[] } | undefined;

  constructor(private readonly folder: string) {}

  /** The one written last comes first. */
  libraries(): Pick<LibraryOnDisk, 'libraryId' | 'writtenAt'>[] {
    return namesIn(this.folder)
      .filter((name) => libraryIdSchema.safeParse(name).success)
      .flatMap((libraryId) => {
        const path = join(this.folder, libraryId, LOG_NAME);
        return existsSync(path) ? [{ libraryId, writtenAt: statSync(path).mtime.toISOString() }] : [];
      })
      .sort((a, b) => b.writtenAt.localeCompare(a.writtenAt));
  }

  async open(libraryId: string): Promise<LibraryLog> {
    const known = this.libraries().map((library) => library.libraryId);
    if (!known.includes(libraryId)) {
      throw new Refusal(`There is no library ${libraryId} in ${this.folder}. It has: ${known.join(', ') || 'none'}`);
    }
    return LibraryLog.open(join(this.folder, libraryId)).catch((error) => {
      throw new Refusal(`The library ${libraryId} cannot be read: ${messageOf(error)}`);
    });
  }

  /** A library that cannot be read is left out, since it could not be restored. */
  async describe(exceptId: string | undefined): Promise<LibraryOnDisk[]> {
    const described: LibraryOnDisk[] = [];
    for (const library of this.libraries().filter(({ libraryId }) => libraryId !== exceptId)) {
      const log = await this.open(library.libraryId).catch(() => undefined);
      if (!log) continue;
      described.push({ ...library, ...summaryOf(log) });
      log.close();
    }
    return described;
  }

  /** Tombstones are left out: a restore removes nothing. */
  async readPage(libraryId: string, offset: number): Promise<LibraryPage> {
    if (offset === 0 || this.reading?.libraryId !== libraryId) {
      const log = await this.open(libraryId);
      this.stopReading();
      this.reading = { libraryId, log, entries: log.index.all().filter(({ state }) => state !== 'erased') };
    }
    const { log, entries } = this.reading;
    let end = offset;
    for (let bytes = 0; end < entries.length && bytes < PAGE_BYTES; end += 1) bytes += entries[end]?.length ?? 0;
    const changes = entries.slice(offset, end).map((entry) => log.read(entry));
    if (end >= entries.length) this.stopReading();
    const damaged = damagedRowCount(log.state.damage);
    return { changes, total: entries.length, damaged, next: end < entries.length ? end : null };
  }

  private stopReading(): void {
    this.reading?.log.close();
    this.reading = undefined;
  }
}
