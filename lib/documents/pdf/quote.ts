// Makes a quote of a selection in a PDF. The selection's two ends are found among the page's runs, the lines that were
// meant are joined into clean text, and the quote is cut from that, with its rectangles, context and pages. A drag from
// "naps im-" at the foot of page 1 to "proved recall" under the header of page 2 gives "naps improved recall", on pages
// 1 to 2.
import type { Quote } from '@/lib/model/capture';
import type { LocatorOf } from '@/lib/model/locator';
import type { Span } from '@/lib/text/fold';
import { lettersOf } from '@/lib/text/letters';
import type { PdfText } from './pdf-text';
import { contextOf, headingAbove } from './quote-context';
import { rectanglesOf } from './rectangles';
import { linesMeant } from './selected-lines';
import type { Line } from './text/lines';
import { type MappedText, offsetInPassage, type PlacedPiece } from './text/mapped-text';
import type { Run } from './text/runs';
import { hasUnreadable, plainLetters } from './text/scripts';

/** A place in a PDF's text: an offset in one of a page's text items that are not empty. */
export interface TextPoint {
  page: number;
  item: number;
  offset: number;
}

/** Some of a selection, as its text layer has it. `item` is missing where the span is tied to none. */
export interface HeldText {
  page: number;
  item?: number;
  offset: number;
  text: string;
}

export type PdfQuote = Omit<Quote, 'metadata'> & { locator: LocatorOf<'pdf'> };

const ANCHOR_CONTEXT = 72;

interface Boundary {
  line: Line;
  run: Run;
  /** The run's place in the order of reading. */
  order: number;
  offset: number;
}

/** A point in white space has no run of its own, and counts as the end of the run drawn before it. */
function boundaryAt(lines: Line[], { page, item, offset }: TextPoint): Boundary | undefined {
  const runs = lines
    .flatMap((line) => line.runs.map((run) => ({ line, run })))
    .map((entry, order) => ({ ...entry, order }));
  const drawn = runs.toSorted((a, b) => a.line.page - b.line.page || a.run.item - b.run.item);
  const found = drawn.findLast(({ line, run }) => line.page < page || (line.page === page && run.item <= item));
  if (!found) return drawn[0] && { ...drawn[0], offset: 0 };
  return { ...found, offset: found.line.page === page && found.run.item === item ? offset : found.run.text.length };
}

/** The first and last runs of which the selection holds anything. */
function selectedEnds(lines: Line[], points: TextPoint[]): [Boundary, Boundary] | undefined {
  const [from, to] = points
    .flatMap((point) => boundaryAt(lines, point) ?? [])
    .sort((a, b) => a.order - b.order || a.offset - b.offset);
  if (!from || !to) return undefined;
  const held = lines
    .flatMap((line) => line.runs.map((run) => ({ line, run })))
    .slice(from.order, to.order + 1)
    .map((entry, order) => ({
      ...entry,
      order,
      start: entry.run === from.run ? from.offset : 0,
      end: entry.run === to.run ? to.offset : entry.run.text.length,
    }))
    .filter(({ start, end }) => start < end);
  const [first, last] = [held[0], held.at(-1)];
  return (
    first &&
    last && [
      { ...first, offset: first.start },
      { ...last, offset: last.end },
    ]
  );
}

function spanOf({ text, pieces }: MappedText, lines: Line[], [from, to]: [Boundary, Boundary]): Span {
  const selected = new Set(lines.slice(lines.indexOf(from.line), lines.indexOf(to.line) + 1));
  const inside = pieces.filter((piece) => selected.has(piece.line));
  // An end that lies in a running header gives way to the nearest line that is quoted.
  const offsetOf = ({ run, offset }: Boundary, nearest: PlacedPiece | undefined, edge: number): number => {
    const piece = inside.find((candidate) => candidate.run === run);
    return piece ? offsetInPassage(piece, offset) : nearest ? offsetInPassage(nearest, edge) : 0;
  };
  const [start, end] = [offsetOf(from, inside[0], 0), offsetOf(to, inside.at(-1), Infinity)];
  const raw = text.slice(start, end);
  return { start: end - raw.trimStart().length, end: start + raw.trimEnd().length };
}

export async function locatorOfPages(pdf: PdfText, pages: number[]): Promise<LocatorOf<'pdf'>> {
  const [page = 1, lastPage = page] = [pages[0], pages.at(-1)];
  const labels = await Promise.all([...new Set([page, lastPage])].map((number) => pdf.labelOf(number)));
  return {
    kind: 'pdf',
    page,
    ...(lastPage !== page && { lastPage }),
    ...(!labels.includes(undefined) && { pageLabel: labels.filter(Boolean).join('–') }),
  };
}

