import type { CheckedQuotation } from '@/lib/model/quotations/check-draft';
import { Refusal } from '@/lib/model/refusal';

/** Checks each text against the whole library, which a Worker reads and then lets go of. */
export function checkInWorker(drafts: string[], signal: AbortSignal): Promise<CheckedQuotation[][]> {
  const worker = new Worker(new URL('./draft.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<CheckedQuotation[][]>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onmessage = ({ data }) => (data.checked ? resolve(data.checked) : reject(new Refusal(data.problem)));
    worker.onerror = () => reject(new Refusal('The check could not start. Reload this page and try again.'));
    worker.postMessage(drafts);
  }).finally(() => worker.terminate());
}
