import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Batch } from '@/lib/protocol/host-calls';
import { Refusal } from '@/lib/text/refusal';
import type { Presence } from '../running/presence';
import type { Problems } from '../system/problems';
import { LibraryLog } from './library-log';
import type { Commit } from './log-format';
import { OpenLibrary, type RowTransition } from './open-library';
import type { SessionReader } from './session-reader';

const RETRY_MS = 2000;

interface MirrorEvents {
  /** Batches have brought the library to a whole state. */
  changed: [steps: RowTransition[]];
  /** A log that could not be read now can. Only a new `open` can tell whether it is this library's to continue. */
  readable: [];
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
      await this.close();
      if (!(await this.presence.claim(libraryId))) return { last: null, inUse: true };
      this.library = await OpenLibrary.open(join(this.folder, libraryId), this.problems);
      this.libraryId = libraryId;
      if (!this.library.writable) void this.awaitReadable(this.library, libraryId);
      return { last: this.library.onDisk, inUse: false };
    });
  }

  /** Subscribers hear of a batch before the disk has it: the extension's database has it already. */
  async append(batch: Batch): Promise<{ durable: boolean }> {
    const { library } = this;
    if (!library) throw new Refusal('Open a library that no other host mirrors before appending to it');
    for (const step of library.apply(batch)) this.unannounced.push(step);
    const persisted = library.persist();
    if (library.whole) this.emit('changed', this.unannounced.splice(0));
    return { durable: await persisted };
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
