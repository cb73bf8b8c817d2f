import type { Remote } from 'comlink';
import { callOnce } from '@/lib/browser/worker-calls';
import type { CheckedQuotation } from '../draft/check-draft';
import type { checkDrafts } from './draft.worker';

/** Checks each text against the whole library, which a Worker reads and then lets go of. */
export function checkInWorker(drafts: string[], signal: AbortSignal): Promise<CheckedQuotation[][]> {
  const start = (): Worker => new Worker(new URL('./draft.worker.ts', import.meta.url), { type: 'module' });
  return callOnce(start, (check: Remote<typeof checkDrafts>) => check(drafts), signal);
}
