import { commitInBatches, commitLong, inBatches, reverseLong } from '@/lib/store/batches';
import type { Command } from '@/lib/store/commit';
import { excerpt } from '@/lib/text/excerpt';
import { tell } from '../ui/Snackbar';

/**
 * Commits a command from a screen. With `done`, it says so afterwards and offers Undo.
 * A failure that nobody catches reaches the snackbar.
 */
export async function perform<Result>(command: Command<Result>, done?: string): Promise<Result> {
  const { result, groupId } = await commitLong(command);
  if (done) offerUndo(done, groupId);
  return result;
}

export function offerUndo(text: string, groupId: string | undefined): void {
  tell({ text, action: groupId ? { label: 'Undo', run: () => undoStep(groupId) } : undefined });
}

/** One step of Undo in many short commits, so that a key press never waits for thousands of rows. */
export async function performInBatches(
  ids: string[],
  command: (batch: string[]) => Command,
  done: string,
): Promise<void> {
  const { groupId } = await commitInBatches(inBatches(ids, command), { label: command(ids).label, allOrNothing: true });
  offerUndo(done, groupId);
}

export async function undoStep(groupId?: string): Promise<void> {
  let taken = '';
  const label = await reverseLong(
    'undo',
    groupId,
    (words) => (taken = `. The words “${excerpt(words, 120)}” are in the trash.`),
  );
  tell(
    label
      ? { text: `Undone: ${label}${taken}`, action: { label: 'Redo', run: redoStep } }
      : { text: 'Nothing to undo' },
  );
}

export async function redoStep(): Promise<void> {
  const label = await reverseLong('redo');
  tell({ text: label ? `Redone: ${label}` : 'Nothing to redo' });
}
