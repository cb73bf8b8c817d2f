import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { Line } from '../text/lines';
import type { PageLayout } from '../text/page-layout';

/** What reading a record needs of `PdfText`. */
export interface ReadablePdf {
  document: PDFDocumentProxy;
  pagesBetween(first: number, last: number): number[];
  layout(page: number): Promise<PageLayout>;
  roughLayout(page: number): Promise<PageLayout>;
  compose(lines: Line[]): Promise<{ text: string }>;
}
