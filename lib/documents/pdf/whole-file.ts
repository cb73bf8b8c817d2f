// Reads a PDF from end to end for an import: its text page by page, and the highlights and comments that it carries.

import type { PageRectangle } from '@/lib/model/anchor';
import type { DocumentFile, OwnHighlight, OwnMarks, PageText } from '../files/document-file';
import { describePdf } from './describe-pdf';
import type { PdfText } from './pdf-text';
import { locatorOfPages } from './quote';
import { quoteUnder } from './quote-under';
import { isGarbled } from './text/scripts';
import { excessOf, IS_SCAN } from './whole-text';

/** What pdf.js says of an annotation. */
interface Annotation {
  id: string;
  subtype: string;
  quadPoints?: Float32Array | null;
  contentsObj?: { str: string };
  inReplyTo?: string | null;
  creationDate?: string | null;
  modificationDate?: string | null;
}

const MARKS = ['Highlight', 'Underline', 'Squiggly', 'StrikeOut'];
const COMMENTS = ['Text', 'FreeText'];

/** pdf.js gives the corners of each line in the order top left, top right, bottom left, bottom right. */
function rectanglesOf({ quadPoints }: Annotation, page: number): PageRectangle[] {
  const corners = [...(quadPoints ?? [])];
  return Array.from({ length: corners.length / 8 }, (_, line) => ({
    page,
    box: [0, 5, 2, 1].map((index) => corners[line * 8 + index] ?? 0),
  }));
}

/** From the form D:20260429143200+02'00'. */
function timeOf({ creationDate, modificationDate }: Annotation): string {
  const written = (creationDate ?? modificationDate ?? '').replaceAll("'", '');
  return written.replace(/^D:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)/, '$1-$2-$3 $4:$5:$6');
}

export async function addMarks(pdf: PdfText, page: number, { highlights, comments }: OwnMarks): Promise<void> {
  const annotations: Annotation[] = await (await pdf.document.getPage(page)).getAnnotations();
  const quoted = new Map<string, OwnHighlight>();
  for (const [index, mark] of annotations.filter(({ subtype }) => MARKS.includes(subtype)).entries()) {
    const place = `Page ${page}, highlight ${index + 1}`;
    const highlight: OwnHighlight = { place, time: timeOf(mark), comment: mark.contentsObj?.str ?? '', replies: [] };
    highlights.push(highlight);
    const quote = await quoteUnder(pdf, rectanglesOf(mark, page));
    if (!quote?.anchor) continue;
    const { text, anchor, context, locator, doubt } = quote;
    quoted.set(mark.id, Object.assign(highlight, { quote: { text, anchor, context, locator, doubt } }));
  }
  for (const { subtype, contentsObj, inReplyTo } of annotations) {
    if (!COMMENTS.includes(subtype) || !contentsObj?.str.trim()) continue;
    const replies = quoted.get(inReplyTo ?? '')?.replies;
    if (replies) replies.push(contentsObj.str);
    else comments.push({ place: `Page ${page}`, text: contentsObj.str });
  }
}

export async function readWholePdf(
  pdf: PdfText,
  { name, size, fingerprint }: { name: string; size: number; fingerprint: string },
  onProgress: (done: number) => void,
): Promise<DocumentFile> {
  const { numPages } = pdf.document;
  const excess = excessOf(size, numPages);
  const metadata = { ...(await describePdf(pdf, { url: '', name, fingerprint })), fingerprint };
  const pages: PageText[] = [];
  const marks: OwnMarks = { highlights: [], comments: [] };
  for (const page of pdf.pagesBetween(1, numPages)) {
    onProgress(page / numPages);
    const text = excess ? '' : await pdf.pageText(page);
    if (text && !isGarbled(text)) pages.push({ text, locator: await locatorOfPages(pdf, [page]) });
    await addMarks(pdf, page, marks);
  }
  const text = pages.length > 0 ? { unreadPages: numPages - pages.length } : { textProblem: excess ?? IS_SCAN };
  return { format: 'PDF', metadata, pages, marks, unreadPages: 0, ...text };
}
