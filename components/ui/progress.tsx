import { type Signal, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { closeDialog, Dialog, openDialog } from './Dialog';

function ProgressDialog({
  title,
  done,
  onCancel,
}: {
  title: string;
  done: Signal<number>;
  onCancel(): void;
}): JSX.Element {
  return (
    <Dialog title={title} closeLabel="Cancel" onClose={onCancel}>
      {done.value > 0 ? <progress aria-label={title} value={done.value} /> : <progress aria-label={title} />}
    </Dialog>
  );
}

/**
 * Shows long work with its progress. `report` takes the share that is done, and throws once the user has cancelled.
 * Gives nothing for work that was cancelled.
 */
export async function withProgress<Result>(
  title: string,
  work: (report: (done: number) => void, signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const done = signal(0);
  const cancelling = new AbortController();
  openDialog(<ProgressDialog title={title} done={done} onCancel={() => cancelling.abort()} />);
  try {
    return await work((share) => {
      cancelling.signal.throwIfAborted();
      done.value = share;
    }, cancelling.signal);
  } catch (error) {
    if (cancelling.signal.aborted) return undefined;
    throw error;
  } finally {
    if (!cancelling.signal.aborted) closeDialog();
  }
}
