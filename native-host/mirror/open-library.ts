import { dirname } from 'node:path';
import type { Batch } from '@/lib/protocol/host-calls';
import { type Pace, PacedJob } from '../system/paced-job';
import type { Problems } from '../system/problems';
import { damageProblem, healedNote, unreadableProblem, unwritableProblem } from './disk-problem';
import { type EarlierLibraries, isErasure } from './earlier-libraries';
import { IndexFolder } from './index-folder';
import { LibraryLog, LogChanged } from './library-log';
import type { Commit } from './log-format';
import { LogWriter } from './log-writer';
import type { RowTransition } from './row-index';
import { readStart, saveStart, staysInSession } from './saved-start';
import { SessionFiles, StaleSessions } from './session-files';
import { readPosition, SessionReader } from './session-reader';

const RETRY_MS = 2000;
/** The press that started this host has been served by then. */
const READ_WHOLE_AFTER_MS = 600;

/** The active session, in a log that is opened from its saved start, if that still fits it. */
async function openFromStart(folder: string): Promise<SessionReader | undefined> {
  const start = readStart(folder);
  if (!start) return undefined;
  const { state, sessionId, written } = start;
  const later: RowTransition['after'][] = [];
  const log = await LibraryLog.open(folder, { start: state, onStep: ({ after }) => later.push(after) });
  try {
    const changes = later.map((entry) => log.read(entry));
    const fits = !state.damage && staysInSession(log.index, sessionId, changes);
    if (fits && readPosition(log)?.sessionId === sessionId) return new SessionReader(log, sessionId, written);
  } catch (error) {
    if (!(error instanceof LogChanged)) throw error;
  }
  log.close();
  return undefined;
}

/** The library that this host mirrors: takes its batches, and keeps its log and session files in step with them. */
export class OpenLibrary {
  private hasArrived = false;
  /** The last host may have ended before it had followed its tombstones. */
  private mayHaveErased = true;
  private active: SessionReader | undefined;
  private readingWhole: Promise<void> | undefined;
  private readonly closing = new AbortController();
  private readonly writer: LogWriter;
  private readonly files: SessionFiles;
  private readonly jobs = {
    log: this.diskJob('log', { delayMs: RETRY_MS, longestRestMs: 0 }, () => this.writer.write()),
    index: this.diskJob('index', { delayMs: READ_WHOLE_AFTER_MS, longestRestMs: 0 }, async () => {
      if (!this.closing.signal.aborted) await this.readWhole();
    }),
    compaction: this.diskJob('compaction', { delayMs: 500, longestRestMs: 30_000 }, () => this.compact()),
    files: this.diskJob('files', { delayMs: 150, longestRestMs: 3000, longestWaitMs: 15_000 }, () => this.writeFiles()),
    earlier: this.diskJob('earlier', { delayMs: 500, longestRestMs: 60_000 }, () => this.followErasures()),
  };

  private constructor(
    private readonly log: LibraryLog,
    private readonly stale: StaleSessions,
    readonly earlier: EarlierLibraries,
    /** False where the log on disk could not be read. The library is then served from memory alone. */
    readonly writable: boolean,
    private readonly problems: Problems,
  ) {
    this.writer = new LogWriter(log, () => this.readWhole());
    this.files = new SessionFiles(log, stale, (id) =>
      id === this.active?.sessionId ? this.active : new SessionReader(log, id),
    );
    if (!log.isPartial) stale.endReplay(log.index);
    if (log.state.damage) problems.report('damage', damageProblem(log.path, log.state.damage));
  }

  /** With `readsWhole`, every line is checked before this resolves. */
  static async open(
    folder: string,
    earlier: EarlierLibraries,
    problems: Problems,
    { readsWhole }: { readsWhole: boolean },
  ): Promise<OpenLibrary> {
    const stale = new StaleSessions(folder);
    try {
      const active = readsWhole ? undefined : await openFromStart(folder);
      const log = active?.log ?? (await LibraryLog.open(folder, stale.replay));
      const library = new OpenLibrary(log, stale, earlier, true, problems);
      library.active = active;
      return library;
    } catch (error) {
      problems.report('reading', unreadableProblem(folder, error));
      return new OpenLibrary(new LibraryLog(folder), stale, earlier, false, problems);
    }
  }

