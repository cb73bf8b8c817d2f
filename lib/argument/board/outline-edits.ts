// What a move in the outline is on the board: a claim goes into a heading's section, or gets a connector to another claim.

import type { BoardNode } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import type { ClaimRelation } from '@/lib/model/claim';
import { Refusal } from '@/lib/text/refusal';
import { type BoardEdit, drop } from './document';
import { linkBetween, linkRow } from './link-edits';
import { changeNode, moveToSection } from './node-edits';
import {
  canBeHeading,
  MAX_CLAIM_DEPTH,
  type Outline,
  type OutlineClaim,
  type OutlinePoint,
  parentLinks,
} from './outline';
import type { Card, Link } from './plan';
import { ordersFor } from './rank';
import { sceneOf } from './scene';

/** `index` counts the others that are there, without the one that is moved. */
export interface ClaimPlace {
  /** With a parent, the heading is the parent's. */
  parent?: OutlineClaim;
  heading?: Card;
  index: number;
}

export interface PointPlace {
  claim: OutlineClaim;
  relation: ClaimRelation;
  index: number;
}

function placeAmong(node: BoardNode, index: number, others: Card[]): Change[] {
  const nodes = others.flatMap((other) => (other.id === node.id ? [] : other.node));
  const orders = ordersFor(node.id, Math.min(index, nodes.length), nodes);
  return [node, ...nodes].flatMap((each) =>
    orders.has(each.id) ? changeNode(each, { order: orders.get(each.id) }) : [],
  );
}

export function moveHeading({ parts }: Outline, heading: Card, index: number): BoardEdit {
  const headings = parts.flatMap((part) => part.heading ?? []);
  return { label: 'Move heading', changes: placeAmong(heading.node, index, headings) };
}

const heightOf = ({ subClaims }: OutlineClaim): number => Math.max(0, ...subClaims.map((each) => heightOf(each) + 1));
const holds = (claim: OutlineClaim, other: OutlineClaim): boolean =>
  claim.card.id === other.card.id || claim.subClaims.some((each) => holds(each, other));

/** The connectors that change when a claim gets another parent, or none. */
function relink({ plan }: Outline, card: Card, parent?: Card): { changes: Change[]; standsAlone?: true } {
  const old = parentLinks(plan).get(card.id);
  const isKept = (link: Link): boolean => link !== old && link.toId !== parent?.id;
  const isToClaim = ({ fromId, toId, type }: Link): boolean =>
    fromId === card.id && type === 'supports' && !!plan.cards.get(toId)?.claim;
  const [other] = plan.links.filter((link) => isToClaim(link) && isKept(link));
  const changes = old ? [drop(old.table, old.id)] : [];
  if (!parent) return { changes, standsAlone: other && true };
  const link = linkBetween(plan, card, parent, { type: 'supports' });
  // Of the claims that it supports, it stands under the one with the oldest connector.
  const createdAt = other ? new Date(Date.parse(other.createdAt) - 1).toISOString() : link.createdAt;
  return { changes: [...changes, linkRow(card.node.sessionId, { ...link, createdAt })] };
}

export function moveClaim(outline: Outline, claim: OutlineClaim, { parent, heading, index }: ClaimPlace): BoardEdit {
  if (parent && holds(claim, parent)) throw new Refusal('A claim cannot stand under itself.');
  if (parent && parent.depth + 1 + heightOf(claim) > MAX_CLAIM_DEPTH)
    throw new Refusal(`Sub-claims go ${MAX_CLAIM_DEPTH} levels deep at most.`);
  let { node } = claim.card;
  const links = claim.parent?.id === parent?.card.id ? undefined : relink(outline, claim.card, parent?.card);
  if (links) node = { ...node, standsAlone: links.standsAlone };

  const section = outline.plan.cards.get(node.sectionId ?? '');
  const mustLeave = !!section && canBeHeading(section);
  if (!parent && (heading ? node.sectionId !== heading.id : mustLeave)) {
    const scene = sceneOf(outline.plan);
    const [moved] = moveToSection(scene, [{ ...claim.card, node }], scene.placed.get(heading?.id ?? '')).changes;
    node = moved?.row as BoardNode;
  }
  const others = parent?.subClaims ?? outline.parts.find((part) => part.heading?.id === heading?.id)?.claims ?? [];
  const cards = others.map(({ card }) => card);
  return { label: 'Move claim', changes: [...(links?.changes ?? []), ...placeAmong(node, index, cards)] };
}

export function unfilePoint({ links }: OutlinePoint): BoardEdit {
  return { label: 'Take from the claim', changes: links.map(({ table, id }) => drop(table, id)) };
}

/** Files a card under a claim. With `from`, where it stands now, it leaves that place, and its warrants go with it. */
export function filePoint({ plan }: Outline, card: Card, to: PointPlace, from?: OutlinePoint): BoardEdit {
  if (card.id === to.claim.card.id) throw new Refusal('A claim cannot bear on itself.');
  const link = linkBetween(plan, card, to.claim.card, { type: to.relation });
  const others = to.claim.sides[to.relation].flatMap((point) =>
    point.card.id === card.id ? [] : point.links.slice(0, 1),
  );
  const orders = ordersFor(link.id, Math.min(to.index, others.length), others);
  const placed = [link, ...others].flatMap((each) =>
    orders.has(each.id) ? linkRow(card.node.sessionId, { ...each, order: orders.get(each.id) }) : [],
  );
  const stays = from && to.claim.sides[to.relation].includes(from);
  const left = stays ? [] : (from?.links.filter(({ id }) => id !== link.id) ?? []);
  const between = { fromId: card.id, toId: to.claim.card.id };
  const warrants = left.flatMap(({ id }) => plan.warrants.get(id) ?? []);
  return {
    label: from ? 'Move evidence' : 'File under a claim',
    changes: [
      ...left.map(({ table, id }) => drop(table, id)),
      ...placed,
      ...warrants.map(({ node }) => changeNode(node, { between })),
    ],
  };
}
