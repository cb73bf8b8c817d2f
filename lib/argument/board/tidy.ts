import type { Change } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import type { BoardEdit } from './document';
import { columnsFor, freeCells } from './free-space';
import { AISLE, CARD, GAP, PITCH, SECTION_HEADER } from './geometry';
import { changeNode } from './node-edits';
import type { Card } from './plan';
import { type BoardScene, looseCards, type Placed, sectionsLeftToRight, sectionWidth } from './scene';

/** Each claim starts a tree, with what bears on it to its left, so that the claims stand next to the captures. Gives the width of them all. */
function layTrees(scene: BoardScene, changes: Change[]): number {
  const loose = new Map(looseCards(scene).map((card) => [card.id, card]));
  const inner = scene.stretches.filter(({ fromId, toId }) => loose.has(fromId) && loose.has(toId));
  const [branches, leaning] = [groupBy(inner, ({ toId }) => toId), new Set(inner.map(({ fromId }) => fromId))];
  const rank = ({ id, claim }: Card): number => (leaning.has(id) ? 2 : claim ? 0 : 1);
  const waiting = [...loose.values()]
    .sort((a, b) => rank(a) - rank(b))
    .map(({ id }) => ({ id, depth: 0 }))
    .reverse();
  const laid: { card: Card; depth: number; row: number }[] = [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { id, depth } = next;
    const card = loose.get(id);
    if (!card) continue;
    loose.delete(id);
    const last = laid.at(-1);
    laid.push({ card, depth, row: last ? last.row + Number(depth <= last.depth) : 0 });
    for (const { fromId } of branches.get(id)?.toReversed() ?? []) waiting.push({ id: fromId, depth: depth + 1 });
  }
  const columns = laid.reduce((most, { depth }) => Math.max(most, depth + 1), 0);
  for (const { card, depth, row } of laid)
    changes.push(changeNode(card.node, { x: (columns - 1 - depth) * (CARD.width + AISLE), y: row * PITCH.y }));
  return columns * (CARD.width + AISLE);
}

function laySection({ card: { node }, members }: Placed, x: number, changes: Change[]): number {
  const columns = node.role && members.length < 8 ? 1 : columnsFor(members.length);
  const cells = freeCells({ x: GAP, y: SECTION_HEADER }, columns, []);
  for (const member of members) changes.push(changeNode(member.node, cells.next().value));
  changes.push(changeNode(node, { x, y: 0, width: sectionWidth(columns) }));
  return sectionWidth(columns);
}

/** The argument on the left, then the sections in the order that they lie in. Nothing leaves its section. */
export function tidy(scene: BoardScene): BoardEdit {
  const changes: Change[] = [];
  let x = layTrees(scene, changes);
  for (const section of sectionsLeftToRight(scene)) x += laySection(section, x, changes) + 2 * GAP;
  return { label: 'Tidy the board', changes };
}
