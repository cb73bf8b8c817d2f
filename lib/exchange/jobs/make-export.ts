import type { Remote } from 'comlink';
import { callOnce } from '@/lib/browser/worker-calls';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import type { Export, ExportRequest, writeExport } from './export.worker';

/** In a Worker, so that the screen answers while a large session is written. */
export function makeExport(request: ExportRequest, signal?: AbortSignal): Promise<Export> {
  const start = (): Worker => new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' });
  // A Blob outlives the Worker that made it.
  return callOnce(start, (write: Remote<typeof writeExport>) => write(request), signal);
}

/** Call this once an export has been saved or copied, and not for a preview. */
export async function noteExported({ newKeys }: Export): Promise<void> {
  if (newKeys.length > 0) await commitInBatches(inBatches(newKeys, markKeysExported), {});
}
