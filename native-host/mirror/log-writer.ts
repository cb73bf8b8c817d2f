import { renameSync } from 'node:fs';
import { type FileHandle, mkdir, open, rm, truncate } from 'node:fs/promises';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import type { Change } from '@/lib/model/change';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { DRAFT_SUFFIX, PRIVATE_FILE, PRIVATE_FOLDER, syncFolder } from '../system/files';
import type { LibraryLog } from './library-log';
import { type Commit, HEADER_LINE, toLogLine } from './log-format';
import { type Entry, toEntry } from './row-index';

/** Copying this much takes about a millisecond, which is the longest that a push waits for it. */
const SLICE_BYTES = 256 * 1024;
/** Syncing a long copy as it grows keeps the disk from holding up the sync of an append. */
const SYNC_BYTES = 4 * 2 ** 20;
const SMALLEST_WASTE_BYTES = 2 ** 20;

/** The one writer of a library's log. What the disk has not taken yet stays in memory, where it can be read. */
export class LogWriter {
  private readonly unwritten = new Set<Entry>();
  private lastWritten: Commit | undefined;
  private readonly inTurn = pLimit(1);
  private rewriting: Promise<void> | undefined;

  constructor(private readonly log: LibraryLog) {}

  /** Makes a change the row's latest state, and returns its entry and the one before. */
  stage(change: Change): { before: Entry | undefined; after: Entry } {
    const line = toLogLine(change);
    const after = toEntry(change, { offset: 0, length: line.length, line });
    const before = this.log.put(after);
    if (before) this.unwritten.delete(before);
    this.unwritten.add(after);
    return { before, after };
  }

  /** Resolves once all that is staged would survive a power cut. */
  async write(): Promise<void> {
    // A log that the user has deleted is written again from the file that is still open.
    if (this.log.size === 0 || this.log.version < SCHEMA_VERSION || !this.log.isInPlace()) await this.compact();
    await this.inTurn(() => this.append());
  }

  get wantsCompaction(): boolean {
    const { size, index, damaged, holdsErasedText } = this.log;
    return damaged || holdsErasedText || size - index.bytes > Math.max(index.bytes, SMALLEST_WASTE_BYTES);
  }

  /** Replaces the log by one with each row's latest state alone. Appends go on while the bulk is copied. */
  compact(): Promise<void> {
    this.rewriting ??= this.rewrite().finally(() => {
      this.rewriting = undefined;
    });
    return this.rewriting;
  }

  private async append(): Promise<void> {
    const { log } = this;
    const [entries, commit] = [[...this.unwritten], log.last];
    if (!commit || commit === this.lastWritten) return;
    const file = await open(log.path, 'a', PRIVATE_FILE);
    try {
      const { size } = await file.stat();
      if (size < log.size) throw new Error('another program cut its log short');
      // A crash or a full disk can leave half a line at the end.
      if (size > log.size) await truncate(log.path, log.size);
      const bytes = Buffer.concat([...entries.map((entry) => log.lineOf(entry)), toLogLine(commit)]);
      await file.appendFile(bytes);
      await file.datasync();
      let offset = log.size;
      for (const entry of entries) {
        this.place(entry, { offset, length: entry.length });
        offset += entry.length;
      }
      log.size += bytes.length;
      this.lastWritten = commit;
    } finally {
      await file.close();
    }
  }

  private place(entry: Entry, { offset, length }: Place): void {
    entry.offset = offset;
    this.log.index.resize(entry, length);
    entry.line = undefined;
    this.unwritten.delete(entry);
  }

  private async rewrite(): Promise<void> {
    const { log } = this;
    const path = log.path + DRAFT_SUFFIX;
    const created = await mkdir(log.folder, PRIVATE_FOLDER);
    const draft: Draft = { file: await open(path, 'w', PRIVATE_FILE), size: 0, places: new Map() };
    const heldErasedText = log.holdsErasedText;
    log.holdsErasedText = false;
    try {
      await extend(draft, [HEADER_LINE]);
      await this.copyNewEntries(draft);
      await this.inTurn(async () => {
        const commit = log.last;
        await this.copyNewEntries(draft);
        if (commit) await extend(draft, [toLogLine(commit)]);
        await draft.file.datasync();
        await draft.file.close();
        // Windows does not replace a file that is open.
        log.close();
        renameSync(path, log.path);
        for (const [entry, place] of draft.places) this.place(entry, place);
        log.size = draft.size;
        log.damaged = false;
        log.version = SCHEMA_VERSION;
        log.openFile();
        await syncFolder(log.folder);
        if (created) await syncFolder(dirname(log.folder));
        this.lastWritten = commit;
      });
    } catch (error) {
      log.holdsErasedText ||= heldErasedText;
      await draft.file.close();
      await rm(path, { force: true });
      throw error;
    }
  }

  private async copyNewEntries(draft: Draft): Promise<void> {
    let slice: Buffer[] = [];
    let end = draft.size;
    for (const entry of this.log.index.all().filter((candidate) => !draft.places.has(candidate))) {
      const line = this.log.lineOf(entry);
      draft.places.set(entry, { offset: end, length: line.length });
      slice.push(line);
      end += line.length;
      if (end - draft.size < SLICE_BYTES) continue;
      await extend(draft, slice);
      slice = [];
    }
    await extend(draft, slice);
  }
}

interface Draft {
  file: FileHandle;
  size: number;
  places: Map<Entry, Place>;
}

type Place = Pick<Entry, 'offset' | 'length'>;

async function extend(draft: Draft, lines: Buffer[]): Promise<void> {
  const bytes = Buffer.concat(lines);
  await draft.file.appendFile(bytes);
  if ((draft.size % SYNC_BYTES) + bytes.length >= SYNC_BYTES) await draft.file.datasync();
  draft.size += bytes.length;
}
