import { type FileHandle, mkdir, open, rm, truncate } from 'node:fs/promises';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import type { Change } from '@/lib/model/change';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { DRAFT_SUFFIX, moveFileSync, PRIVATE_FILE, PRIVATE_FOLDER, syncFolder } from '../system/files';
import type { LibraryLog } from './library-log';
import { type Commit, checksumOf, HEADER_LINE, keyOf, toChangeLine, toCheckedLine, toHex } from './log-format';
import { putEntry } from './replay';
import { type Entry, type RowTransition, toEntry } from './row-index';

/** Copying this much takes about a millisecond, which is the longest that a push waits for it. */
const SLICE_BYTES = 256 * 1024;
/** Syncing a long copy as it grows keeps the disk from holding up the sync of an append. */
const SYNC_BYTES = 4 * 2 ** 20;
const SMALLEST_WASTE_BYTES = 2 ** 20;

type Place = Pick<Entry, 'offset' | 'length' | 'checksum'>;

/** Lays lines out after the end of a file, and notes where each will be. */
class Layout {
  readonly places = new Map<Entry, Place>();
  private lines: Buffer[] = [];
  private rows: Record<string, string> = {};

  constructor(
    public size: number,
    public count: number,
  ) {}

  add(entry: Entry, line: Buffer): void {
    const checksum = checksumOf(line);
    this.places.set(entry, { offset: this.size, length: line.length, checksum });
    this.rows[keyOf(entry)] = toHex(checksum);
    this.lines.push(line);
    this.size += line.length;
    this.count += 1;
  }

  /** The lines since the last batch, and their listing. */
  endBatch(commit?: Commit): Buffer {
    const listing = toCheckedLine({ rows: this.rows, count: this.count, ...commit });
    const bytes = Buffer.concat([...this.lines, listing]);
    this.size += listing.length;
    this.lines = [];
    this.rows = {};
    return bytes;
  }
}

/** The one writer of a library's log. What the disk has not taken yet stays in memory, where it can be read. */
export class LogWriter {
  private readonly unwritten = new Set<Entry>();
  private lastWritten: Commit | undefined;
  private readonly inTurn = pLimit(1);
  private rewriting: Promise<void> | undefined;

  constructor(
    private readonly log: LibraryLog,
    /** Completes the log's index, where that is partial. */
    private readonly readWhole?: () => Promise<void>,
  ) {}

  /** Makes a change the row's latest state, and returns its entry and the one before. */
  stage(change: Change): RowTransition {
    const line = toChangeLine(change);
    const after = toEntry(change, { offset: 0, length: line.length, checksum: checksumOf(line), line });
    const step = putEntry(this.log.state, after);
    if (step.before) this.unwritten.delete(step.before);
    this.unwritten.add(after);
    return step;
  }

  /** Resolves once all that is staged would survive a power cut. */
  async write(): Promise<void> {
    const { size, version } = this.log.state;
    // A log that the user has deleted is written again from the file that is still open.
    if (!(await this.checkInPlace()) || size === 0 || version < SCHEMA_VERSION) await this.compact();
    await this.inTurn(() => this.append());
  }

  /** Between two writes, since one that is under way would look like another program's. */
  checkInPlace(): Promise<boolean> {
    return this.inTurn(() => this.log.checkInPlace());
  }

  /** Runs `use` between two writes, and only if the file has all that the index has. */
  whenWritten(use: () => void): Promise<void> {
    return this.inTurn(() => {
      if (this.lastWritten === this.log.state.last && this.log.checkInPlace()) use();
    });
  }

  get wantsCompaction(): boolean {
    const { size, index, damage, holdsErasedText } = this.log.state;
    const isWasteful = !this.log.isPartial && size - index.bytes > Math.max(index.bytes, SMALLEST_WASTE_BYTES);
    return !!damage || holdsErasedText || isWasteful;
  }

  /** Replaces the log by one with each row's latest state alone. Appends go on while the bulk is copied. */
  compact({ modifiedAt }: { modifiedAt?: Date } = {}): Promise<void> {
    this.rewriting ??= this.rewrite(modifiedAt).finally(() => {
      this.rewriting = undefined;
    });
    return this.rewriting;
  }

  private async append(): Promise<void> {
    const { log } = this;
    const { state } = log;
    const commit = state.last;
    if (!commit || commit === this.lastWritten) return;
    const layout = new Layout(state.size, state.count);
    for (const entry of this.unwritten) layout.add(entry, log.lineOf(entry));
    const file = await open(log.path, 'a', PRIVATE_FILE);
    try {
      log.checkInPlace();
      const { size } = await file.stat();
      if (size < state.size) throw log.changed();
      // A crash or a full disk can leave half a line at the end.
      if (size > state.size) await truncate(log.path, state.size);
      await file.appendFile(layout.endBatch(commit));
      await file.datasync();
      if ((await file.stat()).size !== layout.size) throw log.changed();
      this.settle(layout, commit);
    } finally {
      await file.close();
      log.noteOwnWrite();
    }
  }

  private settle({ places, size, count }: Layout, commit: Commit | undefined): void {
    for (const [entry, { offset, length, checksum }] of places) {
      this.log.index.resize(entry, length);
      Object.assign(entry, { offset, checksum, line: undefined });
      this.unwritten.delete(entry);
    }
    Object.assign(this.log.state, { size, count });
    this.lastWritten = commit;
  }

  private async rewrite(modifiedAt: Date | undefined): Promise<void> {
    await this.readWhole?.();
    const { log } = this;
    const { state } = log;
    const path = log.path + DRAFT_SUFFIX;
    const created = await mkdir(log.folder, PRIVATE_FOLDER);
    const draft = await open(path, 'w', PRIVATE_FILE);
    const layout = new Layout(HEADER_LINE.length, 0);
    const heldErasedText = state.holdsErasedText;
    state.holdsErasedText = false;
    try {
      await draft.appendFile(HEADER_LINE);
      await this.copyNewEntries(draft, layout);
      await this.inTurn(async () => {
        const commit = state.last;
        await this.copyNewEntries(draft, layout);
        await draft.appendFile(layout.endBatch(commit));
        if (modifiedAt) await draft.utimes(modifiedAt, modifiedAt);
        await draft.datasync();
        await draft.close();
        log.checkInPlace();
        // Windows does not replace a file that is open.
        log.close();
        moveFileSync(path, log.path);
        this.settle(layout, commit);
        Object.assign(state, { damage: undefined, version: SCHEMA_VERSION });
        log.openFile();
        log.noteOwnWrite();
        await syncFolder(log.folder);
        if (created) await syncFolder(dirname(log.folder));
      });
    } catch (error) {
      state.holdsErasedText ||= heldErasedText;
      await draft.close();
      await rm(path, { force: true });
      throw error;
    }
  }

  private async copyNewEntries(draft: FileHandle, layout: Layout): Promise<void> {
    const entries = this.log.index.all().filter((candidate) => !layout.places.has(candidate));
    let written = layout.size;
    for (const entry of entries) {
      layout.add(entry, this.log.lineOf(entry));
      if (layout.size - written < SLICE_BYTES && entry !== entries.at(-1)) continue;
      await draft.appendFile(layout.endBatch());
      if (Math.floor(layout.size / SYNC_BYTES) > Math.floor(written / SYNC_BYTES)) await draft.datasync();
      written = layout.size;
    }
  }
}
