import { type Command, commit } from '@/lib/store/commit';
import { redo, undo } from '@/lib/store/history';
import { tell } from '../ui/Snackbar';

/**
 * Commits a command from a screen. With `done`, it says so afterwards and offers Undo.
 * A failure that nobody catches reaches the snackbar.
 */
export async function perform<Result>(command: Command<Result>, done?: string): Promise<Result> {
  const { result, groupId } = await commit(command);
  if (done) tell({ text: done, action: groupId ? { label: 'Undo', run: () => undoStep(groupId) } : undefined });
  return result;
}

export async function undoStep(groupId?: string): Promise<void> {
  const label = await undo(groupId);
  tell(label ? { text: `Undone: ${label}`, action: { label: 'Redo', run: redoStep } } : { text: 'Nothing to undo' });
}

export async function redoStep(): Promise<void> {
  const label = await redo();
  tell({ text: label ? `Redone: ${label}` : 'Nothing to redo' });
}
