import { offerUndo } from '@/components/library/perform';
import { withProgress } from '@/components/ui/progress';
import { tell } from '@/components/ui/Snackbar';
import { storedValue } from '@/lib/browser/stored-value';
import type { LibraryOnDisk } from '@/lib/protocol/host-calls';
import type { Restored } from '@/lib/sync/store/restore';
import { counted } from '@/lib/text/excerpt';

/** Set once the user has restored a library from the disk, or declined to. */
export const restoreWasOffered = storedValue('local', 'restoreWasOffered', false);

function report(restored: (Restored & { pdfs?: number; damagedPdfs?: number; skipped?: number }) | undefined): void {
  if (!restored) {
    tell({ text: 'Stopped. What was restored so far stays, and restoring again adds the rest.' });
    return;
  }
  const { pdfs, damagedPdfs, skipped, groupId } = restored;
  const captures = (restored.added.captures ?? 0) + (restored.returned.captures ?? 0);
  const added = [groupId && counted(captures, 'capture'), pdfs && counted(pdfs, 'kept PDF')].filter(Boolean);
  const outcome = added.length > 0 ? `Restored ${added.join(' and ')}.` : 'The library has all of that already.';
  const left = [skipped && counted(skipped, 'damaged row'), damagedPdfs && counted(damagedPdfs, 'damaged PDF')];
  offerUndo(left.some(Boolean) ? `${outcome} Left out ${left.filter(Boolean).join(' and ')}.` : outcome, groupId);
}

export async function restoreFromFile(file: File): Promise<void> {
  const { restoreBackup } = await import('@/lib/sync/store/restore-backup');
  report(await withProgress(`Restoring ${file.name}`, (onProgress) => restoreBackup(file, onProgress)));
}

export async function restoreFromDisk({ libraryId }: LibraryOnDisk): Promise<void> {
  const { restoreFromMirror } = await import('@/lib/sync/jobs/restore-from-mirror');
  const restored = await withProgress('Restoring the library', (onProgress) =>
    restoreFromMirror(libraryId, onProgress),
  );
  if (restored) await restoreWasOffered.set(true);
  report(restored);
}
