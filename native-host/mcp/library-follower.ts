import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Refusal } from '@/lib/text/refusal';
import { MirroredLibraries } from '../mirror/libraries';
import { LogChanged } from '../mirror/library-log';
import { mirrorFolderOf, readConfigFile } from '../system/config-file';
import { SharedLibrary } from './shared-library';

const NO_LIBRARY =
  'There is no ARGUS library on this computer yet. Ask the user to run "argus install" and to open the browser with ARGUS once';
const DAMAGED =
  'The copy of the library on disk is damaged. Ask the user to open the browser with ARGUS, which writes it anew, and then call again';
const BUSY = 'The library is being written anew. Call again in a few seconds';

/** Enough to index what a day's reading has added, however long the library took to open. */
const LEAST_PATIENCE_MS = 300;

/** Keeps a mirrored library open for as long as the server runs, and gives each call its latest state. */
export class LibraryFollower {
  private library: SharedLibrary | undefined;
  private readonly inTurn = pLimit(1);
  private calls = 0;
  private isEnding = false;

  /** With no id, it is whichever library was written last. */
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
      const waiting = new AbortController();
      const { indexing } = await this.use(({ indexing }) => ({ indexing }));
      const isDone = await Promise.race([
        indexing.then(() => true),
        sleep(Math.max(LEAST_PATIENCE_MS, deadline - Date.now()), false, { signal: waiting.signal }),
      ]);
      waiting.abort();
      return this.use((library) => work(library, isDone ? undefined : library.indexed));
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
    const id = this.chosenId ?? mirrored.libraries()[0]?.libraryId;
    if (id !== this.library?.libraryId) this.close();
    if (id === undefined) throw new Refusal(NO_LIBRARY);
    this.library ??= new SharedLibrary(id, await mirrored.open(id));
    await this.library.catchUp();
    if (this.library.isDamaged) throw new Refusal(DAMAGED);
    return this.library;
  }
}
