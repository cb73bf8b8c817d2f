import { answerScreens } from '@/lib/browser/listen';
import type { PdfPart } from '@/lib/browser/messages';
import { getKeptPdf, keepPdf, moveEarlierPdfs } from '@/lib/documents/pdf/store/kept-pdfs';
import { inParts } from '@/lib/store/kept-files';
import { fromDataUrl } from '@/lib/text/data-url';
import { keepsPdfs } from '../browser/pdf-reader';

/** What has arrived so far, by sender. If the worker stops meanwhile, the reader is told and can send it again. */
const arriving = new Map<string, Blob>();

/** Takes a file from a reader, part by part. It answers whether it wants more. */
async function keepPdfPart({ dataUrl, offset, size, ...pdf }: PdfPart, senderId = ''): Promise<boolean> {
  if (offset === 0 && (!(await keepsPdfs.get()) || (await getKeptPdf(pdf.fingerprint))?.isHere)) return false;
  const earlier = offset === 0 ? new Blob() : arriving.get(senderId);
  arriving.delete(senderId);
  if (earlier?.size !== offset) throw new Error('A part of the file went missing.');
  const content = new Blob([earlier, await fromDataUrl(dataUrl)], { type: 'application/pdf' });
  if (content.size < size) arriving.set(senderId, content);
  else await keepPdf({ ...pdf, hash: pdf.fingerprint, size }, inParts(content));
  return content.size < size;
}

export function keepPdfsOfReaders(): void {
  moveEarlierPdfs().catch(console.error);
  answerScreens({
    keepPdfPart: (part, { documentId }) => keepPdfPart(part, documentId),
    isPdfKept: async (fingerprint) => (await getKeptPdf(fingerprint)) !== undefined,
  });
}
