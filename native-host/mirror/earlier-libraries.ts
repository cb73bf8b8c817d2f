// A wiped or rolled-back browser leaves its library's folder behind, and a restore copies rows out of it. When those
// are erased, their words must leave that folder too. But a folder can also be that of another profile, which is only
// closed for now. So this library notes the last token of each folder that no host has open, when it begins and when it
// restores from one, and changes a folder only while that is still its last: every host that starts writes a new one.
// Should its profile come back after all, the folder claims revision 0, and so gets every row again.

import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import type { Capture } from '@/lib/model/capture';
import type { Change } from '@/lib/model/change';
import { hashSchema, rowsNamedAfter } from '@/lib/model/copy';
import { Erasure, TRACED_TABLES } from '@/lib/model/erasure';
import { libraryIdSchema } from '@/lib/model/fields';
import { isErasureOfCopies } from '@/lib/model/merge/merge-states';
import { fileNamedBy, TABLES_WITH_FILES } from '@/lib/model/named-files';
import { referencesOf } from '@/lib/model/rules';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { digest } from '@/lib/text/digest';
import type { Presence } from '../running/presence';
import { KEPT_FILES } from '../sync/folder-on-disk';
import { readRecord, writeRecord } from '../system/files';
import { IndexFolder } from './index-folder';
import { MirroredLibraries } from './libraries';
import { LibraryLog } from './library-log';
import { keyOf, LOG_NAME, NewerFormat, rowNamedBy } from './log-format';
import { LogWriter } from './log-writer';
import type { Entry } from './row-index';
import { SessionFiles, StaleSessions } from './session-files';
import { SessionReader } from './session-reader';

const RECORD_NAME = 'earlier-libraries.json';
const TAIL_BYTES = 64 * 1024;
const ROWS_PER_TURN = 100;

/** These hold no words, and an upgrade or a tidied graph leaves tombstones in them that erase nothing. */
const WORDLESS: TableName[] = ['position', 'bearings', 'placements'];

/** By library id. `erased` stands for the tombstones that the folder has been cleared of. */
const recordSchema = z.record(libraryIdSchema, z.object({ token: z.string(), erased: z.string().optional() }));
type Noted = z.infer<typeof recordSchema>;

export const isErasure = ({ state, table }: Entry): boolean => state === 'erased' && !WORDLESS.includes(table);

/** Nothing where the log cannot be read. */
function lastTokenIn(folder: string): string | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(join(folder, LOG_NAME), 'r');
    const tail = Buffer.alloc(TAIL_BYTES);
    const length = readSync(descriptor, tail, 0, TAIL_BYTES, Math.max(0, fstatSync(descriptor).size - TAIL_BYTES));
    return [...tail.toString('latin1', 0, length).matchAll(/"token":"([^"]*)","revision"/g)].at(-1)?.[1] ?? '';
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** What must go from an earlier log, less the themes and sources that rows which stay there are filed under. */
function entriesToErase({ index }: LibraryLog, tombstones: Set<string>): Entry[] {
  const going = new Set(index.all().filter((entry) => entry.state !== 'erased' && tombstones.has(keyOf(entry))));
  for (const table of TABLE_NAMES.toReversed()) {
    const containers = referencesOf(table).filter(({ tie }) => tie === 'within');
    for (const { refersTo } of index.live(table).filter((entry) => !going.has(entry))) {
      for (const { table: container } of containers) {
        for (const id of refersTo) going.delete(index.get(container, id) as Entry);
      }
    }
  }
  return [...going];
}

/** A neighbour may repeat a quote that the earlier log never had. Its own state in this library has lost those words. */
function withContextsOf(capture: Capture, own: Capture | undefined): Capture | undefined {
  if (own?.text !== capture.text || own.url !== capture.url) return undefined;
  const size = ({ context, anchor }: Capture): number => JSON.stringify([context, anchor]).length;
  return size(own) < size(capture) ? { ...capture, context: own.context, anchor: own.anchor } : undefined;
}

async function changesFor(log: LibraryLog, own: LibraryLog, tombstones: Set<string>): Promise<Change[]> {
  const going = new Set(entriesToErase(log, tombstones));
  const lost = [...(log.state.damage?.lost ?? [])].filter((key) => tombstones.has(key)).map(rowNamedBy);
  const changes: Change[] = [...going, ...lost].map(({ table, id }) => ({ table, id }));
  const erasure = new Erasure(
    [...tombstones].map(rowNamedBy).map((key) => {
      const entry = log.index.get(key.table, key.id);
      return entry ? log.read(entry) : key;
    }),
  );
  const staying = TRACED_TABLES.flatMap((table) => log.index.of(table)).filter((entry) => !going.has(entry));
  for (const [count, entry] of staying.entries()) {
    if (count % ROWS_PER_TURN === 0) await nextTurn();
    const change = log.read(entry);
    let row = change.row && erasure.clean(change.table, change.row);
    const ownEntry = own.index.get(entry.table, entry.id);
    if (change.table === 'captures' && change.row && ownEntry && ownEntry.checksum !== entry.checksum) {
      row = withContextsOf((row ?? change.row) as Capture, own.read(ownEntry).row as Capture | undefined) ?? row;
    }
    if (row) changes.push({ ...change, row } as Change);
  }
  return changes;
}

