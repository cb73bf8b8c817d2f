import { sendMessage } from '@/lib/browser/messages';
import type { Change } from '@/lib/model/change';
import type { LibraryPage } from '@/lib/protocol/host-calls';
import type { Progress } from '@/lib/store/batches';
import { type Restored, restore } from '../store/restore';

/** Merges a library that the host has on disk into this one, a page of rows at a time. */
export async function restoreFromMirror(libraryId: string, onProgress: Progress): Promise<Restored> {
  let [total, damaged] = [1, 0];
  async function* changes(): AsyncGenerator<Change> {
    for (let offset: number | null = 0; offset !== null; ) {
      const page: LibraryPage = await sendMessage('readLibrary', { libraryId, offset });
      ({ total, damaged, next: offset } = page);
      yield* page.changes;
    }
  }
  const restored = await restore(changes(), (rows) => onProgress(rows / total));
  return { ...restored, skipped: restored.skipped + damaged };
}
