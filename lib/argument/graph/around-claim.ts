// Where a claim's evidence stands, from the claim's middle: what is for it to the left, and the rest to the right.
//
//   labelled   ●   ●   ●   ◆        bare   ● ●             ■
//              ●  [ claim ] ■              ● ● [ claim ]   ■
//              ●           ■                 ●

import type { Point } from '../point';
import { BARE_ROOM, CLAIM_SIZE, LABELS } from './scene';

/** The room of a labelled item. */
const CELL = { width: LABELS.item.width + 12, height: 98 };
/** From the middle to the nearest places, which leaves each arrow long enough to see. */
const LEAST = { x: CLAIM_SIZE.width / 2 + CELL.width / 2 + 16, y: CLAIM_SIZE.height / 2 + 76 };
/** A larger frame would be mostly empty, so the rest go on further frames around it. */
const FULL_FRAME = 20;

const BARE_ROWS = 4;
const BARE_REACH = 52;

/** The places on a frame that is so many cells across and down. */
function frame(across: number, down: number): Point[] {
  const half = { x: Math.max(LEAST.x, (across * CELL.width) / 2), y: Math.max(LEAST.y, (down * CELL.height) / 2) };
  const at = (column: number, row: number): Point => ({
    x: Math.round(half.x * ((2 * column) / across - 1)),
    y: Math.round(half.y * ((2 * row) / down - 1)),
  });
  return [
    ...Array.from({ length: across + 1 }, (_, column) => [at(column, 0), at(column, down)]),
    ...Array.from({ length: down - 1 }, (_, row) => [at(0, row + 1), at(across, row + 1)]),
  ].flat();
}

function placesFor(count: number, isNarrow: boolean): Point[] {
  let [across, down] = [isNarrow ? 2 : 3, 2];
  while (2 * (across + down) < Math.min(count, FULL_FRAME)) {
    if (isNarrow || down < across) down += 1;
    else across += 1;
  }
  const places = frame(across, down);
  for (let wider = 2; places.length < count; wider += 2)
    places.push(...frame(Math.max(3, across) + wider, down + wider));
  return places;
}

export function labelledAround(left: number, right: number, isNarrow: boolean): [Point[], Point[]] {
  const fromLeft = ({ x, y }: Point): number => Math.abs(Math.atan2(y, -x));
  const places = placesFor(left + right, isNarrow).sort((a, b) => fromLeft(a) - fromLeft(b) || a.y - b.y);
  // Each side reads from the top down, in one sweep.
  const swept = (side: Point[], sign: number): Point[] =>
    side.sort((a, b) => Math.atan2(a.y, sign * a.x) - Math.atan2(b.y, sign * b.x));
  return [swept(places.slice(0, left), -1), swept(places.slice(places.length - right), 1)];
}

export function bareAround(left: number, right: number): [Point[], Point[]] {
  const wing = (count: number, sign: number): Point[] =>
    Array.from({ length: count }, (_, index) => {
      const column = Math.floor(index / BARE_ROWS);
      const rows = Math.min(BARE_ROWS, count - column * BARE_ROWS);
      return {
        x: sign * (CLAIM_SIZE.width / 2 + BARE_REACH + column * BARE_ROOM),
        y: ((index % BARE_ROWS) - (rows - 1) / 2) * BARE_ROOM,
      };
    });
  return [wing(left, -1), wing(right, 1)];
}

/** Of the ring that stands for more evidence than can be drawn. */
export const RING_PLACE: Point = { x: CLAIM_SIZE.width / 2 + LABELS.closed.width / 2 + 14, y: 0 };
