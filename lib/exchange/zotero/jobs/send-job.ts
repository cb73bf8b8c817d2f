import { proxy } from 'comlink';
import { sendMessage } from '@/lib/browser/messages';
import { callOnce } from '@/lib/browser/worker-calls';
import { zoteroPort } from '../browser/settings';
import type { SendingOutcome, SendingPreview } from '../store/sending';
import type { SendingCalls } from './send.worker';

const startWorker = (): Worker => new Worker(new URL('./send.worker.ts', import.meta.url), { type: 'module' });

export async function compareWithZotero(sessionId: string, signal: AbortSignal): Promise<SendingPreview> {
  const port = await zoteroPort.get();
  return callOnce<SendingCalls, SendingPreview>(
    startWorker,
    (worker) => worker.previewSending(port, sessionId),
    signal,
  );
}

/** Cancelled, it waits for the items that are on their way, so that it knows which Zotero has. */
export async function sendToZotero(
  chosen: { ids: string[]; target: string },
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<SendingOutcome> {
  const port = await zoteroPort.get();
  function goesOn(done: number): boolean {
    if (!signal.aborted) onProgress(done);
    return !signal.aborted;
  }
  const outcome = await callOnce<SendingCalls, SendingOutcome>(startWorker, (worker) =>
    worker.sendSources(port, chosen, proxy(goesOn)),
  );
  // Commits in a Worker do not wake the mirror.
  void sendMessage('libraryChanged').catch(() => undefined);
  return outcome;
}
