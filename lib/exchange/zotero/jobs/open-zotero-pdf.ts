import { openPdf } from '@/lib/documents/pdf/page/open-pdf';
import type { ZoteroPdf } from '../read-libraries';
import { type ReadZoteroPdf, readZoteroPdf } from '../read-pdf';

export async function openZoteroPdf(
  file: File,
  pdf: ZoteroPdf,
  onProgress: (done: number) => void,
): Promise<ReadZoteroPdf> {
  const { text, fingerprint, close } = await openPdf(file);
  return readZoteroPdf(text, fingerprint, pdf, onProgress).finally(close);
}
