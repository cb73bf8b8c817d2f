import type { Change } from '@/lib/model/change';
import type { Progress } from '@/lib/store/batches';
import { getKeptPdf, keepPdf } from '@/lib/store/kept-pdfs';
import { fromDataUrl } from '@/lib/text/data-url';
import { readBackup } from '../backup';
import { type Restored, restore } from './restore';

/** A file with any fault is refused before anything is written. */
export async function restoreBackup(file: Blob, onProgress: Progress): Promise<Restored> {
  let total = 0;
  for await (const _ of readBackup(file)) {
    total += 1;
    onProgress(0);
  }

  let pdfs = 0;
  async function* changes(): AsyncGenerator<Change> {
    for await (const entry of readBackup(file)) {
      if ('table' in entry) yield entry;
      else if (!(await getKeptPdf(entry.pdf.fingerprint))) {
        const { dataUrl, ...pdf } = entry.pdf;
        await keepPdf({ ...pdf, content: await fromDataUrl(dataUrl) });
        pdfs += 1;
      }
    }
  }
  return { ...(await restore(changes(), (rows) => onProgress(rows / total))), pdfs };
}
