import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Refusal } from '@/lib/text/refusal';
import { MirroredLibraries } from '../mirror/libraries';
import { LogChanged } from '../mirror/library-log';
import { hostRecords, stillRunning } from '../running/running-hosts';
import { mirrorFolderOf, readConfigFile } from '../system/config-file';
import { SharedLibrary } from './shared-library';

const NO_LIBRARY =
  'There is no ARGUS library on this computer yet. Ask the user to run "argus install" and to open the browser with ARGUS once';
const DAMAGED =
  'The copy of the library on disk is damaged. Ask the user to open the browser with ARGUS, which writes it anew, and then call again';
const BUSY = 'The library is being written anew. Call again in a few seconds';

/** Enough to index what a day's reading has added, however long the library took to open. */
const LEAST_PATIENCE_MS = 300;
const MAX_TRIES = 3;

/** Keeps a mirrored library open for as long as the server runs, and gives each call its latest state. */
export class LibraryFollower {
  private library: SharedLibrary | undefined;
  private readonly inTurn = pLimit(1);
  private calls = 0;
  private isEnding = false;

  /** With no id, it is the library that was written last. Of two that are open in browsers, it stays with the first. */
  constructor(private readonly chosenId: string | undefined) {}

  use<Result>(work: (library: SharedLibrary) => Result | Promise<Result>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      try {
        return await work(await this.latest());
      } catch (error) {
        if (error instanceof LogChanged) this.close();
        throw error;
      } finally {
        this.library?.rest();
      }
    };
    const unlessChanged = (otherwise: () => Promise<Result>) => (error: unknown) =>
      error instanceof LogChanged ? otherwise() : Promise.reject(error);
    return this.counted(() =>
      this.inTurn(() =>
        attempt()
          .catch(unlessChanged(attempt))
          .catch(unlessChanged(() => Promise.reject(new Refusal(BUSY)))),
      ),
    );
  }

  /** As `use`, once the whole texts are indexed or that much time has passed. Other calls go on meanwhile. */
  useIndexed<Result>(
    patienceMs: number,
    work: (library: SharedLibrary, indexed: number | undefined) => Promise<Result>,
  ): Promise<Result> {
    const deadline = Date.now() + patienceMs;
    return this.counted(async () => {
      for (let tries = 1; ; tries++) {
        const waiting = new AbortController();
        const begun = await this.use((library) => ({ library, indexing: library.indexing }));
        const timeUp = sleep(Math.max(LEAST_PATIENCE_MS, deadline - Date.now()), false, { signal: waiting.signal });
        const isDone = await Promise.race([begun.indexing, timeUp]);
        waiting.abort();
        // A log that was replaced meanwhile is another library, whose indexing has only begun.
        const answered = await this.use(async (library) => {
          if (isDone && library === begun.library) return { result: await work(library, undefined) };
          const givesUp = Date.now() >= deadline || tries >= MAX_TRIES;
          return givesUp && { result: await work(library, library.indexed ?? 0) };
        });
        if (answered) return answered.result;
      }
    });
  }

  /** Stops indexing once the last call is answered, so that nothing keeps the process alive. */
  end(): void {
    this.isEnding = true;
    if (this.calls === 0) this.close();
  }

  private async counted<Result>(call: () => Promise<Result>): Promise<Result> {
    this.calls += 1;
    return call().finally(() => {
      this.calls -= 1;
      if (this.isEnding) this.end();
    });
  }

  private close(): void {
    this.library?.close();
    this.library = undefined;
  }

  private async latest(): Promise<SharedLibrary> {
    const mirrored = new MirroredLibraries(mirrorFolderOf(readConfigFile()));
    const [current, last] = [this.library?.libraryId, mirrored.libraries()[0]?.libraryId];
    const hosts = current === last ? [] : hostRecords().filter(({ claim }) => current && claim?.libraryId === current);
    const id = this.chosenId ?? ((await stillRunning(hosts)).length > 0 ? current : last);
    if (id !== this.library?.libraryId) this.close();
    if (id === undefined) throw new Refusal(NO_LIBRARY);
    this.library ??= new SharedLibrary(id, await mirrored.open(id));
    await this.library.catchUp();
    if (this.library.isDamaged) throw new Refusal(DAMAGED);
    return this.library;
  }
}
