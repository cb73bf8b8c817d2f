// Turns the loose pieces of text on a PDF's page into lines in the order of reading, each with a role. Pieces (runs) on
// one baseline are joined, columns are ordered, the type of the running text is measured, and then footnotes, headers
// and floats are told from it. A journal's page may give one `artifact` line for its header, `body` lines down the left
// column and then the right, and `footnote` lines for the small print under them.
import type { StructTreeNode, TextContent } from 'pdfjs-dist/types/src/display/api';
import { type Drawing, NO_DRAWING } from '../drawing/drawing';
import { markFloats } from './floats';
import { markFootnotes } from './footnotes';
import { findHeadersAndFooters, findLineNumbers } from './headers-and-footers';
import { findFragments, type Line } from './lines';
import { inLogicalOrder } from './logical-order';
import { inReadingOrder } from './reading-order';
import { type Area, type Run, readRuns } from './runs';
import { UNSPACED } from './scripts';
import { readTags } from './tags';
import { isParagraphLine, type TypeArea, typeAreaOf } from './type-area';

/** A page's lines, each with its role. Lengths are in the upright frame of its running text. */
export interface PageLayout extends TypeArea {
  page: number;
  /** In the order of reading. */
  lines: Line[];
  angle: number;
  top: number;
  bottom: number;
  shapes: (Area & { isUpright: boolean })[];
}

export interface PageContents {
  content: TextContent;
  /** The page's box: left, bottom, right, top. */
  view: number[];
  drawing?: Drawing;
  structure?: StructTreeNode | null;
}

function turnedUpright([left = 0, low = 0, right = 0, high = 0]: number[], angle: number): Area {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const along = [left, right].flatMap((x) => [low, high].map((y) => x * cos + y * sin));
  const down = [left, right].flatMap((x) => [low, high].map((y) => x * sin - y * cos));
  return { left: Math.min(...along), right: Math.max(...along), top: Math.min(...down), bottom: Math.max(...down) };
}

/** `neighbours` are the pages around it. Without them, only its footnotes are told from the running text. */
export function layOutPage(
  page: number,
  { content, view, drawing = NO_DRAWING, structure }: PageContents,
  neighbours?: PageLayout[],
): PageLayout {
  const lengthOf = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.text.length, 0);
  const all = readRuns(content, drawing.typefaces, readTags(content, structure));
  const [upright = [], ...turned] = [...Map.groupBy(all, (run) => run.angle).values()].sort(
    (a, b) => lengthOf(b) - lengthOf(a),
  );
  const fragments = findFragments(page, upright);
  const lineNumbers = new Set(findLineNumbers(fragments));
  const lines = inLogicalOrder(inReadingOrder(fragments.filter((line) => !lineNumbers.has(line))));

  const angle = upright[0]?.angle ?? 0;
  const { top, bottom } = turnedUpright(view, angle);
  const shapes = drawing.shapes.map(({ box, isUpright }) => ({ ...turnedUpright(box, angle), isUpright }));
  const around = (neighbours ?? []).flatMap((other) => other.lines);
  const layout = { page, lines, angle, top, bottom, shapes, ...typeAreaOf(lines, around) };
  for (const line of lines) line.isParagraph = isParagraphLine(line, layout);
  markFootnotes(layout);
  if (neighbours) {
    for (const line of findHeadersAndFooters(layout, neighbours)) line.role = 'artifact';
    markFloats(layout);
  }

  // A stamp or a watermark is a line or two. More than that is a table on its side, or vertical writing.
  const sideways = turned.flatMap((runs) =>
    inLogicalOrder(inReadingOrder(findFragments(page, runs))).map(
      (line, _index, others): Line => ({
        ...line,
        role: others.length > 3 || UNSPACED.test(line.text) ? 'float' : 'artifact',
      }),
    ),
  );
  for (const number of lineNumbers) number.role = 'line-number';
  return { ...layout, lines: [...lines, ...sideways, ...lineNumbers] };
}
