import { offerUndo } from '@/components/library/perform';
import { withProgress } from '@/components/ui/progress';
import { tell } from '@/components/ui/Snackbar';
import { sendMessage } from '@/lib/browser/messages';
import { storedValue } from '@/lib/browser/stored-value';
import type { Change } from '@/lib/model/change';
import type { LibraryOnDisk, LibraryPage } from '@/lib/protocol/host-calls';
import { restoreBackup } from '@/lib/sync/store/backup';
import { type Restored, restore } from '@/lib/sync/store/restore';
import { counted } from '@/lib/text/excerpt';

/** Set once the user has restored a library from the disk, or declined to. */
export const restoreWasOffered = storedValue('local', 'restoreWasOffered', false);

function report(restored: Restored | undefined): void {
  if (!restored) {
    tell({ text: 'Stopped. What was restored so far stays, and restoring again adds the rest.' });
    return;
  }
  const { captures, pdfs, skipped, groupId } = restored;
  const added = [groupId && counted(captures, 'capture'), pdfs && counted(pdfs, 'kept PDF')].filter(Boolean);
  const outcome = added.length > 0 ? `Restored ${added.join(' and ')}.` : 'The library has all of that already.';
  offerUndo(skipped ? `${outcome} Left out ${counted(skipped, 'damaged row')}.` : outcome, groupId);
}

export async function restoreFromFile(file: File): Promise<void> {
  report(await withProgress(`Restoring ${file.name}`, (onProgress) => restoreBackup(file, onProgress)));
}

export async function restoreFromDisk({ libraryId }: LibraryOnDisk): Promise<void> {
  let total = 1;
  async function* changes(): AsyncGenerator<Change> {
    for (let offset: number | null = 0; offset !== null; ) {
      const page: LibraryPage = await sendMessage('readLibrary', { libraryId, offset });
      ({ total, next: offset } = page);
      yield* page.changes;
    }
  }
  const restored = await withProgress('Restoring the library', (onProgress) =>
    restore(changes(), (rows) => onProgress(rows / total)),
  );
  if (restored) await restoreWasOffered.set(true);
  report(restored);
}
