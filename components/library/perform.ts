import { commitInBatches, commitLong, inBatches, reverseLong } from '@/lib/store/batches';
import type { Command } from '@/lib/store/commit';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { tell } from '../ui/Snackbar';

/** Work that ends sooner needs no word. The snackbar is renewed this often, which is before it would go. */
const TELL_EVERY_MS = 1500;

/** Says that long work is going on, and how far it is. Work that reports its progress can be cancelled. */
async function watched<Result>(
  doing: string,
  work: (watching: { onProgress(done: number): void; signal: AbortSignal }) => Promise<Result>,
): Promise<Result> {
  const cancelling = new AbortController();
  const action = { label: 'Cancel', run: () => cancelling.abort(new Refusal('Cancelled. Nothing has changed.')) };
  let done = 0;
  const timer = setInterval(() => {
    if (cancelling.signal.aborted) tell({ text: 'Cancelling…' });
    else tell(done ? { text: `${doing}… ${Math.floor(done * 100)}%`, action } : { text: `${doing}…` });
  }, TELL_EVERY_MS);
  return work({ onProgress: (share) => (done = share), signal: cancelling.signal }).finally(() => clearInterval(timer));
}

/**
 * Commits a command from a screen. With `done`, it says so afterwards and offers Undo.
 * A failure that nobody catches reaches the snackbar.
 */
export async function perform<Result>(
  command: Command<Result>,
  done?: string | ((result: Result) => string | undefined),
): Promise<Result> {
  const { result, groupId } = await (command.bulk
    ? watched(command.label ?? 'Working', (watching) => commitLong(command, watching))
    : commitLong(command));
  const text = typeof done === 'function' ? done(result) : done;
  if (text) offerUndo(text, groupId);
  return result;
}

export function offerUndo(text: string, groupId: string | undefined): void {
  tell({ text, action: groupId ? { label: 'Undo', run: () => undoStep(groupId) } : undefined });
}

/** One step of Undo in many short commits, so that a key press never waits for thousands of rows. */
export async function performInBatches<Result>(
  ids: string[],
  command: (batch: string[]) => Command<Result>,
  done: string | ((results: Result[]) => string),
): Promise<void> {
  const { label = 'Working' } = command(ids);
  const { results, groupId } = await watched(label, (watching) =>
    commitInBatches(inBatches(ids, command), { ...watching, label, allOrNothing: true }),
  );
  offerUndo(typeof done === 'function' ? done(results) : done, groupId);
}

export async function undoStep(groupId?: string): Promise<void> {
  let taken = '';
  const label = await watched('Undoing', () =>
    reverseLong('undo', groupId, (words) => (taken = `. The words “${excerpt(words, 120)}” are in the trash.`)),
  );
  tell(
    label
      ? { text: `Undone: ${label}${taken}`, action: { label: 'Redo', run: redoStep } }
      : { text: 'Nothing to undo' },
  );
}

export async function redoStep(): Promise<void> {
  const label = await watched('Redoing', () => reverseLong('redo'));
  tell({ text: label ? `Redone: ${label}` : 'Nothing to redo' });
}
