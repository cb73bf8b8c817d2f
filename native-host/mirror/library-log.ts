import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '@/lib/model/change';
import { SCHEMA_VERSION, upgradeChange } from '@/lib/model/upgrades';
import { isMissing } from '../system/files';
import { type Commit, LOG_NAME, parseLine, scanLines, toLogLine } from './log-format';
import { type Entry, RowIndex, toEntry } from './row-index';

/** One library as its log has it. Opening and reading never write. */
export class LibraryLog {
  readonly index = new RowIndex();
  readonly path: string;
  last: Commit | undefined;
  /** Where the last whole line ends. */
  size = 0;
  /** A line could not be read, so a row may be missing or out of date. */
  damaged = false;
  /** An earlier line still has the text of a row that has since been erased. */
  holdsErasedText = false;
  /** Of the lines on disk. Each is upgraded as it is read, and the log is written anew before it gets another. */
  version = 1;
  private descriptor: number | undefined;

  constructor(readonly folder: string) {
    this.path = join(folder, LOG_NAME);
  }

  /** A folder with no log is an empty library. */
  static async open(folder: string): Promise<LibraryLog> {
    const log = new LibraryLog(folder);
    try {
      await scanLines(log.openFile(), (bytes, offset) => log.replay(bytes, offset));
    } catch (error) {
      log.close();
      if (!isMissing(error)) throw error;
    }
    return log;
  }

  private replay(bytes: Buffer, offset: number): void {
    const line = parseLine(bytes);
    this.size = offset + bytes.length;
    if (line === 'damaged') this.damaged = true;
    else if ('version' in line) this.version = line.version;
    else if ('commit' in line) this.last = line.commit;
    else this.put(toEntry(upgradeChange(line.change, this.version), { offset, length: bytes.length, line: undefined }));
  }

  put(entry: Entry): Entry | undefined {
    const before = this.index.put(entry);
    if (entry.state === 'erased' && before && before.state !== 'erased') this.holdsErasedText = true;
    return before;
  }

  /** Synchronous, so that no compaction can move a line between finding it and reading it. */
  lineOf(entry: Entry): Buffer {
    if (entry.line) return entry.line;
    const line = Buffer.allocUnsafe(entry.length);
    const bytesRead = readSync(this.openFile(), line, 0, entry.length, entry.offset);
    if (bytesRead < entry.length) throw new Error(`${this.path} was cut short by another program`);
    return this.version === SCHEMA_VERSION ? line : toLogLine(upgradeChange(JSON.parse(line.toString()), this.version));
  }

  read(entry: Entry): Change {
    return JSON.parse(this.lineOf(entry).toString());
  }

  /** Whether the path still names the file that the offsets are of. */
  isInPlace(): boolean {
    return statSync(this.path, { throwIfNoEntry: false })?.ino === fstatSync(this.openFile()).ino;
  }

  openFile(): number {
    this.descriptor ??= openSync(this.path, 'r');
    return this.descriptor;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
