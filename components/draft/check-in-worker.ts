import type { CheckedQuotation } from '@/lib/model/quotations/check-draft';
import { callWorker } from '../library/worker-calls';

/** Checks each text against the whole library, which a Worker reads and then lets go of. */
export function checkInWorker(drafts: string[], signal: AbortSignal): Promise<CheckedQuotation[][]> {
  const worker = new Worker(new URL('./draft.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<CheckedQuotation[][]>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    callWorker<CheckedQuotation[][]>(worker, drafts).then(resolve, reject);
  }).finally(() => worker.terminate());
}
