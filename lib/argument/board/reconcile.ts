import type { BoardNode } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import { inOrder } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import type { SessionContents } from '@/lib/model/session-contents';
import { oldestFirst } from '@/lib/model/time';
import type { Point } from '../point';
import { applyChanges, type BoardDocument, documentOf, put } from './document';
import {
  cellAt,
  cellsIn,
  columnsFor,
  coverOf,
  FIRST_CELL,
  freeCells,
  roomForCards,
  roomsOf,
  spotForSection,
  vacanciesIn,
  withReserve,
} from './free-space';
import { AISLE, boundsOf, CARD, PITCH, type Rectangle } from './geometry';
import { continuationId, type Plan, planOf } from './plan';
import { type BoardScene, type Placed, sceneOf, sectionsOfTheme } from './scene';

/** A section that would grow to be more of a strip than this is continued in another. */
const MAX_ROWS_PER_COLUMN = 6;
const LEAST_CLAIM_ROWS = 6;

/** One that the scene lacks has just been made for a theme. */
const isOfTheme = ({ placed }: BoardScene, id: string): boolean => !placed.has(id) || !!placed.get(id)?.card.node.live;
const isSection = ({ placed }: BoardScene, id: string): boolean =>
  (placed.get(id)?.card.node.kind ?? 'section') === 'section';

/** Finds a place for a theme's section, and notes it in `rooms`. */
function takeRoom(scene: BoardScene, rooms: Map<string, Rectangle>, id: string, room: Rectangle): Point {
  const [sections, cards]: [Rectangle[], Rectangle[]] = [[], []];
  for (const [other, box] of rooms) {
    if (isSection(scene, other)) sections.push(isOfTheme(scene, other) ? withReserve(box) : box);
    else cards.push(box);
  }
  const corner = spotForSection(sections, cards, withReserve(room));
  rooms.set(id, { ...room, ...corner });
  return corner;
}

/** In columns as high as the themes' sections, left of them. */
function* cellsForClaims(scene: BoardScene, rooms: Map<string, Rectangle>): Generator<Point, never> {
  const themes = boundsOf(
    [...rooms].flatMap(([id, room]) => (isSection(scene, id) && isOfTheme(scene, id) ? room : [])),
  );
  const corner = { x: themes.x - AISLE - CARD.width, y: themes.y };
  const rows = Math.max(LEAST_CLAIM_ROWS, Math.floor(themes.height / PITCH.y));
  const isCovered = coverOf(corner, [...rooms.values()]);
  for (let cell = 0; ; cell += 1) {
    const [column, row] = [-Math.floor(cell / rows), cell % rows];
    if (!isCovered(column, row)) yield cellAt(corner, column, row);
  }
}

/**
 * The nodes that a board lacks: one for each capture, in its theme's section, and one for each claim, left of those.
 * It only ever adds, so a node stays where it is, and stays removed. Whether one is stale is read, never written.
 */
export function reconcile(document: BoardDocument): Change[] {
  const isNew = ({ id }: { id: string }): boolean => !document.boardNodes.has(id);
  const captures = groupBy(oldestFirst([...document.captures.values()].filter(isNew)), ({ themeId }) => themeId);
  const claims = oldestFirst([...document.claims.values()].filter(isNew));
  if (captures.size + claims.length === 0) return [];

  const nodes: BoardNode[] = [];
  const common = { sessionId: document.session.id, fields: {} };
  const scene = sceneOf(planOf(document));
  const rooms = roomsOf(scene);
  /** Two themes of one name can share a section. */
  const vacancies = new Map<string, Iterator<Point>>();

  for (const theme of inOrder(document.themes.values()).filter(({ id }) => captures.has(id))) {
    const waiting = captures.get(theme.id)?.toReversed() ?? [];
    function fill(sectionId: string, cells: Iterator<Point>): void {
      for (let capture = waiting.at(-1); capture; capture = waiting.at(-1)) {
        const { done, value } = cells.next();
        if (done) return;
        nodes.push({
          ...common,
          ...value,
          id: capture.id,
          kind: 'evidence',
          live: true,
          sectionId,
          createdAt: capture.createdAt,
        });
        waiting.pop();
      }
    }
    const sections = sectionsOfTheme(scene, theme);
    for (const section of sections) {
      const cells = vacancies.get(section.card.id) ?? vacanciesIn(scene, section, rooms, MAX_ROWS_PER_COLUMN);
      vacancies.set(section.card.id, cells);
      fill(section.card.id, cells);
    }
    if (waiting.length === 0) continue;

    let { id } = theme;
    for (let part = 2; sections.length > 0 && (id === theme.id || rooms.has(id)); part += 1)
      id = continuationId(theme.id, part);
    // It has room for as many again as the theme has, so a large theme needs few sections.
    const columns = columnsFor(Math.max(waiting.length, 2 * sections.flatMap(({ members }) => members).length));
    const room = roomForCards(waiting.length, columns);
    nodes.push({
      ...common,
      ...takeRoom(scene, rooms, id, room),
      id,
      kind: 'section',
      live: true,
      width: room.width,
      fields: { text: theme.name },
      createdAt: document.session.createdAt,
    });
    fill(id, freeCells(FIRST_CELL, columns, []));
  }

  const cells = cellsForClaims(scene, rooms);
  for (const { id, createdAt } of claims)
    nodes.push({ ...common, ...cells.next().value, id, kind: 'claim', createdAt });
  return nodes.map((node) => put('boardNodes', node));
}

/** What the board says of a session, whether or not anyone has opened it since the last capture. */
export function planOfSession(contents: SessionContents): Plan {
  const document = documentOf(contents);
  return planOf(applyChanges(document, reconcile(document)));
}

/** Two computers each give a new card the first free place, which is the same. The younger moves to the next. */
export function unstack(document: BoardDocument): Change[] {
  const standing = [...document.boardNodes.values()].filter(({ removed, between }) => !removed && !between);
  const stacks = groupBy(standing, ({ sectionId, kind, x, y }) => `${sectionId} ${kind === 'section'} ${x} ${y}`);
  const stacked = [...stacks.values()].filter(({ length }) => length > 1);
  if (stacked.length === 0) return [];
  const scene = sceneOf(planOf(document));
  const rooms = roomsOf(scene);
  const cellsBySection = new Map<string | undefined, Generator<Point, never>>();
  const hidden = stacked.flatMap((nodes) => oldestFirst(nodes.filter(({ id }) => scene.placed.has(id))).slice(1));
  return hidden.map((node) => {
    if (node.kind === 'section') {
      const { room } = scene.placed.get(node.id) as Placed;
      return put('boardNodes', { ...node, ...takeRoom(scene, rooms, node.id, room) });
    }
    const section = scene.placed.get(node.sectionId ?? '');
    const cells =
      cellsBySection.get(node.sectionId) ??
      (section ? cellsIn(scene, section) : freeCells(node, 1, [...rooms.values()]));
    cellsBySection.set(node.sectionId, cells);
    return put('boardNodes', { ...node, ...cells.next().value });
  });
}
