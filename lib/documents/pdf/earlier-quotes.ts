import type { Capture, Doubt } from '@/lib/model/capture';
import type { PdfText } from './pdf-text';
import { quoteUnder } from './quote-under';
import { hasUnreadable } from './text/scripts';

/** The viewer makes a link of anything that looks like an address. */
const ADDRESS = /https?:\/\/|www\.|\w@\w/i;

async function hasLinks(pdf: PdfText, number: number): Promise<boolean> {
  const annotations = await (await pdf.document.getPage(number)).getAnnotations();
  return annotations.length > 0 || (await pdf.layout(number)).lines.some(({ text }) => ADDRESS.test(text));
}

/**
 * Whether a quote that ARGUS 0.2.0 took needs a look. On a page with links it could take other words than those
 * selected, and anywhere it could misread a sign. Without the PDF, nothing speaks for the quote.
 */
export async function doubtAbout({ text, anchor }: Capture, pdf: PdfText | undefined): Promise<Doubt | undefined> {
  if (!pdf || !anchor?.rectangles) return 'earlier-reader';
  for (const page of anchor.pages ?? []) if (await hasLinks(pdf, page)) return 'earlier-reader';
  const signs = (words = ''): string => words.replace(/[\s-]/g, '');
  if (!signs((await quoteUnder(pdf, anchor.rectangles))?.text).includes(signs(text))) return 'earlier-reader';
  return hasUnreadable(text) ? 'unreadable' : undefined;
}
