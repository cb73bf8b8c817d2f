import { proxy } from 'comlink';
import { callOnce } from '@/lib/browser/worker-calls';
import type { ReadText } from '@/lib/model/whole-text';
import { standBack } from '@/lib/store/urgent-work';
import { Refusal } from '@/lib/text/refusal';
import { excessOf } from '../whole-text';
import type { PdfTextCalls } from './pdf-text.worker';

/** A page takes a fraction of a second, and a street map some seconds. */
const PAGE_TIMEOUT_MS = 90_000;

/** In a Worker, since this page shares its thread with the panel, and a file that never ends can then be stopped. */
export async function readPdfText(file: Blob): Promise<ReadText> {
  const excess = excessOf(file.size, 0);
  if (excess) throw new Refusal(excess);
  const stuck = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function beforePage(): Promise<void> {
    clearTimeout(timer);
    timer = setTimeout(() => stuck.abort(), PAGE_TIMEOUT_MS);
    return standBack();
  }
  await beforePage();
  return callOnce<PdfTextCalls, ReadText>(
    () => new Worker(new URL('./pdf-text.worker.ts', import.meta.url), { type: 'module' }),
    (worker) => worker.read(file, proxy(beforePage)),
    stuck.signal,
  ).finally(() => clearTimeout(timer));
}
