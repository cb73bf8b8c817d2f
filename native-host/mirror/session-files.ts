import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { TABLE_NAMES } from '@/lib/model/tables';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { jsonPieces } from '@/lib/text/json-pieces';
import { DRAFT_SUFFIX, namesIn, readRecord, replaceFile, writeRecord } from '../system/files';
import type { LibraryLog } from './library-log';
import type { ReplayOptions } from './replay';
import type { Entry, RowIndex, RowTransition } from './row-index';
import { type SessionReader, sessionPath } from './session-reader';
import { describeCaptures } from './written-captures';

/** Holds the revision that every session file had reached when none was waiting to be written. */
const STAMP_NAME = 'session-files.revision';

/** The sessions whose files are behind the log. */
export class StaleSessions {
  readonly ids = new Set<string>();
  private readonly stamp: number | undefined;
  /** The log's steps after the stamp, once the replay has come to that. */
  private later: RowTransition[] | undefined;

  /** For the reading of the whole log, which `endReplay` follows. */
  readonly replay: ReplayOptions = {
    onStep: (step) => this.later?.push(step),
    onCommit: ({ revision }) => {
      if (revision === this.stamp) this.later ??= [];
    },
  };

  constructor(private readonly folder: string) {
    this.stamp = readRecord(join(folder, STAMP_NAME), z.int());
  }

  endReplay(index: RowIndex): void {
    for (const step of this.later ?? []) this.touch(step, index);
    for (const { id, state } of index.of('sessions')) {
      if (!this.later || existsSync(sessionPath(this.folder, id)) !== (state === 'live')) this.ids.add(id);
    }
    this.later = undefined;
  }

  touch({ before, after }: RowTransition, index: RowIndex): void {
    if (before) this.touchEntry(before, index);
    this.touchEntry(after, index);
  }

  /** A row that belongs to the whole library, such as a source, shows in each session that refers to it. */
  private touchEntry({ table, id, state, sessionId }: Entry, index: RowIndex): void {
    if (table === 'position') return;
    if (table === 'sessions') this.ids.add(id);
    else if (sessionId) this.ids.add(sessionId);
    else if (state === 'live' && table === 'sources') {
      for (const referrer of TABLE_NAMES.flatMap((other) => index.referringTo(other, id))) {
        if (referrer.sessionId) this.ids.add(referrer.sessionId);
      }
    }
  }
}

async function writeSession(reader: SessionReader): Promise<void> {
  const contents = reader.contents();
  const written = { ...describeCaptures(reader, contents.captures), checksum: 0 };
  function* pieces(): Generator<string> {
    for (const piece of jsonPieces(toSessionJson(contents))) {
      written.checksum = crc32(piece, written.checksum);
      yield piece;
    }
  }
  await replaceFile(reader.path, pieces());
  reader.written = written;
}

/** Keeps one readable JSON file for each live session of a library. */
export class SessionFiles {
  constructor(
    private readonly log: LibraryLog,
    private readonly stale: StaleSessions,
    private readonly readerOf: (sessionId: string) => SessionReader,
  ) {}

  async write(): Promise<void> {
    const { folder, index, state } = this.log;
    const drafts = namesIn(folder).filter((name) => name.endsWith(`.json${DRAFT_SUFFIX}`));
    for (const name of drafts) await rm(join(folder, name), { force: true });
    for (const { id } of index.live('sessions')) if (!existsSync(sessionPath(folder, id))) this.stale.ids.add(id);

    for (const sessionId of [...this.stale.ids]) await this.writeIfStale(sessionId);
    if (this.stale.ids.size === 0) writeRecord(join(folder, STAMP_NAME), state.last?.revision);
  }

  async writeIfStale(sessionId: string): Promise<void> {
    if (!this.stale.ids.has(sessionId)) return;
    const { folder } = this.log;
    const reader = this.readerOf(sessionId);
    try {
      await reader.preload();
      this.stale.ids.delete(sessionId);
      if (reader.exists) await writeSession(reader);
      // A tombstone's id was never checked as a file name, so only a name that the folder lists is removed.
      else if (namesIn(folder).includes(`${sessionId}.json`)) await rm(reader.path, { force: true });
    } catch (error) {
      this.stale.ids.add(sessionId);
      throw error;
    }
  }
}
