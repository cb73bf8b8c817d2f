import type { Point } from '../point';

export interface Rectangle extends Point {
  width: number;
  height: number;
}

/** Cards are of one size, so a board can be laid out and exported with no browser to measure it. */
export const CARD = { width: 248, height: 128 };
export const GAP = 24;
export const SECTION_HEADER = 48;
/** Room between things for a connector and its word. */
export const AISLE = 112;
export const SECTION_GAP = AISLE / 2;
/** Width over height, where the screen is not known. */
export const SCREEN_SHAPE = 1.5;
export const PITCH = { x: CARD.width + GAP, y: CARD.height + GAP };

export const centreOf = ({ x, y, width, height }: Rectangle): Point => ({ x: x + width / 2, y: y + height / 2 });

export const contains = (box: Rectangle, { x, y }: Point): boolean =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

export const overlap = (a: Rectangle, b: Rectangle): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const padded = ({ x, y, width, height }: Rectangle, by: number): Rectangle => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export function boundsOf(boxes: Rectangle[]): Rectangle {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x + width),
      Math.max(bottom, y + height),
    ];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export interface Curve {
  path: string;
  arrowhead: string;
  /** Between neighbours there is none. */
  hasRoomForWord: boolean;
  /** From 0 at its start to 1 at its end. */
  at(share: number): Point;
}

const ARROW = 9;

export const writePoint = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;

/** `way` is one step along an axis. */
export function arrowTo(tip: Point, way: Point): string {
  const barb = (side: number): string =>
    writePoint({ x: tip.x - way.x * ARROW + way.y * side, y: tip.y - way.y * ARROW + way.x * side });
  return `M${writePoint(tip)}L${barb(5)}L${barb(-5)}Z`;
}

/** From the side of one box to the side of another that faces it. */
export function curveBetween(from: Rectangle, to: Rectangle): Curve {
  const [a, b] = [centreOf(from), centreOf(to)];
  const gapX = Math.abs(b.x - a.x) - (from.width + to.width) / 2;
  const gapY = Math.abs(b.y - a.y) - (from.height + to.height) / 2;
  const way = gapX >= Math.min(gapY, AISLE / 2) ? { x: Math.sign(b.x - a.x), y: 0 } : { x: 0, y: Math.sign(b.y - a.y) };
  const along = ({ x, y }: Point, distance: number): Point => ({ x: x + way.x * distance, y: y + way.y * distance });
  const half = ({ width, height }: Rectangle): number => (way.x ? width : height) / 2;
  const [start, tip] = [along(a, half(from)), along(b, -half(to))];
  const end = along(tip, -ARROW);
  const reach = Math.max(way.x ? gapX : gapY, 0) / 2;
  const [first, second] = [along(start, reach), along(end, -reach)];
  const mix = (axis: 'x' | 'y', t: number): number =>
    (1 - t) ** 3 * start[axis] +
    3 * (1 - t) ** 2 * t * first[axis] +
    3 * (1 - t) * t ** 2 * second[axis] +
    t ** 3 * end[axis];
  return {
    path: `M${writePoint(start)}C${writePoint(first)} ${writePoint(second)} ${writePoint(end)}`,
    arrowhead: arrowTo(tip, way),
    hasRoomForWord: Math.max(gapX, gapY) > 2 * GAP,
    at: (share) => ({ x: mix('x', share), y: mix('y', share) }),
  };
}
