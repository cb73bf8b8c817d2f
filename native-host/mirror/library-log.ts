import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '@/lib/model/change';
import { SCHEMA_VERSION, upgradeChange } from '@/lib/model/upgrades';
import { Refusal } from '@/lib/text/refusal';
import { isMissing } from '../system/files';
import { checksumOf, LOG_NAME, NEWLINE, toChangeLine, withoutCheck } from './log-format';
import { emptyState, type LogState, putEntry, type ReplayOptions, replay } from './replay';
import type { Entry, RowIndex } from './row-index';

/** The log is no longer what was read of it, so nothing more can be read or written until it is opened again. */
export class LogChanged extends Refusal {}

const ENDING_LENGTH = 64;

const fingerprintOf = ({ ino, size, mtimeMs }: Stats): string => `${ino} ${size} ${mtimeMs}`;

/** One library as its log has it. Opening and reading never write. */
export class LibraryLog {
  readonly path: string;
  state: LogState = emptyState();
  /** Until `readWhole` has ended, the index has only the rows of a saved start, and those that came after it. */
  isPartial = false;
  /** Another program has written to the file, or a line has been damaged since it was read. */
  hasChanged = false;
  private fingerprint: string | undefined;
  private lastEnding = '';
  private descriptor: number | undefined;

  constructor(readonly folder: string) {
    this.path = join(folder, LOG_NAME);
  }

  /** A folder with no log is an empty library. With `start`, only the lines after it are read. */
  static async open(folder: string, options: ReplayOptions & { start?: LogState } = {}): Promise<LibraryLog> {
    const log = new LibraryLog(folder);
    try {
      const file = fstatSync(log.openFile());
      log.fingerprint = fingerprintOf(file);
      log.state = options.start ?? log.state;
      log.isPartial = !!options.start;
      if (file.isDirectory()) throw new Error(`${LOG_NAME} is a folder`);
      await replay(log.state, log.openFile(), file.size, options);
      log.lastEnding = log.ending();
    } catch (error) {
      log.close();
      if (!isMissing(error)) throw error;
    }
    return log;
  }

  get index(): RowIndex {
    return this.state.index;
  }

  /** Completes a partial index, and so checks every line. Rows can be read and appended meanwhile. */
  async readWhole(options: ReplayOptions): Promise<void> {
    const [whole, { size }] = [emptyState(), this.state];
    await replay(whole, this.openFile(), size, options);
    if (whole.damage || whole.size !== size) throw this.changed();
    for (const entry of this.index.all()) {
      const step = putEntry(whole, entry);
      if (step.before?.checksum !== entry.checksum) options.onStep?.(step);
    }
    this.state.index = whole.index;
    this.state.holdsErasedText ||= whole.holdsErasedText;
    this.isPartial = false;
  }

  /** For a process that only reads: takes in what has been appended. It throws if the log has been written anew. */
  async readAppended(options: ReplayOptions): Promise<void> {
    this.close();
    const file = this.stat();
    if (!file || this.hasChanged) throw this.changed();
    if (fingerprintOf(file) === this.fingerprint) return;
    if (file.size <= this.state.size || this.ending() !== this.lastEnding) throw this.changed();
    this.fingerprint = fingerprintOf(file);
    await replay(this.state, this.openFile(), file.size, options);
    this.lastEnding = this.ending();
  }

  /** Synchronous, so that no compaction can move a line between finding it and reading it. */
  lineOf(entry: Entry): Buffer {
    if (entry.line) return entry.line;
    const line = Buffer.allocUnsafe(entry.length);
    const bytesRead = readSync(this.openFile(), line, 0, entry.length - 1, entry.offset);
    // The newline itself may be what is damaged.
    line[bytesRead] = NEWLINE;
    if (bytesRead < entry.length - 1 || checksumOf(line) !== entry.checksum) throw this.changed();
    const { version } = this.state;
    return version === SCHEMA_VERSION ? line : toChangeLine(upgradeChange(withoutCheck<Change>(line), version));
  }

  read(entry: Entry): Change {
    return withoutCheck(this.lineOf(entry));
  }

  /** Whether there is a file at the path. It throws if that is not the file as this process last left it. */
  checkInPlace(): boolean {
    const file = this.stat();
    if (this.hasChanged || (file && fingerprintOf(file) !== this.fingerprint)) throw this.changed();
    return !!file;
  }

  /** Call it after each write, whether or not that failed. */
  noteOwnWrite(): void {
    const file = this.stat();
    this.fingerprint = file && fingerprintOf(file);
  }

  changed(): LogChanged {
    this.hasChanged = true;
    return new LogChanged(`${this.path} was changed while it was being read`);
  }

  openFile(): number {
    this.descriptor ??= openSync(this.path, 'r');
    return this.descriptor;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** The checksum with which the last whole line ends. A log that was written anew has another at that place. */
  private ending(): string {
    const bytes = Buffer.alloc(Math.min(ENDING_LENGTH, this.state.size));
    readSync(this.openFile(), bytes, 0, bytes.length, this.state.size - bytes.length);
    return bytes.toString('latin1');
  }

  private stat(): Stats | undefined {
    try {
      return statSync(this.path);
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }
}
