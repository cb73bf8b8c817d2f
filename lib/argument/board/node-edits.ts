import type { BoardNode, NodeKind } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { counted } from '@/lib/text/excerpt';
import type { Point } from '../point';
import { type BoardEdit, drop, put } from './document';
import { unfoldedStretches } from './folded-links';
import { cellsIn, freeSpotNear, roomsOf, spotClearOf } from './free-space';
import { CARD, centreOf, GAP, overlap, PITCH, SECTION_HEADER } from './geometry';
import { KINDS } from './kinds';
import { type Card, type Link, speaks } from './plan';
import { linkUnder } from './routes';
import { type BoardScene, type Placed, sectionAt } from './scene';

type Place = Pick<BoardNode, 'x' | 'y' | 'sectionId'>;

export const changeNode = (node: BoardNode, fields: Partial<BoardNode>): Change =>
  put('boardNodes', { ...node, ...fields });

export const newNodeId = (kind: NodeKind): string => newId(kind === 'claim' ? 'claim' : 'node');

/** A claim's node is the claim, so its words go to the claim's own row. */
export function nodeRows(node: BoardNode): Change[] {
  if (node.kind !== 'claim') return [put('boardNodes', node)];
  const { id, sessionId, createdAt } = node;
  const { text = '', ...fields } = node.fields;
  return [put('claims', { id, sessionId, createdAt, text }), changeNode(node, { fields })];
}

/** A card belongs to the section that its middle is in. */
function slot(scene: BoardScene, kind: NodeKind, point: Point): Place {
  const [x, y] = [Math.round(point.x), Math.round(point.y)];
  const section = kind === 'section' ? undefined : sectionAt(scene, centreOf({ x, y, ...CARD }));
  if (!section) return { x, y, sectionId: undefined };
  const { card, box } = section;
  if (card.node.collapsed) return { ...cellsIn(scene, section).next().value, sectionId: card.id };
  return { x: Math.max(GAP, x - box.x), y: Math.max(SECTION_HEADER, y - box.y), sectionId: card.id };
}

const endsOf = (link?: Link): BoardNode['between'] => link && { fromId: link.fromId, toId: link.toId };

/** A warrant goes between the ends of `link`. */
export function addNode(scene: BoardScene, id: string, kind: NodeKind, point: Point, link?: Link): BoardEdit {
  const node = {
    id,
    kind,
    sessionId: scene.plan.document.session.id,
    fields: {},
    createdAt: now(),
    ...slot(scene, kind, point),
  };
  return { label: `Add ${KINDS[kind].name.toLowerCase()}`, changes: nodeRows({ ...node, between: endsOf(link) }) };
}

/** The connector that a warrant would go into if it were dropped here. */
export function linkForWarrant(scene: BoardScene, id: string, point: Point): Link | undefined {
  const others = unfoldedStretches(scene).filter(({ link }) => link.fromId !== id && link.toId !== id);
  return linkUnder(scene, others, { ...point, ...CARD });
}

/** `points` are on the board. A warrant that is dropped alone on a connector goes between its ends. */
export function moveNodes(scene: BoardScene, points: Map<string, Point>, { dropped }: { dropped: boolean }): BoardEdit {
  const changes = [...points].flatMap(([id, point]) => {
    const { card, section } = scene.placed.get(id) ?? {};
    if (!card || (section && points.has(section.card.id))) return [];
    const { node } = card;
    const link = dropped && node.kind === 'warrant' && points.size === 1 ? linkForWarrant(scene, id, point) : undefined;
    return changeNode(node, { ...slot(scene, node.kind, point), between: endsOf(link) ?? node.between });
  });
  return { label: `Move ${counted(changes.length, 'card')}`, changes };
}

/** A section that is hemmed in, and must grow all the same, goes to the nearest space that holds it. */
function makeRoom(scene: BoardScene, { card, room }: Placed, cells: Point[]): Change[] {
  const grown = { ...room };
  for (const { x, y } of cells)
    [grown.width, grown.height] = [Math.max(grown.width, x + PITCH.x), Math.max(grown.height, y + PITCH.y)];
  const others = [...roomsOf(scene)].flatMap(([id, other]) => (id === card.id ? [] : other));
  const lands = others.some((other) => overlap(other, grown) && !overlap(other, room));
  return lands ? [changeNode(card.node, spotClearOf(others, grown))] : [];
}

/** The cards' changes come first. */
export function moveToSection(scene: BoardScene, cards: Card[], section?: Placed): BoardEdit {
  const cells = section && cellsIn(scene, section);
  const taken = [...roomsOf(scene).values()];
  const points = cards.map(({ id }): Point => {
    if (cells) return cells.next().value;
    const point = spotClearOf(taken, scene.placed.get(id)?.box ?? { x: 0, y: 0, ...CARD });
    taken.push({ ...point, ...CARD });
    return point;
  });
  const changes = cards.map(({ node }, index) => changeNode(node, { ...points[index], sectionId: section?.card.id }));
  return {
    label: `Move ${counted(cards.length, 'card')}`,
    changes: [...changes, ...(section ? makeRoom(scene, section, points) : [])],
  };
}

export function setField({ node, claim }: Card, name: string, value: string): BoardEdit {
  if (claim && name === 'text') return { label: 'Reword claim', changes: [put('claims', { ...claim, text: value })] };
  return { label: 'Edit card', changes: [changeNode(node, { fields: { ...node.fields, [name]: value } })] };
}

export function setCollapsed(sections: Card[], collapsed: boolean): BoardEdit {
  return {
    label: collapsed ? 'Collapse' : 'Expand',
    changes: sections.map(({ node }) => changeNode(node, { collapsed })),
  };
}

/**
 * A capture's node, and any with words in it, is kept to be put back. A claim is deleted, since the node is the claim.
 * A section leaves its nodes where they lie.
 */
export function removeNodes({ placed, plan }: BoardScene, ids: string[]): BoardEdit {
  const gone = new Set(ids);
  const changes = [...placed.values()].flatMap(({ card, box, section }): Change[] => {
    const { id, node } = card;
    const place = section && gone.has(section.card.id) ? { x: box.x, y: box.y, sectionId: undefined } : undefined;
    if (!gone.has(id)) return place ? [changeNode(node, place)] : [];
    if (card.claim) return [drop('claims', id)];
    const isKept = node.kind !== 'section' && (node.live || Object.values(node.fields).some(Boolean));
    return [isKept ? changeNode(node, { ...place, removed: true }) : drop('boardNodes', id)];
  });
  // A claim takes its bearings to the trash by itself, and brings them back.
  const bearings = plan.links.filter(({ table, fromId }) => table === 'bearings' && gone.has(fromId));
  return {
    label: `Remove ${counted(ids.length, 'card')}`,
    changes: [...bearings.map(({ id }) => drop('bearings', id)), ...changes],
  };
}

export const removedCards = ({ plan }: BoardScene): Card[] =>
  [...plan.cards.values()].filter((card) => card.node.removed && (speaks(card) || !card.node.live));

/** Something else may have taken its old place meanwhile. */
export function putBack(scene: BoardScene, card: Card): BoardEdit {
  const node = { ...card.node, removed: undefined };
  const section = scene.placed.get(node.sectionId ?? card.capture?.themeId ?? '');
  const changes = section
    ? moveToSection(scene, [{ ...card, node }], section).changes
    : [changeNode(node, { ...freeSpotNear(scene, { x: node.x, y: node.y, ...CARD }), sectionId: undefined })];
  return { label: 'Put back', changes };
}
