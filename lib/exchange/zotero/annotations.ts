// What an annotation of Zotero's says, and where it stands.
//
// Zotero lets its user retype a highlight's text, and keeps no trace of that. So where the PDF is at hand, the quote is
// what ARGUS reads under the highlight. Say the page prints "naps improved recall", and Zotero has "naps [never] improved
// recall": the quote is the former, and the latter is kept in a private note.

import { z } from 'zod';
import type { OwnHighlight } from '@/lib/documents/files/document-file';
import type { PageRectangle } from '@/lib/model/anchor';
import { locatorFields } from '@/lib/model/locator-fields';
import type { WrittenCapture } from '@/lib/protocol/session/capture-json';
import { lettersOf } from '@/lib/text/letters';
import { annotationText } from '../read/zotero-markup';
import type { Item } from './items';

const boxes = z.array(z.array(z.number()).length(4)).catch([]);
const positionSchema = z.object({ pageIndex: z.int().nonnegative(), rects: boxes, nextPageRects: boxes });

/** What was read of one PDF. */
export interface PdfReading {
  fingerprint: string;
  /** By the annotation's key. One that lies on no text has none. */
  quotes: Map<string, OwnHighlight['quote']>;
}

export const isQuoting = ({ annotationType }: Item): boolean => /^(highlight|underline)$/.test(annotationType);

/** Nothing for an annotation in an EPUB or a snapshot, whose position is a selector. */
function positionOf({ annotationPosition }: Item): z.infer<typeof positionSchema> | undefined {
  try {
    return positionSchema.safeParse(JSON.parse(annotationPosition)).data;
  } catch {
    return undefined;
  }
}

/** Zotero measures in the page's own units, as ARGUS does, and counts pages from 0. */
export function annotationRectangles(annotation: Item): PageRectangle[] {
  const { pageIndex = 0, rects = [], nextPageRects = [] } = positionOf(annotation) ?? {};
  return [rects, nextPageRects].flatMap((row, turn) => row.map((box) => ({ page: pageIndex + 1 + turn, box })));
}

/** Zotero writes a dash where it knows no label. */
const labelOf = ({ annotationPageLabel: label }: Item): string => (label.trim() === '-' ? '' : label.trim());

/** Such as "Page 12", and empty where it has none. */
export function annotationPlace(annotation: Item): string {
  const index = positionOf(annotation)?.pageIndex;
  const page = labelOf(annotation) || (index !== undefined && index + 1);
  return page ? `Page ${page}` : '';
}

/** The user cites by Zotero's label, unless that only counts the file's pages and the page prints another. */
function pageLabelOf(annotation: Item, [first, last]: number[], printed: string | undefined): string | undefined {
  const label = labelOf(annotation);
  if (printed && (!label || label === String(first) || printed.startsWith(`${label}–`))) return printed;
  return last && /^\d+$/.test(label) ? `${label}–${Number(label) + 1}` : label || undefined;
}

type Wording = Pick<WrittenCapture, 'text' | 'anchor' | 'context' | 'doubt' | 'page' | 'last_page' | 'page_label'>;

/** With the quote comes Zotero's wording, where that says anything else. The text is empty where there is none. */
export function quoteOf(annotation: Item, reading: PdfReading | undefined): { quote: Wording; retyped: string } {
  const written = annotationText(annotation.annotationText);
  const read = reading?.quotes.get(annotation.key);
  const rectangles = annotationRectangles(annotation);
  const pages = read?.anchor?.pages ?? [...new Set(rectangles.map(({ page }) => page))];
  const place = {
    page: pages[0],
    last_page: pages[1],
    page_label: pageLabelOf(annotation, pages, read && locatorFields(read.locator).pageLabel),
  };
  const fingerprint = reading?.fingerprint;
  if (!read?.anchor) {
    const anchor = { exact: written, pages, ...(fingerprint && { rectangles, fingerprint }) };
    return { quote: { ...place, text: written, ...(pages[0] && { anchor }) }, retyped: '' };
  }
  const { text, anchor, context, doubt } = read;
  // ARGUS takes whole words, where Zotero takes the letters that were swept.
  const retyped = lettersOf(text).includes(lettersOf(written)) ? '' : written;
  return { quote: { ...place, text, context, doubt, anchor: { ...anchor, fingerprint } }, retyped };
}
