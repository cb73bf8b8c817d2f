// Puts a page's lines in the order in which they are read. A file may draw two columns row by row: left 1, right 1,
// left 2, right 2. Where both sides of a gutter read as prose, that becomes left 1, left 2, right 1, right 2. The cells
// of a table do not, and stay in their rows.
import { chain } from '../drawing/chain';
import { isSameSize, joinLines, type Line, shareBaseline } from './lines';
import { overlapOf, widthOf } from './runs';
import { directionOf } from './scripts';

/** In ems. Anything narrower is a table's cell or a list's label. */
const NARROWEST_COLUMN = 7;

/** A page with more separate pieces than this is a map or a chart, which has no order to find. */
const MOST_BLOCKS = 2000;

const isWide = (line: Line): boolean => widthOf(line) > line.size * NARROWEST_COLUMN;

/** In prose, lines begin in the middle of a sentence. In a table they begin with a capital or a figure. */
export function isProse(lines: Line[]): boolean {
  const wide = lines.filter(isWide);
  const continuing = wide.filter((line) => /^[\p{Ll}\p{Lo}]/u.test(line.text));
  return wide.length >= 2 && continuing.length * 4 >= wide.length;
}

/** Where a column may start: the left edges that several wide lines share. */
function columnEdges(fragments: Line[]): number[] {
  const starts = fragments.filter(isWide).map((line) => line.left);
  return chain(
    starts.sort((a, b) => a - b),
    (next, last) => next - last < 2,
  )
    .filter((edge) => edge.length >= 2)
    .map((edge) => (edge[0] as number) - 1);
}

/**
 * Most programs draw one column after the other, and then nothing moves. Some draw across the page row by row, or
 * start on the wrong side: there the fragments on either side of a gutter trade places among themselves.
 */
function untangleColumns(fragments: Line[]): Line[] {
  const order = [...fragments];
  const downwards = fragments.toSorted((a, b) => a.baseline - b.baseline);
  for (const edge of columnEdges(fragments)) {
    const crosses = (line: Line): boolean => line.left < edge && line.right > edge;
    for (const zone of chain(downwards, (next, last) => !crosses(next) && !crosses(last))) {
      const members = new Set(zone);
      const sides = [true, false].map((isLeft) =>
        zone.length < 4 ? [] : order.filter((line) => members.has(line) && line.left < edge === isLeft),
      );
      if (!sides.every(isProse)) continue;
      if (directionOf(zone.map((line) => line.text).join('')) === 'rtl') sides.reverse();
      const untangled = sides.flat().values();
      order.forEach((line, index) => {
        if (members.has(line)) order[index] = untangled.next().value as Line;
      });
    }
  }
  return order;
}

/** Whether `next` is the line under `last`, give or take the space around a heading. */
export function isUnder(next: Line, last: Line): boolean {
  const drop = next.baseline - last.baseline;
  return (
    next.page === last.page &&
    drop > 0 &&
    drop < Math.max(next.size, last.size) * 3.2 &&
    overlapOf(next, last) > -2 * last.size
  );
}

/** Whether two lines are of one type and no further apart than the lines of a paragraph. */
export function isSameBlock(next: Line, last: Line, leading: number): boolean {
  return isUnder(next, last) && isSameSize(next, last) && next.baseline - last.baseline < leading * 1.3;
}

/** Lifts whatever was drawn late, such as a title or a text box, above what it stands over. */
function stackBlocks(lines: Line[]): Line[] {
  const blocks = chain(lines, isUnder).map((block) => ({
    block,
    top: (block[0] as Line).baseline,
    bottom: (block.at(-1) as Line).baseline,
    left: Math.min(...block.map((line) => line.left)),
    right: Math.max(...block.map((line) => line.right)),
  }));
  if (blocks.length > MOST_BLOCKS) return lines;
  const stacked: typeof blocks = [];
  for (const next of blocks) {
    const below = stacked.findIndex(
      (other) => next.bottom < other.top && overlapOf(next, other) > Math.min(widthOf(next), widthOf(other)) / 2,
    );
    stacked.splice(below < 0 ? stacked.length : below, 0, next);
  }
  return stacked.flatMap(({ block }) => block);
}

/** Whole lines in the order of reading. The order of drawing is trusted until the geometry contradicts it. */
export function inReadingOrder(fragments: Line[]): Line[] {
  const untangled = fragments.length > MOST_BLOCKS ? fragments : untangleColumns(fragments);
  return stackBlocks(chain(untangled, shareBaseline).map(joinLines));
}
