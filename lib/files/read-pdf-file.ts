import { counted } from '@/lib/model/count';
import { Refusal } from '@/lib/model/refusal';
import { openPdf } from '@/lib/pdf/open-pdf';
import { sightPdf } from '@/lib/pdf/sighting';
import { isGarbled } from '@/lib/pdf/text/scripts';
import { chunksOf, type FileText, type PageText } from './file-text';

const MAX_PAGES = 5000;

export async function readPdfFile(file: File, onProgress: (done: number) => void): Promise<FileText> {
  const { text: pdf, fingerprint, close } = await openPdf(file);
  try {
    const { numPages } = pdf.document;
    if (numPages > MAX_PAGES)
      throw new Refusal(`It has more than ${counted(MAX_PAGES, 'page')}, the limit. Split it first.`);
    const pages: PageText[] = [];
    for (const page of pdf.pagesBetween(1, numPages)) {
      onProgress(page / numPages);
      const text = await pdf.pageText(page);
      if (text && !isGarbled(text)) pages.push({ text, page, pageLabel: await pdf.labelOf(page) });
    }
    if (pages.length === 0)
      throw new Refusal('It has no extractable text, as with a scan. Run it through OCR, or capture regions of it.');
    const sighting = await sightPdf(pdf, { url: '', name: file.name, fingerprint });
    return {
      sighting: { ...sighting, kind: 'file', fingerprint },
      chunks: chunksOf(pages),
      unreadPages: numPages - pages.length,
    };
  } finally {
    void close();
  }
}