/** With the quote come the runs between its ends that it knowingly leaves out, by page and item. */
async function readBetween(
  pdf: PdfText,
  start: TextPoint,
  end: TextPoint,
): Promise<{ quote?: PdfQuote; leftOut: Map<string, Run> } | undefined> {
  const [low, high] = [Math.min(start.page, end.page), Math.max(start.page, end.page)];
  const layouts = await Promise.all(pdf.pagesBetween(low - 3, high + 1).map(pdf.layout));
  const lines = layouts.filter(({ page }) => page >= low - 1).flatMap((layout) => layout.lines);
  const ends = selectedEnds(lines, [start, end]);
  if (!ends) return undefined;
  const passage = await pdf.compose(linesMeant(lines, ends[0].line, ends[1].line));
  const span = spanOf(passage, lines, ends);
  const text = passage.text.slice(span.start, span.end);
  const rectangles = rectanglesOf(passage, span);
  const pages = [...new Set(rectangles.map(({ page }) => page))];
  const quoted = new Set(passage.pieces.flatMap(({ run, isMarker }) => (isMarker ? [] : run)));
  const swept = lines.slice(lines.indexOf(ends[0].line), lines.indexOf(ends[1].line) + 1);
  const leftOut = new Map(
    swept.flatMap((line) =>
      line.runs.flatMap((run): [string, Run][] => (quoted.has(run) ? [] : [[`${line.page} ${run.item}`, run]])),
    ),
  );
  if (!text || pages.length === 0) return { leftOut };

  const heading = (await pdf.compose(headingAbove(layouts, ends[0].line))).text.replace(/\s+/g, ' ');
  const skipsFloat = swept.some(
    ({ role, runs }) =>
      (role === 'float' || role === 'body') &&
      !runs.some((run) => quoted.has(run)) &&
      runs.some((run) => /\p{L}{3}/u.test(run.text)),
  );
  const quote: PdfQuote = {
    text,
    ...(hasUnreadable(text) && { doubt: 'unreadable' }),
    ...(skipsFloat && { skipsFloat }),
    anchor: {
      version: 2,
      exact: text,
      prefix: passage.text.slice(Math.max(0, span.start - ANCHOR_CONTEXT), span.start).toWellFormed(),
      suffix: passage.text.slice(span.end, span.end + ANCHOR_CONTEXT).toWellFormed(),
      pages,
      rectangles,
    },
    context: { ...contextOf(passage.text, span), ...(heading && { heading }) },
    locator: await locatorOfPages(pdf, pages),
  };
  return { quote, leftOut };
}

/** The text between two points as a quote, or nothing if there is no text between them. */
export async function quoteBetween(pdf: PdfText, start: TextPoint, end: TextPoint): Promise<PdfQuote | undefined> {
  return (await readBetween(pdf, start, end))?.quote;
}

async function wholePage(pdf: PdfText, page: number): Promise<HeldText[]> {
  const { lines } = await pdf.layout(page);
  return lines.flatMap(({ runs }) => runs.map(({ item, text }) => ({ page, item, offset: 0, text })));
}

/**
 * The quote of a selection. It is worked out from the selection's two ends, and then held against all that the selection
 * holds: the letters must be the same, less the runs that were left out on purpose. If they are not, the quote is the
 * `plain` selection, with a doubt. A number in `selection` stands for a whole page.
 */
export async function quoteSelection(
  pdf: PdfText,
  selection: (HeldText | number)[],
  plain: string,
): Promise<PdfQuote | undefined> {
  const held = (
    await Promise.all(selection.map((part) => (typeof part === 'number' ? wholePage(pdf, part) : [part])))
  ).flat();
  const [first, last] = [held[0], held.at(-1)];
  if (!first || !last) return undefined;
  const read = await readBetween(
    pdf,
    { item: 0, ...first },
    { item: 0, ...last, offset: last.offset + last.text.length },
  );
  const isLeftOut = ({ page, item, offset, text }: HeldText): boolean =>
    read?.leftOut.get(`${page} ${item}`)?.text.startsWith(text, offset) ?? false;
  const expected = held.flatMap((part) => (isLeftOut(part) ? [] : part.text)).join('');
  if (read && lettersOf(read.quote?.text ?? '') === lettersOf(expected)) return read.quote;

  const text = plainLetters(plain.replace(/\s+/g, ' ')).trim();
  const pages = pdf.pagesBetween(first.page, last.page);
  return text
    ? { text, doubt: 'mismatch', anchor: { version: 2, exact: text, pages }, locator: await locatorOfPages(pdf, pages) }
    : undefined;
}
