import type { Session } from '@/lib/model/filing';
import { callOnce } from '../library/worker-calls';
import { download } from '../ui/download';
import type { Export, ExportRequest } from './export.worker';

/** In a Worker, so that the screen answers while a large session is written. */
export function makeExport(request: ExportRequest, signal?: AbortSignal): Promise<Export> {
  const worker = new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' });
  // A Blob outlives the Worker that made it.
  return callOnce(worker, request, signal);
}

export async function downloadJson({ id, name }: Session): Promise<void> {
  const { file, extension } = await makeExport({ part: { sessionId: id }, formatName: 'json', withNotes: false });
  download(name, extension, file);
}
