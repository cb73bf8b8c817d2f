import { sendMessage } from '@/lib/browser/messages';
import type { Change } from '@/lib/model/change';
import type { LibraryPage } from '@/lib/protocol/host-calls';
import type { Progress } from '@/lib/store/batches';
import { previewRestore, type Restored, type RestorePreview, restore } from '../store/restore';

type Reader<Result> = (entries: AsyncIterable<Change>, onProgress: (rows: number) => void) => Promise<Result>;

/** How many rows of the log are damaged, and so left out. */
type Skipping<Result> = Promise<Result & { skipped: number }>;

/** Hands over a library that the host has on disk, a page of rows at a time. */
async function readMirror<Result>(libraryId: string, reader: Reader<Result>, onProgress: Progress): Skipping<Result> {
  let [total, damaged] = [1, 0];
  async function* changes(): AsyncGenerator<Change> {
    for (let offset: number | null = 0; offset !== null; ) {
      const page: LibraryPage = await sendMessage('readLibrary', { libraryId, offset });
      ({ total, damaged, next: offset } = page);
      yield* page.changes;
    }
  }
  return { ...(await reader(changes(), (rows) => onProgress(rows / total))), skipped: damaged };
}

export const previewMirror = (libraryId: string, onProgress: Progress): Skipping<RestorePreview> =>
  readMirror(libraryId, previewRestore, onProgress);

export const restoreFromMirror = (libraryId: string, onProgress: Progress): Skipping<Restored> =>
  readMirror(libraryId, restore, onProgress);
