import type { PageRectangle } from '@/lib/model/anchor';
import { positionIn } from './letter-places';
import type { PdfText } from './pdf-text';
import { type PdfQuote, quoteBetween } from './quote';
import { rectangleOf } from './rectangles';

/** Letters and digits that spaces set off, or any other single character. */
const UNIT = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|\S/gu;

function holdsMiddleOf([left = 0, bottom = 0, right = 0, top = 0]: number[], other: number[]): boolean {
  const [x = 0, y = 0] = [0, 1].map((axis) => ((other[axis] ?? 0) + (other[axis + 2] ?? 0)) / 2);
  return x >= left && x <= right && y >= bottom && y <= top;
}

/** The quote that another program's highlight covers. It takes whole words, since a letter's place is an estimate. */
export async function quoteUnder(pdf: PdfText, rectangles: PageRectangle[]): Promise<PdfQuote | undefined> {
  const byPage = Map.groupBy(rectangles, ({ page }) => page);
  const layouts = await Promise.all([...byPage.keys()].sort((a, b) => a - b).map(pdf.layout));
  const covered = layouts.flatMap(({ page, lines }) =>
    lines.flatMap((line) =>
      line.runs.flatMap((run) =>
        [...run.text.matchAll(UNIT)].flatMap(({ 0: word, index }) => {
          const points = [index, index + word.length].map((offset) => ({ page, item: run.item, offset }));
          const { box } = rectangleOf(
            line,
            points.map(({ offset }) => positionIn(run, offset)),
          );
          // A mark on one letter of a word lies within that word.
          return byPage.get(page)?.some((mark) => holdsMiddleOf(mark.box, box) || holdsMiddleOf(box, mark.box))
            ? points
            : [];
        }),
      ),
    ),
  );
  const [start, end] = [covered[0], covered.at(-1)];
  return start && end && quoteBetween(pdf, start, end);
}
