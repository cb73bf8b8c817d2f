import { Dialog, openDialog } from '@/components/ui/Dialog';
import { currentRevision } from '@/lib/store/change-feed';
import { emptyTrash } from '@/lib/store/trash';

export function askToEmptyTrash(): void {
  // What another window deletes while the question is open has not been seen in the trash.
  const askedAt = currentRevision();
  openDialog(
    <Dialog title="Empty the trash?" submitLabel="Delete for good" danger onSubmit={() => askedAt.then(emptyTrash)}>
      <p>
        Everything in it is erased from this browser and from the copy on disk, earlier libraries included, and Undo
        starts afresh. The same happens on each computer that syncs with this one. Backups, automatic ones too, keep
        what they hold. So does the kept page or PDF of a source that you still use, until you delete it in Sources.
      </p>
    </Dialog>,
  );
}
