import type { Point } from '../point';

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const widthOf = ({ left, right }: Bounds): number => right - left;
const heightOf = ({ top, bottom }: Bounds): number => bottom - top;

export function shifted({ left, top, right, bottom }: Bounds, { x, y }: Point): Bounds {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

export function union(boxes: Bounds[]): Bounds {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

export function boundsOverlap(a: Bounds, b: Bounds): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** What a whole of this size costs. Lower is better. */
export type ShapeCost = (width: number, height: number) => number;

/** For the outermost group: how far a view with this ratio of width to height has to zoom out. */
export const fillingView =
  (aspect: number): ShapeCost =>
  (width, height) =>
    Math.max(width / aspect, height);

/** For a group among others: little empty room, and not much longer than it is wide. */
export const compact: ShapeCost = (width, height) => 2.5 * Math.sqrt(width * height) + Math.max(width / 1.2, height);

/** Offsets that set boxes out in rows, in their order, at the width that gives the best shape. */
export function inRows(boxes: Bounds[], gap: number, shape: ShapeCost): Point[] {
  const attempt = (maxWidth: number): { offsets: Point[]; cost: number } => {
    let [x, y, rowHeight, width] = [0, 0, 0, 0];
    const offsets = boxes.map((box) => {
      if (x + widthOf(box) > maxWidth && x > 0) [x, y, rowHeight] = [0, y + rowHeight + gap, 0];
      const offset = { x: x - box.left, y: y - box.top };
      width = Math.max(width, x + widthOf(box));
      rowHeight = Math.max(rowHeight, heightOf(box));
      x += widthOf(box) + gap;
      return offset;
    });
    return { offsets, cost: shape(width, y + rowHeight) };
  };
  let firstRow = 0;
  return boxes
    .map((box) => attempt((firstRow += widthOf(box) + gap)))
    .reduce((best, next) => (next.cost < best.cost ? next : best)).offsets;
}

/** The cheapest offset at which a box lies beside one of those taken and on none. One above them all is always free. */
export function freeOffset(
  box: Bounds,
  taken: Bounds[],
  gap: number,
  near: Point,
  cost: (offset: Point) => number,
): Point {
  let best = { offset: near, cost: Infinity };
  for (const other of taken) {
    const sides = [other.right + gap - box.left, other.left - gap - box.right];
    const ends = [other.bottom + gap - box.top, other.top - gap - box.bottom];
    const candidates = [
      ...ends.flatMap((y) => [other.left - box.left, near.x].map((x) => ({ x, y }))),
      ...sides.flatMap((x) => [other.top - box.top, near.y].map((y) => ({ x, y }))),
    ];
    for (const offset of candidates) {
      const price = cost(offset);
      if (price >= best.cost) continue;
      const placed = shifted(box, offset);
      if (!taken.some((each) => boundsOverlap(placed, each))) best = { offset, cost: price };
    }
  }
  return best.offset;
}
