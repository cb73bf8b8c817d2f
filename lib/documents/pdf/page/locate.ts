import { TimeSlice } from '@/lib/documents/web/page/anchoring/time-slice';
import type { Anchor, PageRectangle } from '@/lib/model/anchor';
import { Matcher } from '@/lib/text/matching/matcher';
import type { PdfText } from '../pdf-text';
import { rectanglesOf } from '../rectangles';
import { runningLines } from '../selected-lines';
import type { Line } from '../text/lines';
import type { MappedText } from '../text/mapped-text';

/** `text` is what this file says now. */
export type PdfLocation =
  { state: 'exact' | 'changed'; rectangles: PageRectangle[]; text: string } | { state: 'missing' };

interface Flow {
  passage: MappedText;
  matcher: Matcher;
}

/** The running text of some pages as a quote reads it, and then all that stands beside it. */
export async function readFlows(pdf: PdfText, pages: number[]): Promise<Flow[]> {
  const lines: Line[] = [];
  for (const page of pages) lines.push(...(await pdf.layout(page)).lines);
  const running = new Set(runningLines(lines));
  const beside = lines.filter((line) => !running.has(line) && line.role !== 'artifact' && line.role !== 'line-number');
  const passages = [await pdf.compose([...running]), await pdf.compose(beside)];
  return passages.map((passage) => ({ passage, matcher: new Matcher(passage.text) }));
}

/** Finds quotes in one PDF: by their rectangles if they were taken from this very file, and otherwise by their words. */
export class PdfLocator {
  readonly #slice = new TimeSlice();
  #flows?: Promise<Flow[]>;

  constructor(
    private readonly pdf: PdfText,
    private readonly fingerprint: string,
  ) {}

  async locate(anchor: Anchor): Promise<PdfLocation> {
    const { fingerprint, rectangles, exact, pages = [] } = anchor;
    if (fingerprint === this.fingerprint && rectangles?.length) return { state: 'exact', rectangles, text: exact };
    // Words from this file's whole text have no rectangles, but their pages spare reading a whole book.
    const near =
      fingerprint === this.fingerprint &&
      anchor.version === 2 &&
      pages[0] &&
      this.pdf.pagesBetween(pages[0] - 1, (pages.at(-1) ?? 0) + 1);
    const flows = near
      ? readFlows(this.pdf, near)
      : (this.#flows ??= readFlows(this.pdf, this.pdf.pagesBetween(1, Infinity)));
    const found: PdfLocation[] = [];
    for (const { passage, matcher } of await flows) {
      if (this.#slice.isOver) await this.#slice.giveWay();
      const match = matcher.find(anchor, passage.pieces.find(({ line }) => line.page >= (pages[0] ?? 0))?.start ?? 0);
      if (!match) continue;
      const location = {
        state: match.state,
        rectangles: rectanglesOf(passage, match),
        text: passage.text.slice(match.start, match.end),
      };
      if (match.state === 'exact') return location;
      found.push(location);
    }
    return found[0] ?? { state: 'missing' };
  }
}
