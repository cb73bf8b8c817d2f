import type { Point } from '../point';
import {
  AISLE,
  boundsOf,
  CARD,
  GAP,
  overlap,
  PITCH,
  padded,
  type Rectangle,
  SCREEN_SHAPE,
  SECTION_GAP,
  SECTION_HEADER,
} from './geometry';
import { type BoardScene, isHidden, type Placed, sectionWidth } from './scene';

/** Tells whether any of these boxes lies on a place of the grid that starts at a corner. */
export function coverOf(corner: Point, taken: Rectangle[]): (column: number, row: number) => boolean {
  const spans = taken.map((box) => {
    const span = (axis: 'x' | 'y', size: 'width' | 'height'): [number, number] => [
      Math.floor((box[axis] - corner[axis] - CARD[size]) / PITCH[axis]) + 1,
      Math.ceil((box[axis] + box[size] - corner[axis]) / PITCH[axis]),
    ];
    return { columns: span('x', 'width'), rows: span('y', 'height') };
  });
  const byRow = new Map<number, [number, number][]>();
  return (column, row) => {
    const across =
      byRow.get(row) ?? spans.filter(({ rows }) => rows[0] <= row && row < rows[1]).map(({ columns }) => columns);
    byRow.set(row, across);
    return across.some(([left, right]) => left <= column && column < right);
  };
}

export const cellAt = (corner: Point, column: number, row: number): Point => ({
  x: corner.x + column * PITCH.x,
  y: corner.y + row * PITCH.y,
});

/** The places of a grid that nothing covers, row after row without end. */
export function* freeCells(corner: Point, columns: number, taken: Rectangle[]): Generator<Point, never> {
  const isCovered = coverOf(corner, taken);
  for (let cell = 0; ; cell += 1) {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    if (!isCovered(column, row)) yield cellAt(corner, column, row);
  }
}

/** From a section's own corner. */
export const FIRST_CELL = { x: GAP, y: SECTION_HEADER };

/** By id, what each section and each card outside one takes up. */
export const roomsOf = ({ placed }: BoardScene): Map<string, Rectangle> =>
  new Map([...placed].flatMap(([id, { room, section }]) => (section ? [] : [[id, room]])));

const columnsIn = ({ width }: Rectangle): number => Math.max(1, Math.floor((width - GAP) / PITCH.x));
const heightFor = (rows: number): number => SECTION_HEADER + rows * PITCH.y;

/** A section grows downwards until it has this many rows for each column, which is a little higher than wide. */
const ROWS_PER_COLUMN = 2.5;

/**
 * The free places in a section, from its own corner, and then those that it can grow to hold without touching anything
 * in `rooms`, where its growth is noted. They end when it is hemmed in, or would have to become a strip.
 */
export function* vacanciesIn(
  { placed }: BoardScene,
  { card, room }: Placed,
  rooms: Map<string, Rectangle>,
  maxRowsPerColumn = Infinity,
): Generator<Point, void> {
  const cards = [...placed.values()].filter((other) => other.card.node.kind !== 'section' && overlap(other.room, room));
  const isCovered = coverOf(
    { x: room.x + FIRST_CELL.x, y: room.y + FIRST_CELL.y },
    cards.map((other) => other.room),
  );
  let size = { columns: columnsIn(room), rows: Math.max(1, Math.floor((room.height - SECTION_HEADER) / PITCH.y)) };
  let done = { columns: 0, rows: 0 };
  const roomFor = ({ columns, rows }: typeof size): Rectangle => ({
    ...room,
    width: Math.max(room.width, sectionWidth(columns)),
    height: Math.max(room.height, heightFor(rows)),
  });
  function fits(larger: typeof size): boolean {
    const { width, height } = roomFor(larger);
    const grown = {
      ...room,
      width: width + (width > room.width ? GAP : 0),
      height: height + (height > room.height ? GAP : 0),
    };
    // What was put on top of this section must not keep every new capture out of it.
    return [...rooms.values()].every((other) => overlap(other, room) || !overlap(other, grown));
  }
  for (;;) {
    for (let row = size.columns > done.columns ? 0 : done.rows; row < size.rows; row += 1) {
      for (let column = row < done.rows ? done.columns : 0; column < size.columns; column += 1)
        if (!isCovered(column, row)) yield cellAt(FIRST_CELL, column, row);
    }
    done = size;
    const { columns, rows } = size;
    const higher = rows < maxRowsPerColumn * columns ? [{ columns, rows: rows + 1 }] : [];
    const wider = { columns: columns + 1, rows };
    const larger = (rows < ROWS_PER_COLUMN * columns ? [...higher, wider] : [wider, ...higher]).find(fits);
    if (!larger) return;
    size = larger;
    rooms.set(card.id, roomFor(size));
  }
}

/** The free places in a section without end, for cards that must go there. Those past its vacancies lie below them. */
export function* cellsIn(scene: BoardScene, section: Placed): Generator<Point, never> {
  const rooms = roomsOf(scene);
  yield* vacanciesIn(scene, section, rooms);
  const room = rooms.get(section.card.id) as Rectangle;
  return yield* freeCells({ x: GAP, y: room.height }, columnsIn(room), []);
}

/** The room for a new section of so many cards. */
export function roomForCards(count: number, columns: number): Rectangle {
  return { x: 0, y: 0, width: sectionWidth(columns), height: heightFor(Math.ceil(count / columns)) };
}

/** A theme's section with the space below it that is left free for the captures to come. */
export const withReserve = (room: Rectangle): Rectangle => ({
  ...room,
  height: Math.max(room.height, heightFor(Math.ceil(ROWS_PER_COLUMN * columnsIn(room)))),
});

/** The corner beside or below a section at which a new one leaves the board most like a screen in shape. */
export function spotForSection(sections: Rectangle[], cards: Rectangle[], { width, height }: Rectangle): Point {
  // The spaces between the user's own cards are no place for a section.
  const argument = cards.length > 0 ? [boundsOf(cards)] : [];
  const taken = [...sections, ...argument];
  const all = boundsOf(taken);
  const extentWith = (corner: Point): number => {
    const bounds = boundsOf([all, { ...corner, width, height }]);
    return Math.max(bounds.width / SCREEN_SHAPE, bounds.height);
  };
  const corners = [
    ...argument.map((box) => ({ x: box.x + box.width + AISLE, y: box.y })),
    ...sections.map((box) => ({ x: box.x + box.width + SECTION_GAP, y: box.y })),
    ...sections.map((box) => ({ x: box.x, y: box.y + box.height + SECTION_GAP })),
  ].sort((a, b) => extentWith(a) - extentWith(b) || a.y - b.y || a.x - b.x);
  const isFree = (corner: Point): boolean =>
    !taken.some((box) => overlap(padded(box, GAP), { ...corner, width, height }));
  return corners.find(isFree) ?? { x: 0, y: 0 };
}

/** The free place for a box that is nearest to where it is wanted. */
export function freeSpotNear({ placed }: BoardScene, wanted: Rectangle): Point {
  return spotClearOf(
    [...placed.values()].flatMap((other) => (isHidden(other) ? [] : other.box)),
    wanted,
  );
}

export function spotClearOf(taken: Rectangle[], wanted: Rectangle): Point {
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
      const room = padded({ ...wanted, x, y }, GAP);
      if (!taken.some((box) => overlap(box, room))) return { x, y };
    }
  }
}

/** About as wide as it is high. */
export const columnsFor = (count: number): number => Math.max(2, Math.round(Math.sqrt(count / 2)));
