import type { TextContent } from 'pdfjs-dist/types/src/display/api';
import { markAsides } from './asides';
import { findLineNumbers } from './furniture';
import { bodySizeOf, findFragments, type Line } from './lines';
import { inLogicalOrder } from './logical-order';
import { inReadingOrder, isUnder } from './reading-order';
import { type Run, readRuns } from './runs';
import { UNSPACED } from './scripts';

/** All that one page says about itself. Lengths are in the upright frame of its running text. */
export interface PageLayout {
  page: number;
  /** In the order of reading. */
  lines: Line[];
  angle: number;
  top: number;
  bottom: number;
  bodySize: number;
  /** From one baseline of a paragraph to the next. */
  leading: number;
}

function leadingOf(lines: Line[], bodySize: number): number {
  const drops = lines.flatMap((line, index) => {
    const last = lines[index - 1];
    const isBody = last && [line, last].every(({ size }) => Math.abs(size - bodySize) < 0.6);
    return isBody && isUnder(line, last) ? [line.baseline - last.baseline] : [];
  });
  return drops.sort((a, b) => a - b)[Math.floor(drops.length / 3)] ?? bodySize * 1.2;
}

/** `view` is the page's box: left, bottom, right, top. */
export function layOutPage(page: number, content: TextContent, view: number[]): PageLayout {
  const lengthOf = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.text.length, 0);
  const [upright = [], ...turned] = [...Map.groupBy(readRuns(content), (run) => run.angle).values()].sort(
    (a, b) => lengthOf(b) - lengthOf(a),
  );
  const fragments = findFragments(page, upright);
  const lineNumbers = new Set(findLineNumbers(fragments));
  const lines = inLogicalOrder(inReadingOrder(fragments.filter((line) => !lineNumbers.has(line))));

  const angle = upright[0]?.angle ?? 0;
  const [left = 0, low = 0, right = 0, high = 0] = view;
  const radians = (angle * Math.PI) / 180;
  const corners = [left, right].flatMap((x) => [low, high].map((y) => x * Math.sin(radians) - y * Math.cos(radians)));
  const bodySize = bodySizeOf(lines);
  const measures = {
    angle,
    top: Math.min(...corners),
    bottom: Math.max(...corners),
    bodySize,
    leading: leadingOf(lines, bodySize),
  };
  markAsides(lines, measures);

  // A stamp or a watermark is a line or two. More than that is a table on its side, or vertical writing.
  const sideways = turned.flatMap((runs) =>
    inLogicalOrder(inReadingOrder(findFragments(page, runs))).map(
      (line, _index, all): Line => ({
        ...line,
        role: all.length > 3 || UNSPACED.test(line.text) ? 'float' : 'furniture',
      }),
    ),
  );
  for (const number of lineNumbers) number.role = 'line-number';
  return { page, lines: [...lines, ...sideways, ...lineNumbers], ...measures };
}
