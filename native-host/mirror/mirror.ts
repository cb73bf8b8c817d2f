import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Batch } from '@/lib/protocol/host-calls';
import { Refusal } from '@/lib/text/refusal';
import type { Presence } from '../running/presence';
import type { Problems } from '../system/problems';
import { EarlierLibraries } from './earlier-libraries';
import { LibraryLog, LogChanged } from './library-log';
import type { Commit } from './log-format';
import { OpenLibrary } from './open-library';
import type { RowTransition } from './row-index';
import type { SessionReader } from './session-reader';

const RETRY_MS = 2000;
const WATCH_MS = 1000;

interface MirrorEvents {
  /** Batches have brought the library to a whole state. */
  changed: [steps: RowTransition[]];
  /** A log that could not be read now can. Only a new `open` can tell whether it is this library's to continue. */
  readable: [];
  /** The log has been damaged or replaced. The extension must open it again, and send what it then lacks. */
  outdated: [];
}

/** The host's copy of the extension's library. */
export class Mirror extends EventEmitter<MirrorEvents> {
  libraryId: string | undefined;
  private library: OpenLibrary | undefined;
  private readonly inTurn = pLimit(1);
  private unannounced: RowTransition[] = [];

  constructor(
    readonly folder: string,
    private readonly presence: Presence,
    private readonly problems: Problems,
  ) {
    super();
    // Every request that waits for a revision is a listener.
    this.setMaxListeners(0);
  }

  open(libraryId: string): Promise<{ last: Commit | null; inUse: boolean }> {
    return this.inTurn(async () => {
      // A saved start knows nothing of damage.
      const readsWhole = this.libraryId === libraryId;
      await this.close();
      if (!(await this.presence.claim(libraryId))) return { last: null, inUse: true };
      const earlier = new EarlierLibraries(this.folder, libraryId, this.presence);
      this.library = await OpenLibrary.open(join(this.folder, libraryId), earlier, this.problems, { readsWhole });
      this.libraryId = libraryId;
      void (this.library.writable ? this.watch(this.library) : this.awaitReadable(this.library, libraryId));
      return { last: this.library.onDisk, inUse: false };
    });
  }

  /** Subscribers hear of a batch before the disk has it: the extension's database has it already. */
  async append(batch: Batch): Promise<{ durable: boolean }> {
    const { library } = this;
    if (!library) throw new Refusal('Open a library that no other host mirrors before appending to it');
    let persisted: Promise<boolean> | undefined;
    try {
      for (const step of await library.apply(batch)) this.unannounced.push(step);
      persisted = library.persist();
      if (library.whole) this.emit('changed', this.unannounced.splice(0));
    } catch (error) {
      if (!(error instanceof LogChanged)) throw error;
    }
    return { durable: (await persisted) ?? false };
  }

  /** A folder whose log cannot be read is left untouched. */
  mayWriteTo(libraryId: string): boolean {
    return libraryId === this.libraryId && !!this.library?.writable;
  }

  /** What is erased from now on also leaves that library's folder, unless its own browser comes back. */
  async noteRestoreFrom(libraryId: string): Promise<void> {
    // A disk that cannot be written is reported by the next batch, and must not stop the restore.
    if (this.library?.writable) await this.library.earlier.note(libraryId).catch(() => {});
  }

  get revision(): number {
    return this.library?.revision ?? 0;
  }

  /** Nothing while rows are still on their way. */
  activeSession(): SessionReader | undefined {
    return this.library?.whole ? this.library.activeSession() : undefined;
  }

  /** The active session, once the mirror has every change up to this revision. */
  async reach(revision = 0): Promise<SessionReader> {
    for (;;) {
      const session = this.activeSession();
      if (session && this.revision >= revision) return session;
      await once(this, 'changed');
    }
  }

  /** Gives the active session to `use`. If that meets damage, it runs again once the browser has sent the rows. */
  async read<Result>(use: (session: SessionReader) => Result, revision = 0): Promise<Result> {
    for (;;) {
      try {
        return use(await this.reach(revision));
      } catch (error) {
        if (!(error instanceof LogChanged)) throw error;
      }
    }
  }

  /** For what reads the whole session, which from a cold log would hold up every other client's pushes. */
  async preload(): Promise<void> {
    await (await this.reach()).preload().catch((error: unknown) => {
      if (!(error instanceof LogChanged)) throw error;
    });
  }

  private async watch(library: OpenLibrary): Promise<void> {
    do await sleep(WATCH_MS);
    while (this.library === library && !(await library.hasChanged()));
    if (this.library === library) this.emit('outdated');
  }

  private async awaitReadable(library: OpenLibrary, libraryId: string): Promise<void> {
    let log: LibraryLog | undefined;
    while (!log && this.library === library) {
      await sleep(RETRY_MS);
      log = await LibraryLog.open(join(this.folder, libraryId)).catch(() => undefined);
    }
    log?.close();
    if (this.library === library) this.emit('readable');
  }

  async close(): Promise<void> {
    const { library } = this;
    this.library = undefined;
    this.libraryId = undefined;
    this.unannounced = [];
    await library?.close();
  }
}
