import { sightPdf } from '@/lib/documents/pdf/describe-pdf';
import type { PdfText } from '@/lib/documents/pdf/pdf-text';
import { quoteUnder } from '@/lib/documents/pdf/quote-under';
import type { PageRectangle } from '@/lib/model/anchor';
import { ImportBuilder } from '../read/import-builder';
import type { FileFacts, Imported } from '../read/imported';
import { readTime } from '../read/written-time';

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
function timeOf({ creationDate, modificationDate }: Annotation): string | undefined {
  const written = (creationDate ?? modificationDate ?? '').replaceAll("'", '');
  return readTime(written.replace(/^D:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)/, '$1-$2-$3 $4:$5:$6'));
}

/** The highlights and comments that another program left in a PDF. A comment on no highlight goes on the source. */
export async function readOwnHighlights(
  pdf: PdfText,
  file: FileFacts & { fingerprint: string },
  onProgress: (share: number) => void,
): Promise<Imported> {
  const builder = new ImportBuilder(file);
  const metadata = await sightPdf(pdf, { ...file, url: '' });
  for (const page of pdf.pagesBetween(1, Infinity)) {
    onProgress(page / pdf.document.numPages);
    const annotations: Annotation[] = await (await pdf.document.getPage(page)).getAnnotations();
    const captureIds = new Map<string, string | undefined>();
    for (const [index, mark] of annotations.filter(({ subtype }) => MARKS.includes(subtype)).entries()) {
      const row = `Page ${page}, highlight ${index + 1}`;
      const quote = await quoteUnder(pdf, rectanglesOf(mark, page));
      if (!quote?.anchor) {
        builder.skip(row, 'there is no text under it, as in a scan');
        continue;
      }
      const { text, anchor, context, locator, doubt } = quote;
      const fields = {
        text,
        context,
        doubt,
        page,
        page_label: locator.pageLabel,
        source_title: metadata.title,
        timestamp: timeOf(mark),
      };
      // Some readers fill a highlight's comment with the highlighted words.
      const comment = mark.contentsObj?.str ?? '';
      const note = comment.replace(/\s/g, '') === text.replace(/\s/g, '') ? '' : comment;
      const placed = { ...fields, anchor: { ...anchor, fingerprint: file.fingerprint } };
      captureIds.set(mark.id, builder.addCapture(row, placed, { note, metadata }));
    }
    for (const { subtype, contentsObj, inReplyTo } of annotations) {
      if (!COMMENTS.includes(subtype) || !contentsObj?.str.trim()) continue;
      const captureId = captureIds.get(inReplyTo ?? '');
      const subject = captureId ? { captureId } : { sourceId: builder.sources.ensure(metadata).id };
      builder.addNote(`Page ${page}`, subject, `${captureId ? 'Reply' : `Page ${page}`}: ${contentsObj.str}`);
    }
  }
  return builder.build('PDF');
}
