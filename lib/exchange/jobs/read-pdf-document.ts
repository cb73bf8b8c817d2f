import { sightPdf } from '@/lib/documents/pdf/describe-pdf';
import { openPdf } from '@/lib/documents/pdf/page/open-pdf';
import { locatorOfPages } from '@/lib/documents/pdf/quote';
import { isGarbled } from '@/lib/documents/pdf/text/scripts';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { chunksOf, type FileText, type PageText } from '../documents/file-text';

const MAX_PAGES = 5000;

export async function readPdfDocument(file: File, onProgress: (done: number) => void): Promise<FileText> {
  const { text: pdf, fingerprint, close } = await openPdf(file);
  try {
    const { numPages } = pdf.document;
    if (numPages > MAX_PAGES)
      throw new Refusal(`It has more than ${counted(MAX_PAGES, 'page')}, the limit. Split it first.`);
    const pages: PageText[] = [];
    for (const page of pdf.pagesBetween(1, numPages)) {
      onProgress(page / numPages);
      const text = await pdf.pageText(page);
      if (text && !isGarbled(text)) pages.push({ text, locator: await locatorOfPages(pdf, [page]) });
    }
    if (pages.length === 0)
      throw new Refusal('It has no extractable text, as with a scan. Run it through OCR, or capture regions of it.');
    const metadata = await sightPdf(pdf, { url: '', name: file.name, fingerprint });
    return {
      metadata: { ...metadata, kind: 'file', fingerprint },
      chunks: chunksOf(pages),
      unreadPages: numPages - pages.length,
    };
  } finally {
    void close();
  }
}
