import type { Point } from '../point';
import { CARD, GAP, overlap, PITCH, type Rectangle, SECTION_HEADER } from './geometry';
import { type BoardScene, isHidden, type Placed } from './scene';

/** The places of a grid that nothing covers, row after row without end. */
export function* freeCells(corner: Point, columns: number, taken: Rectangle[]): Generator<Point, never> {
  const covered = new Set<number>();
  for (const box of taken) {
    const span = (axis: 'x' | 'y', size: 'width' | 'height'): [number, number] => [
      Math.max(0, Math.floor((box[axis] - corner[axis] - CARD[size]) / PITCH[axis]) + 1),
      Math.ceil((box[axis] + box[size] - corner[axis]) / PITCH[axis]),
    ];
    const [[left, right], [top, bottom]] = [span('x', 'width'), span('y', 'height')];
    for (let column = left; column < Math.min(right, columns); column += 1) {
      for (let row = top; row < bottom; row += 1) covered.add(row * columns + column);
    }
  }
  for (let cell = 0; ; cell += 1) {
    if (!covered.has(cell))
      yield { x: corner.x + (cell % columns) * PITCH.x, y: corner.y + Math.floor(cell / columns) * PITCH.y };
  }
}

/** The free places in a section, from its own corner. They keep clear of whatever lies below it, too. */
export function cellsIn({ placed }: BoardScene, { card, room }: Placed): Generator<Point, never> {
  const taken = [...placed.values()].flatMap((other) =>
    other.card === card ? [] : { ...other.room, x: other.room.x - room.x, y: other.room.y - room.y },
  );
  // A section that was put on top of this one must not push every new capture out of it.
  const clear = taken.filter(({ width, y }) => width === CARD.width || y >= room.height);
  return freeCells({ x: GAP, y: SECTION_HEADER }, Math.max(1, Math.floor((room.width - GAP) / PITCH.x)), clear);
}

/** The free place for a box that is nearest to where it is wanted. */
export function freeSpotNear({ placed }: BoardScene, wanted: Rectangle): Point {
  const taken = [...placed.values()].flatMap((other) => (isHidden(other) ? [] : other.box));
  const step = { x: PITCH.x / 2, y: PITCH.y / 2 };
  for (let ring = 0; ; ring += Math.ceil((ring + 1) / 8)) {
    for (const [right, down] of [
      [0, 1],
      [0, -1],
      [-1, 0],
      [1, 0],
      [-1, 1],
      [1, 1],
      [-1, -1],
      [1, -1],
    ] as const) {
      const [x, y] = [wanted.x + right * ring * step.x, wanted.y + down * ring * step.y];
      const padded = { x: x - GAP, y: y - GAP, width: wanted.width + 2 * GAP, height: wanted.height + 2 * GAP };
      if (!taken.some((box) => overlap(box, padded))) return { x, y };
    }
  }
}

/** About as wide as it is high. */
export const columnsFor = (count: number): number => Math.max(2, Math.round(Math.sqrt(count / 2)));