/** Two images can have one file, which stays for as long as either does. */
function filesLeavingWith(changes: Change[], log: LibraryLog): string[] {
  const going = new Set(changes.filter(({ table, row }) => !row && TABLES_WITH_FILES.includes(table)).map(keyOf));
  const entries = going.size > 0 ? TABLES_WITH_FILES.flatMap((table) => log.index.of(table)) : [];
  const hashesOf = (isGoing: boolean): string[] =>
    entries.flatMap((entry) => (going.has(keyOf(entry)) === isGoing && fileNamedBy(log.read(entry))?.hash) || []);
  const staying = new Set(hashesOf(false));
  // An id names its file even where its line is damaged.
  const named = changes.flatMap(({ table, id, row }) => {
    const hash = row ? undefined : hashSchema.safeParse(id.slice(-64)).data;
    return hash && rowsNamedAfter(hash).some((key) => key[0] === table && key[1] === id) ? hash : [];
  });
  return [...hashesOf(true), ...named].filter((hash) => !staying.has(hash));
}

/** Whoever undoes a restore and then empties the trash has not asked to lose the library that they restored from. */
function reaches(own: LibraryLog, log: LibraryLog, key: string): boolean {
  const { table, id } = rowNamedBy(key);
  const tombstone = own.index.get(table, id);
  return log.index.get(table, id)?.state !== 'live' || (!!tombstone && isErasureOfCopies(own.read(tombstone)));
}

async function eraseFrom(folder: string, own: LibraryLog, keys: string[]): Promise<void> {
  const log = await LibraryLog.open(folder);
  try {
    const changes = await changesFor(log, own, new Set(keys.filter((key) => reaches(own, log, key))));
    if (changes.length === 0) return;
    for (const hash of filesLeavingWith(changes, log)) await rm(join(folder, KEPT_FILES, hash), { force: true });
    const textIndex = new IndexFolder(folder);
    await textIndex.clear();
    const writer = new LogWriter(log);
    for (const change of changes) writer.stage(change);
    log.state.last = log.state.last && { token: log.state.last.token, revision: 0 };
    // The log comes last, so that a host which is killed before it finds the same work to do.
    const stale = new StaleSessions(folder);
    stale.endReplay(log.index);
    await new SessionFiles(log, stale, (id) => new SessionReader(log, id)).write();
    // The library that was written last is the one that `argus export` reads.
    await writer.compact({ modifiedAt: fstatSync(log.openFile()).mtime });
    // A command may have written a segment meanwhile.
    await textIndex.clear();
  } finally {
    log.close();
  }
}

/** The folders that one library has left behind or was restored from. */
export class EarlierLibraries {
  private readonly path: string;

  constructor(
    private readonly folder: string,
    private readonly ownId: string,
    private readonly presence: Presence,
  ) {
    this.path = join(folder, ownId, RECORD_NAME);
  }

  /** The first call notes every library that is there. */
  async note(restoredId?: string): Promise<void> {
    if (!restoredId && existsSync(this.path)) return;
    const inUse = [this.ownId, ...(await this.presence.librariesInUse())];
    const noted = this.read();
    for (const { libraryId } of new MirroredLibraries(this.folder).libraries()) {
      if (inUse.includes(libraryId) || (existsSync(this.path) && libraryId !== restoredId)) continue;
      const token = lastTokenIn(join(this.folder, libraryId));
      if (token !== undefined && token !== noted[libraryId]?.token) noted[libraryId] = { token };
    }
    writeRecord(this.path, noted);
  }

  /** Takes out of them what the library's own log, read whole, has tombstones for. */
  async follow(own: LibraryLog): Promise<void> {
    const noted = Object.entries(this.read());
    const keys = noted.length > 0 ? own.index.all().filter(isErasure).map(keyOf).sort() : [];
    if (keys.length === 0) return;
    const erased = digest(keys);
    for (const [libraryId, { token }] of noted.filter(([, earlier]) => earlier.erased !== erased)) {
      const folder = join(this.folder, libraryId);
      if ((await this.presence.librariesInUse()).includes(libraryId) || lastTokenIn(folder) !== token) continue;
      await eraseFrom(folder, own, keys).catch((error: unknown) => {
        if (!(error instanceof NewerFormat)) throw error;
      });
      writeRecord(this.path, { ...this.read(), [libraryId]: { token, erased } });
    }
  }

  private read(): Noted {
    return readRecord(this.path, recordSchema) ?? {};
  }
}
