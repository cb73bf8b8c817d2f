// Leads connectors round the cards that they do not join. One with a clear way is a curve. Any other follows the lanes
// that run beside the cards, by an A* search that pays for length and for bends:
//
//   [ from ]   [ other ]   [ to ]
//       └─────────────────────┘

import type { ConnectorType } from '@/lib/model/board';
import type { Point } from '../point';
import {
  arrowTo,
  boundsOf,
  centreOf,
  curveBetween,
  GAP,
  overlap,
  PITCH,
  padded,
  type Rectangle,
  writePoint,
} from './geometry';
import { isAgainst } from './kinds';
import { type BoardScene, isHidden, type LinkSegment, type Placed } from './scene';

export interface Route {
  path: string;
  arrowhead: string;
  /** From start to tip, close enough to the line to stand for it. */
  points: Point[];
  /** The middle of its word, where there is room for one. */
  word?: Point;
}

type CardFinder = (area: Rectangle) => Rectangle[];

const BUCKET = 512;

function createCardFinder(boxes: Rectangle[]): CardFinder {
  const buckets = new Map<number, Rectangle[]>();
  function keysOf({ x, y, width, height }: Rectangle): number[] {
    const keys: number[] = [];
    for (let column = Math.floor(x / BUCKET); column * BUCKET <= x + width; column += 1)
      for (let row = Math.floor(y / BUCKET); row * BUCKET <= y + height; row += 1) keys.push(column * 2 ** 20 + row);
    return keys;
  }
  for (const box of boxes) for (const key of keysOf(box)) buckets.set(key, [...(buckets.get(key) ?? []), box]);
  return (area) => {
    const isVast = (area.width / BUCKET + 1) * (area.height / BUCKET + 1) > buckets.size / 8;
    if (isVast && area.width + area.height > BUCKET) return boxes.filter((box) => overlap(box, area));
    // A search asks this at each step, so it makes no lists on the way.
    const found: Rectangle[] = [];
    for (const key of keysOf(area)) for (const box of buckets.get(key) ?? []) if (overlap(box, area)) found.push(box);
    return found;
  };
}

const spanOf = (a: Point, b: Point): Rectangle => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});
const distance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

const MAX_SAMPLES = 200;

/** The curve, whatever lies in its way. */
export function directRoute(from: Rectangle, to: Rectangle): Route {
  const { path, arrowhead, at, hasRoomForWord } = curveBetween(from, to);
  const steps = Math.min(MAX_SAMPLES, 4 + Math.ceil(distance(at(0), at(1)) / GAP));
  const points = Array.from({ length: steps + 1 }, (_, step) => at(step / steps));
  return { path, arrowhead, points, word: hasRoomForWord ? at(0.5) : undefined };
}

interface Lanes {
  /** How far from a card they run. */
  margin: number;
  /** How near a line may come to one. */
  clearance: number;
  /** Moves all of them, so that a line for a claim and one against it can share a gap. */
  shift: number;
  /** How far they go beyond the two ends. */
  reach: number;
}

/** Where a line can leave or enter a card, and where that meets the lane outside. */
function doorsOf(box: Rectangle, margin: number, shift: number): [door: Point, outside: Point][] {
  const middle = centreOf(box);
  const [x, y] = [middle.x + 3 * shift, middle.y + 3 * shift];
  const sides = [
    [box.x, box.y, -margin],
    [box.x + box.width, box.y + box.height, margin],
  ] as const;
  return sides.flatMap(([sideX, sideY, out]): [Point, Point][] => [
    [
      { x: sideX, y },
      { x: sideX + out + shift, y },
    ],
    [
      { x, y: sideY },
      { x, y: sideY + out + shift },
    ],
  ]);
}

interface Step extends Point {
  cost: number;
  estimate: number;
  before?: Step;
  isLast?: boolean;
}

const BEND = 60;
/** Above 1, the search heads for its goal and settles for a way that is nearly the shortest. */
const HASTE = 1.5;
/** A card that is walled in would otherwise have the whole board searched. */
const MAX_STEPS = 20_000;

