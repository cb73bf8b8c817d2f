import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { TABLE_NAMES } from '@/lib/model/tables';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { jsonPieces } from '@/lib/text/json-pieces';
import { DRAFT_SUFFIX, namesIn, readRecord, replaceFile, writeRecord } from '../system/files';
import type { LibraryLog } from './library-log';
import type { Entry } from './row-index';
import type { SessionReader } from './session-reader';

/** Holds the revision that every session file had reached when none was waiting to be written. */
const STAMP_NAME = 'session-files.revision';

/** Keeps one readable JSON file for each live session of a library. */
export class SessionFiles {
  private readonly stale = new Set<string>();

  constructor(
    private readonly log: LibraryLog,
    private readonly readerOf: (sessionId: string) => SessionReader,
  ) {
    const current = readRecord(join(log.folder, STAMP_NAME), z.int()) === log.last?.revision;
    for (const { table, id, state } of log.index.all()) {
      if (table !== 'sessions') continue;
      if (!current || existsSync(this.pathOf(id)) !== (state === 'live')) this.stale.add(id);
    }
  }

  /** A row that belongs to the whole library, such as a source, shows in each session that refers to it. */
  touch({ table, id, state, sessionId }: Entry): void {
    if (table === 'position') return;
    if (table === 'sessions') this.stale.add(id);
    else if (sessionId) this.stale.add(sessionId);
    else if (state === 'live') {
      for (const referrer of TABLE_NAMES.flatMap((other) => this.log.index.referringTo(other, id))) {
        if (referrer.sessionId) this.stale.add(referrer.sessionId);
      }
    }
  }

  async write(): Promise<void> {
    const drafts = namesIn(this.log.folder).filter((name) => name.endsWith(`.json${DRAFT_SUFFIX}`));
    for (const name of drafts) await rm(join(this.log.folder, name), { force: true });
    for (const { id } of this.log.index.live('sessions')) if (!existsSync(this.pathOf(id))) this.stale.add(id);

    for (const sessionId of [...this.stale]) {
      try {
        await this.writeOne(this.readerOf(sessionId));
      } catch (error) {
        this.stale.add(sessionId);
        throw error;
      }
    }
    if (this.stale.size === 0) writeRecord(join(this.log.folder, STAMP_NAME), this.log.last?.revision);
  }

  private async writeOne(reader: SessionReader): Promise<void> {
    await reader.preload();
    this.stale.delete(reader.sessionId);
    const path = this.pathOf(reader.sessionId);
    if (reader.exists) await replaceFile(path, jsonPieces(toSessionJson(reader.contents())));
    // A tombstone's id was never checked as a file name, so only a name that the folder lists is removed.
    else if (namesIn(this.log.folder).includes(`${reader.sessionId}.json`)) await rm(path, { force: true });
  }

  private pathOf(sessionId: string): string {
    return join(this.log.folder, `${sessionId}.json`);
  }
}
