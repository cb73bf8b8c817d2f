import { Dialog, openDialog } from '@/components/ui/Dialog';
import { now } from '@/lib/model/time';
import { emptyTrash } from '@/lib/store/trash';

export function askToEmptyTrash(): void {
  const askedAt = now();
  openDialog(
    <Dialog title="Empty the trash?" submitLabel="Delete for good" danger onSubmit={() => emptyTrash(askedAt)}>
      <p>
        Everything in it is erased from this browser and from the copy on disk, and Undo starts afresh. Backups that you
        have saved keep what they hold.
      </p>
    </Dialog>,
  );
}
