import type { Remote } from 'comlink';
import { callOnce } from '@/lib/browser/worker-calls';
import type { CheckedDraft } from '../draft/checked-draft';
import type { Draft } from '../draft/draft';
import type { checkInLibrary } from './draft.worker';

/** Checks each draft against the whole library, which a Worker reads and then lets go of. */
export function checkInWorker(drafts: Draft[], signal: AbortSignal): Promise<CheckedDraft[]> {
  const start = (): Worker => new Worker(new URL('./draft.worker.ts', import.meta.url), { type: 'module' });
  return callOnce(start, (check: Remote<typeof checkInLibrary>) => check(drafts), signal);
}
