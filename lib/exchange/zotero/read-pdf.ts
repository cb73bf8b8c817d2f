import type { DocumentFile, OwnMarks } from '@/lib/documents/files/document-file';
import { describePdf } from '@/lib/documents/pdf/describe-pdf';
import type { PdfText } from '@/lib/documents/pdf/pdf-text';
import { quoteUnder } from '@/lib/documents/pdf/quote-under';
import { addMarks } from '@/lib/documents/pdf/whole-file';
import type { PdfReading } from './annotations';
import type { ZoteroPdf } from './read-libraries';

export interface ReadZoteroPdf {
  document: DocumentFile;
  quotes: PdfReading['quotes'];
}

/** Reads only the pages that have highlights, Zotero's or the file's own, so that thousands of files take little memory. */
export async function readZoteroPdf(
  text: PdfText,
  fingerprint: string,
  { name, entryId, highlights }: ZoteroPdf,
  onProgress: (done: number) => void,
): Promise<ReadZoteroPdf> {
  const { numPages } = text.document;
  const marks: OwnMarks = { highlights: [], comments: [] };
  for (const page of text.pagesBetween(1, numPages)) {
    onProgress(page / numPages);
    await addMarks(text, page, marks);
  }
  const quotes: PdfReading['quotes'] = new Map();
  for (const { key, rectangles } of highlights)
    if (rectangles.every(({ page }) => page <= numPages)) quotes.set(key, await quoteUnder(text, rectangles));
  const described = entryId
    ? ({ kind: 'pdf', url: '', title: name } as const)
    : await describePdf(text, { url: '', name, fingerprint });
  const metadata = { ...described, fingerprint };
  return { document: { format: 'PDF', metadata, pages: [], unreadPages: 0, marks }, quotes };
}