function searchLanes(from: Rectangle, to: Rectangle, cardsIn: CardFinder, lanes: Lanes): Point[] | undefined {
  const { margin, clearance, shift, reach } = lanes;
  const near = cardsIn(padded(boundsOf([from, to]), reach));
  const isClear = (a: Point, b: Point, own?: Rectangle): boolean =>
    cardsIn(padded(spanOf(a, b), clearance)).every((box) => box === own);
  const exits = doorsOf(from, margin, shift).filter(([door, outside]) => isClear(door, outside, from));
  // Where there is room, a line turns towards its card early enough for the arrowhead to have a shaft.
  const [close = [], distant = []] = [margin, 3 * margin].map((out) => doorsOf(to, out, shift));
  const entries = close.flatMap((entry, side) =>
    [distant[side] ?? entry, entry].filter(([door, outside]) => isClear(door, outside, to)).slice(0, 1),
  );
  if (entries.length === 0) return undefined;

  /** By a lane's coordinate, its own and those of the lanes on either side. */
  function lanesAlong(axis: 'x' | 'y', size: 'width' | 'height'): Map<number, number[]> {
    const found = new Set([...exits, ...entries].map(([, outside]) => outside[axis]));
    for (const box of near) found.add(box[axis] - margin + shift).add(box[axis] + box[size] + margin + shift);
    const all = [...found].sort((a, b) => a - b);
    return new Map(all.map((lane, index) => [lane, all.slice(Math.max(0, index - 1), index + 2)]));
  }
  const [columns, rows] = [lanesAlong('x', 'width'), lanesAlong('y', 'height')];

  /** The most promising is last. */
  const open: Step[] = [];
  function offer({ x, y }: Point, before: Step, isLast = false): void {
    const isBend = !!before.before && (before.before.x === before.x) !== (before.x === x);
    const cost = before.cost + distance(before, { x, y }) + (isBend ? BEND : 0);
    const rest = Math.max(to.x - x, 0, x - to.x - to.width) + Math.max(to.y - y, 0, y - to.y - to.height);
    const step = { x, y, cost, estimate: cost + HASTE * rest, before, isLast };
    open.splice(open.findLastIndex(({ estimate }) => estimate >= step.estimate) + 1, 0, step);
  }
  for (const [door, outside] of exits) offer(outside, { ...door, cost: 0, estimate: 0 });

  const seen = new Set<string>();
  for (let step = open.pop(); step && seen.size < MAX_STEPS; step = open.pop()) {
    if (step.isLast) return cornersTo(step);
    const { x, y, before } = step;
    const key = `${x} ${y} ${before?.x === x}`;
    if (seen.has(key) || (before?.before && !isClear(before, step))) continue;
    seen.add(key);
    for (const [door, outside] of entries) if (outside.x === x && outside.y === y) offer(door, step, true);
    for (const column of columns.get(x) ?? []) if (column !== x && column !== before?.x) offer({ x: column, y }, step);
    for (const row of rows.get(y) ?? []) if (row !== y && row !== before?.y) offer({ x, y: row }, step);
  }
  return undefined;
}

function cornersTo(last: Step): Point[] {
  const corners: Point[] = [];
  for (let step: Step | undefined = last; step; step = step.before) {
    const beyond = corners.at(-2);
    if (beyond && (beyond.x === step.x || beyond.y === step.y)) corners.pop();
    corners.push({ x: step.x, y: step.y });
  }
  return corners.reverse();
}

const legsOf = (points: Point[]): [Point, Point][] =>
  points.slice(1).map((end, index) => [points[index] as Point, end]);

const WORD = { width: 64, height: 14 };

function routeThrough(points: Point[], radius: number, cardsIn: CardFinder): Route {
  /** It goes no further than half way. */
  function along(corner: Point, other: Point, length: number): Point {
    const share = Math.min(length / distance(corner, other), 0.5);
    return { x: corner.x + (other.x - corner.x) * share, y: corner.y + (other.y - corner.y) * share };
  }
  const legs = legsOf(points);
  const [last, tip] = legs.at(-1) as [Point, Point];
  const path = legs.map(
    ([start, end], index) =>
      `${index === 0 ? `M${writePoint(start)}L` : `Q${writePoint(start)} `}${writePoint(along(start, end, radius))}L${writePoint(along(end, start, radius))}`,
  );
  const word = legs
    // Lines meet on their last leg, so a word needs more room there.
    .filter(([start, end]) => distance(start, end) > (end === tip ? 2 : 1) * WORD.width)
    .flatMap(([start, end]) => [along(start, end, 0.75 * WORD.width), centreOf(spanOf(start, end))])
    .find(({ x, y }) => cardsIn({ x: x - WORD.width / 2, y: y - WORD.height / 2, ...WORD }).length === 0);
  const way = { x: Math.sign(tip.x - last.x), y: Math.sign(tip.y - last.y) };
  return { path: path.join(''), arrowhead: arrowTo(tip, way), points, word };
}

