// What an edit under a claim is on the board: evidence, objections, their answers and warrants are tied by connectors.

import type { ClaimRelation } from '@/lib/model/claim';
import { now } from '@/lib/model/time';
import { Refusal } from '@/lib/text/refusal';
import { type BoardEdit, drop } from './document';
import { linkBetween, linkRow, tableFor } from './link-edits';
import { changeNode, nodeRows, removeNodes } from './node-edits';
import type { Outline, OutlineClaim, OutlinePoint } from './outline';
import { type NewWords, newNode } from './outline-edits';
import type { Card, Link } from './plan';
import { ordersFor } from './rank';
import { sceneOf } from './scene';

export interface PointPlace {
  claim: OutlineClaim;
  relation: ClaimRelation;
  index: number;
}

export function unfilePoint({ links }: OutlinePoint): BoardEdit {
  return { label: 'Take from the claim', changes: links.map(({ table, id }) => drop(table, id)) };
}

/** Files a card under a claim. With `from`, where it stands now, it leaves that place, and its warrants go with it. */
export function filePoint({ plan, claims }: Outline, card: Card, to: PointPlace, from?: OutlinePoint): BoardEdit {
  if (card.id === to.claim.card.id) throw new Refusal('A claim cannot bear on itself.');
  // A claim that is filed as evidence is referred to there, and keeps its own place: alone, or by its older connector.
  const referred = to.relation === 'supports' ? claims.get(card.id) : undefined;
  const isRenewed = referred?.parent && referred.parent.id !== to.claim.card.id;
  const link = {
    ...linkBetween(plan, card, to.claim.card, { type: to.relation }),
    ...(isRenewed && { createdAt: now() }),
  };
  const pinned = referred && !referred.parent ? [changeNode(referred.card.node, { standsAlone: true })] : [];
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
      ...pinned,
      ...warrants.map(({ node }) => changeNode(node, { between })),
    ],
  };
}

/** Evidence that answers an objection stays evidence. Only an answer leaves the place that it comes `from`. */
export function answerObjection({ plan }: Outline, card: Card, objection: Card, from?: OutlinePoint): BoardEdit {
  if (card.id === objection.id) throw new Refusal('An objection cannot answer itself.');
  if (card.claim || objection.claim) throw new Refusal('Connect a claim and its objection on the board.');
  const type = tableFor(card, objection) === 'connections' ? 'contradicts' : 'rebuts';
  const link = linkBetween(plan, card, objection, { type });
  const left = from?.role === 'answer' ? from.links.filter(({ id }) => id !== link.id) : [];
  return {
    label: 'Answer an objection',
    changes: [...left.map(({ table, id }) => drop(table, id)), linkRow(card.node.sessionId, link)],
  };
}

export function addCounter({ plan }: Outline, words: NewWords, claim: Card): BoardEdit {
  const node = newNode(plan, 'counter', words, claim);
  const link = linkBetween(plan, { ...words, node, stale: false }, claim, { type: 'rebuts' });
  return { label: 'Add counter-argument', changes: [...nodeRows(node), linkRow(node.sessionId, link)] };
}

/** A warrant lies on the connector from its evidence to the claim. Evidence that is tied by way of another card gets one. */
export function addWarrant({ plan }: Outline, words: NewWords, point: OutlinePoint, claim: Card): BoardEdit {
  const node = { ...newNode(plan, 'warrant', words, claim), between: { fromId: point.card.id, toId: claim.id } };
  const [{ toId, order, createdAt }] = point.links as [Link];
  const link = linkBetween(plan, point.card, claim, { type: point.role as ClaimRelation });
  const added = toId === claim.id ? [] : [linkRow(node.sessionId, { ...link, order, createdAt })];
  return { label: 'Add warrant', changes: [...nodeRows(node), ...added] };
}

/** Typed words wait among the board's removed cards. */
export function removeTyped({ plan }: Outline, { id }: Card): BoardEdit {
  return { ...removeNodes(sceneOf(plan), [id]), label: 'Delete from the outline' };
}
