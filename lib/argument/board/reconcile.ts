import type { BoardNode } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import { inOrder, nameKey, type Theme } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import type { SessionContents } from '@/lib/model/session-contents';
import { oldestFirst } from '@/lib/model/time';
import type { Point } from '../point';
import { applyChanges, type BoardDocument, documentOf, put } from './document';
import { cellsIn, columnsFor, freeCells } from './free-space';
import { AISLE, boundsOf, CARD } from './geometry';
import { type Plan, planOf } from './plan';
import { type BoardScene, type Placed, sceneOf, sectionsOf, sectionWidth } from './scene';

/** A theme that came without its id, or was made again, finds its section by name. */
function sectionOfTheme(scene: BoardScene, { id, name }: Theme): Placed | undefined {
  const isNamesake = ({ card }: Placed): boolean => !!card.node.live && nameKey(card.text) === nameKey(name);
  return scene.placed.get(id) ?? sectionsOf(scene).find(isNamesake);
}

const roomsOf = ({ placed }: BoardScene): Placed['room'][] => [...placed.values()].map(({ room }) => room);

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
  const sceneNow = (): BoardScene =>
    sceneOf(
      planOf(
        applyChanges(
          document,
          nodes.map((node) => put('boardNodes', node)),
        ),
      ),
    );
  const themes = inOrder(document.themes.values()).filter(({ id }) => captures.has(id));

  let scene = sceneNow();
  const bounds = boundsOf(roomsOf(scene));
  let x = scene.placed.size > 0 ? bounds.x + bounds.width + AISLE : 0;
  for (const { id, name } of themes.filter((theme) => !sectionOfTheme(scene, theme))) {
    const width = sectionWidth(columnsFor(captures.get(id)?.length ?? 0));
    nodes.push({
      ...common,
      id,
      kind: 'section',
      live: true,
      x,
      y: 0,
      width,
      fields: { text: name },
      createdAt: document.session.createdAt,
    });
    x += width + AISLE / 2;
  }
  if (nodes.length > 0) scene = sceneNow();

  for (const theme of themes) {
    const section = sectionOfTheme(scene, theme) as Placed;
    const cells = cellsIn(scene, section);
    for (const { id, createdAt } of captures.get(theme.id) ?? []) {
      nodes.push({
        ...common,
        ...cells.next().value,
        id,
        kind: 'evidence',
        live: true,
        sectionId: section.card.id,
        createdAt,
      });
    }
  }

  if (claims.length > 0) {
    scene = sceneNow();
    const themeArea = boundsOf(sectionsOf(scene).flatMap(({ card, room }) => (card.node.live ? room : [])));
    const cells = freeCells({ x: themeArea.x - AISLE - CARD.width, y: themeArea.y }, 1, roomsOf(scene));
    for (const { id, createdAt } of claims)
      nodes.push({ ...common, ...cells.next().value, id, kind: 'claim', createdAt });
  }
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
  const bounds = boundsOf(roomsOf(scene));
  let right = bounds.x + bounds.width + AISLE;
  const cellsBySection = new Map<string | undefined, Generator<Point, never>>();
  const hidden = stacked.flatMap((nodes) => oldestFirst(nodes.filter(({ id }) => scene.placed.has(id))).slice(1));
  return hidden.map((node) => {
    if (node.kind === 'section') {
      const x = right;
      right += (scene.placed.get(node.id)?.room.width ?? 0) + AISLE / 2;
      return put('boardNodes', { ...node, x });
    }
    const section = scene.placed.get(node.sectionId ?? '');
    const cells =
      cellsBySection.get(node.sectionId) ?? (section ? cellsIn(scene, section) : freeCells(node, 1, roomsOf(scene)));
    cellsBySection.set(node.sectionId, cells);
    return put('boardNodes', { ...node, ...cells.next().value });
  });
}