const CLEARANCE = 4;
const shiftOf = (type: ConnectorType): number => (isAgainst(type) ? 4 : type === 'supports' ? 0 : -4);

function findRoute(from: Rectangle, to: Rectangle, type: ConnectorType, cardsIn: CardFinder): Route {
  const direct = directRoute(from, to);
  const isClear = (leg: [Point, Point]): boolean =>
    cardsIn(padded(spanOf(...leg), CLEARANCE)).every((box) => box === from || box === to);
  if (legsOf(direct.points).every(isClear)) return direct;
  const roomy = { margin: GAP / 2, clearance: CLEARANCE, shift: shiftOf(type), reach: PITCH.y };
  const narrow = { margin: 2, clearance: 1, shift: 0, reach: 8 * PITCH.x };
  for (const lanes of [roomy, narrow]) {
    const corners = searchLanes(from, to, cardsIn, lanes);
    if (corners) return routeThrough(corners, 2 * lanes.clearance, cardsIn);
  }
  // Other cards lie on one of the two, or wall it in.
  return direct;
}

interface Router {
  /** What a line must go round, each by its place and size. */
  solids: Map<string, Rectangle>;
  cardsIn: CardFinder;
  /** By their type and the boxes at their ends. */
  routes: Map<string, Route>;
}

const routers = new WeakMap<BoardScene, Router>();

const boxKey = ({ x, y, width, height }: Rectangle): string => `${x} ${y} ${width} ${height}`;

function routerOf(scene: BoardScene): Router {
  const known = routers.get(scene);
  if (known) return known;
  const isSolid = (placed: Placed): boolean =>
    placed.card.node.kind === 'section' ? !!placed.card.node.collapsed : !isHidden(placed);
  const boxes = [...scene.placed.values()].filter(isSolid).map(({ box }) => box);
  const solids = new Map(boxes.map((box) => [boxKey(box), box]));
  const router = { solids, cardsIn: createCardFinder(boxes), routes: new Map() };
  routers.set(scene, router);
  return router;
}

const endsOf = ({ placed }: BoardScene, { fromId, toId }: LinkSegment): [Rectangle, Rectangle] => [
  (placed.get(fromId) as Placed).box,
  (placed.get(toId) as Placed).box,
];

/** A route is found when it is first asked for, so a large board pays only for the lines in view. */
export function routeOf(scene: BoardScene, stretch: LinkSegment): Route {
  const { cardsIn, routes } = routerOf(scene);
  const [[from, to], { type }] = [endsOf(scene, stretch), stretch.link];
  const key = `${type} ${boxKey(from)} ${boxKey(to)}`;
  const route = routes.get(key) ?? findRoute(from, to, type, cardsIn);
  routes.set(key, route);
  return route;
}

/** Takes over the routes of an earlier scene near which no card has come or gone. A typed word or one new capture then costs few searches. */
export function inheritRoutes(scene: BoardScene, earlier: BoardScene): void {
  const before = routers.get(earlier);
  if (!before || scene === earlier) return;
  const after = routerOf(scene);
  const onlyIn = (one: Router, other: Router): Rectangle[] =>
    [...one.solids].flatMap(([key, box]) => (other.solids.has(key) ? [] : box));
  const changedIn = createCardFinder([...onlyIn(before, after), ...onlyIn(after, before)]);
  for (const [key, route] of before.routes) {
    const area = padded(boundsOf(route.points.map((point) => spanOf(point, point))), PITCH.y);
    if (changedIn(area).length === 0) after.routes.set(key, route);
  }
}

/** Of these stretches, the link that passes nearest to the middle of a card, if it passes through the card. */
export function linkUnder(
  scene: BoardScene,
  stretches: LinkSegment[],
  box: Rectangle,
): LinkSegment['link'] | undefined {
  const { x, y } = centreOf(box);
  const gapTo = (span: Rectangle): number =>
    Math.hypot(Math.max(span.x - x, 0, x - span.x - span.width), Math.max(span.y - y, 0, y - span.y - span.height));
  let [nearest, least]: [LinkSegment | undefined, number] = [undefined, box.height / 2];
  // Lines keep to the lanes near their ends, and to lead all of a large board's would stall the drag.
  const near = stretches.filter((stretch) => overlap(padded(boundsOf(endsOf(scene, stretch)), PITCH.x), box));
  for (const stretch of near) {
    const gap = Math.min(...legsOf(routeOf(scene, stretch).points).map((leg) => gapTo(spanOf(...leg))));
    if (gap < least) [nearest, least] = [stretch, gap];
  }
  return nearest?.link;
}