  /** Whether every row that others refer to has arrived, and can be read. */
  get whole(): boolean {
    return this.hasArrived && !this.log.hasChanged;
  }

  /** A damaged log claims no revision, so that the extension sends every row again. */
  get onDisk(): Commit | null {
    const { last, damage } = this.log.state;
    return last ? { token: last.token, revision: damage ? 0 : last.revision } : null;
  }

  get revision(): number {
    return this.log.state.last?.revision ?? 0;
  }

  /** Whether the log has been damaged, cut short or replaced since it was opened. It must then be opened again. */
  async hasChanged(): Promise<boolean> {
    // A folder that cannot be looked into is reported by the next write.
    if (this.writable) await this.writer.checkInPlace().catch(() => {});
    return this.log.hasChanged;
  }

  /** The same reader for as long as the same session is active. */
  activeSession(): SessionReader | undefined {
    return this.active?.exists ? this.active : undefined;
  }

  /** Makes a batch readable, at once if it bears only on the active session. `persist` follows. */
  async apply({ token, revision, changes, more }: Batch): Promise<RowTransition[]> {
    const { log } = this;
    if (log.isPartial && (more || !staysInSession(log.index, this.active?.sessionId ?? '', changes)))
      await this.readWhole();
    const steps = changes.map((change) => this.writer.stage(change));
    log.state.last = { token, revision };
    this.hasArrived = !more;
    this.mayHaveErased ||= steps.some(({ after }) => isErasure(after));
    for (const step of steps) this.stale.touch(step, log.index);
    if (!this.active || changes.some(({ table }) => table === 'position')) {
      const sessionId = readPosition(log)?.sessionId;
      if (sessionId && sessionId !== this.active?.sessionId) this.active = new SessionReader(log, sessionId);
    }
    return steps;
  }

  /** Whether the disk took it. If not, it is tried again until it does. */
  async persist(): Promise<boolean> {
    if (!this.writable) return false;
    const durable = await this.attempt('log', () => this.writer.write());
    this.requestUpkeep();
    return durable;
  }

  async close(): Promise<void> {
    // The next host would have to wait for the rest of the log to be read, and will read it anyway.
    this.closing.abort();
    for (const job of Object.values(this.jobs)) await job.finish();
    await this.readingWhole?.catch(() => {});
    this.log.close();
    if (this.log.state.damage) this.problems.report('damage');
    for (const reporter of ['reading', ...Object.keys(this.jobs)]) this.problems.report(reporter);
  }

  private requestUpkeep(): void {
    if (this.log.isPartial) this.jobs.index.request();
    this.jobs.files.request();
    if (this.writer.wantsCompaction) this.jobs.compaction.request();
    if (this.mayHaveErased) this.jobs.earlier.request();
  }

  private async readWhole(): Promise<void> {
    if (!this.log.isPartial) return;
    this.readingWhole ??= this.log
      .readWhole({ ...this.stale.replay, signal: this.closing.signal })
      .then(() => {
        this.stale.endReplay(this.log.index);
        this.requestUpkeep();
      })
      .finally(() => {
        this.readingWhole = undefined;
      });
    await this.readingWhole;
  }

  private async compact(): Promise<void> {
    if (!this.whole || !this.writer.wantsCompaction) return;
    const { damage } = this.log.state;
    await this.writer.compact();
    if (damage) this.problems.report('damage', healedNote(this.log.path));
    this.jobs.files.request();
  }

  private async followErasures(): Promise<void> {
    if (!this.whole || this.log.isPartial) return;
    this.mayHaveErased = false;
    await new IndexFolder(this.log.folder).keepOnlyLive(this.log.index);
    await this.earlier.note();
    await this.earlier.follow(this.log);
  }

  private async writeFiles(): Promise<void> {
    const { log, active } = this;
    if (!this.whole || (log.isPartial && !this.closing.signal.aborted)) return;
    if (!log.isPartial) await this.files.write();
    else if (active) await this.files.writeIfStale(active.sessionId);
    await this.writer.whenWritten(() => this.whole && this.active && saveStart(this.active));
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
      if (error instanceof LogChanged || error === this.closing.signal.reason) return false;
      this.problems.report(name, unwritableProblem(dirname(this.log.folder), error));
      this.jobs[name].request(RETRY_MS);
      return false;
    }
  }
}

type JobName = 'log' | 'index' | 'files' | 'compaction' | 'earlier';
