import { dirname } from 'node:path';
import type { Batch } from '@/lib/protocol/host-calls';
import { type Pace, PacedJob } from '../system/paced-job';
import type { Problems } from '../system/problems';
import { unreadableProblem, unwritableProblem } from './disk-problem';
import { LibraryLog } from './library-log';
import type { Commit } from './log-format';
import { LogWriter } from './log-writer';
import type { Entry } from './row-index';
import { SessionFiles } from './session-files';
import { readPosition, SessionReader } from './session-reader';

const RETRY_MS = 2000;

export interface RowTransition {
  before: Entry | undefined;
  after: Entry;
}

/** The library that this host mirrors: takes its batches, and keeps its log and session files in step with them. */
export class OpenLibrary {
  /** Whether every row that others refer to has arrived. */
  whole = false;
  private active: SessionReader | undefined;
  private readonly writer: LogWriter;
  private readonly files: SessionFiles;
  private readonly jobs = {
    log: this.diskJob('log', { delayMs: RETRY_MS, longestRestMs: 0 }, () => this.writer.write()),
    files: this.diskJob('files', { delayMs: 150, longestRestMs: 3000, longestWaitMs: 15_000 }, async () => {
      if (this.whole) await this.files.write();
    }),
    compaction: this.diskJob('compaction', { delayMs: 500, longestRestMs: 30_000 }, async () => {
      if (this.whole && this.writer.wantsCompaction) await this.writer.compact();
    }),
  };

  private constructor(
    private readonly log: LibraryLog,
    /** False where the log on disk could not be read. The library is then served from memory alone. */
    readonly writable: boolean,
    private readonly problems: Problems,
  ) {
    this.writer = new LogWriter(log);
    this.files = new SessionFiles(log, (id) =>
      id === this.active?.sessionId ? this.active : new SessionReader(log, id),
    );
  }

  static async open(folder: string, problems: Problems): Promise<OpenLibrary> {
    try {
      return new OpenLibrary(await LibraryLog.open(folder), true, problems);
    } catch (error) {
      problems.report('reading', unreadableProblem(folder, error));
      return new OpenLibrary(new LibraryLog(folder), false, problems);
    }
  }

  /** A damaged log claims no revision, so that the extension sends every row again. */
  get onDisk(): Commit | null {
    const { last, damaged } = this.log;
    return last ? { token: last.token, revision: damaged ? 0 : last.revision } : null;
  }

  get revision(): number {
    return this.log.last?.revision ?? 0;
  }

  /** The same reader for as long as the same session is active. */
  activeSession(): SessionReader | undefined {
    return this.active?.exists ? this.active : undefined;
  }

  /** Makes a batch readable at once. `persist` follows. */
  apply({ token, revision, changes, more }: Batch): RowTransition[] {
    const steps = changes.map((change) => this.writer.stage(change));
    this.log.last = { token, revision };
    this.whole = !more;
    for (const { before, after } of steps) {
      if (before) this.files.touch(before);
      this.files.touch(after);
    }
    if (!this.active || changes.some(({ table }) => table === 'position')) {
      const sessionId = readPosition(this.log)?.sessionId;
      if (sessionId && sessionId !== this.active?.sessionId) this.active = new SessionReader(this.log, sessionId);
    }
    return steps;
  }

  /** Whether the disk took it. If not, it is tried again until it does. */
  async persist(): Promise<boolean> {
    if (!this.writable) return false;
    const durable = await this.attempt('log', () => this.writer.write());
    this.jobs.files.request();
    if (this.writer.wantsCompaction) this.jobs.compaction.request();
    return durable;
  }

  async close(): Promise<void> {
    for (const job of Object.values(this.jobs)) await job.finish();
    this.log.close();
    for (const reporter of ['reading', ...Object.keys(this.jobs)]) this.problems.report(reporter);
  }

  private diskJob(name: JobName, pace: Pace, work: () => Promise<void>): PacedJob {
    return new PacedJob(pace, async () => {
      await this.attempt(name, work);
    });
  }

  private async attempt(name: JobName, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      this.problems.report(name);
      return true;
    } catch (error) {
      this.problems.report(name, unwritableProblem(dirname(this.log.folder), error));
      this.jobs[name].request(RETRY_MS);
      return false;
    }
  }
}

type JobName = 'log' | 'files' | 'compaction';
