// What an edit of the outline's headings and claims is on the board: a claim goes into a heading's section, or gets a
// connector to another claim.

import type { BoardNode, NodeKind } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import { now } from '@/lib/model/time';
import { Refusal } from '@/lib/text/refusal';
import type { Point } from '../point';
import { applyChanges, type BoardEdit, drop } from './document';
import { roomsOf, spotClearOf } from './free-space';
import { AISLE, boundsOf, CARD, type Rectangle } from './geometry';
import { linkBetween, linkRow } from './link-edits';
import { changeNode, moveToSection, nodeRows, removeNodes } from './node-edits';
import {
  canBeHeading,
  HEADING_ROLE,
  MAX_CLAIM_DEPTH,
  type Outline,
  type OutlineClaim,
  type OutlinePart,
  outlineOf,
  parentLinks,
} from './outline';
import { type Card, type Link, type Plan, planOf } from './plan';
import { ordersFor } from './rank';
import { sceneOf, sectionsOf, sectionWidth } from './scene';

/** `index` counts the others that are there, without the one that is moved. */
export interface ClaimPlace {
  /** With a parent, the heading is the parent's. */
  parent?: OutlineClaim;
  heading?: Card;
  index: number;
}

/** The words of something that is about to be added, and the id that it will have. */
export interface NewWords {
  id: string;
  text: string;
}

/** One edit of several steps, each of which sees the outline as those before it left it. */
function inSteps(outline: Outline, label: string, steps: ((outline: Outline) => Change[])[]): BoardEdit {
  const changes = new Map<string, Change>();
  let [latest, made]: [Outline, Change[]] = [outline, []];
  for (const step of steps) {
    if (made.length > 0) latest = outlineOf(planOf(applyChanges(latest.plan.document, made)));
    made = step(latest);
    for (const change of made) changes.set(`${change.table} ${change.id}`, change);
  }
  return { label, changes: [...changes.values()] };
}

/** The free place on the board that is nearest to a card, and not below a section, which would grow over it. */
function spotBeside(plan: Plan, neighbour?: Card): Point {
  const scene = sceneOf(plan);
  const wanted = { x: 0, y: 0, ...scene.placed.get(neighbour?.id ?? '')?.box, ...CARD };
  const columns = sectionsOf(scene).map(({ room }) => ({ ...room, height: Infinity }));
  return spotClearOf([...columns, ...roomsOf(scene).values()], wanted);
}

export function newNode(plan: Plan, kind: NodeKind, { id, text }: NewWords, neighbour?: Card): BoardNode {
  const spot = spotBeside(plan, neighbour);
  return { id, kind, sessionId: plan.document.session.id, fields: { text }, createdAt: now(), ...spot };
}

export const headingsOf = ({ parts }: Outline): Card[] => parts.flatMap((part) => part.heading ?? []);

/** The claims that stand side by side in a place. */
export function claimsAt(
  { parts, claims }: Outline,
  { parent, heading }: { parent?: Card; heading?: Card },
): OutlineClaim[] {
  const found = parent
    ? claims.get(parent.id)?.subClaims
    : parts.find((part) => part.heading?.id === heading?.id)?.claims;
  return found ?? [];
}

export function placeOfClaim(outline: Outline, claim: OutlineClaim): ClaimPlace {
  const index = claimsAt(outline, claim).findIndex(({ card }) => card.id === claim.card.id);
  return { parent: outline.claims.get(claim.parent?.id ?? ''), heading: claim.heading, index };
}

export function lastClaimPlace({ parts }: Outline): ClaimPlace {
  return { heading: parts.at(-1)?.heading, index: parts.at(-1)?.claims.length ?? 0 };
}

/** A section that was a heading only for the claims in it stays one when they leave. */
const keepHeading = (heading?: Card): Change[] =>
  heading && !heading.node.role ? [changeNode(heading.node, { role: HEADING_ROLE })] : [];

function placeAmong(node: BoardNode, index: number, others: Card[]): Change[] {
  const nodes = others.flatMap((other) => (other.id === node.id ? [] : other.node));
  const orders = ordersFor(node.id, Math.min(index, nodes.length), nodes);
  return [node, ...nodes].flatMap((each) =>
    orders.has(each.id) ? changeNode(each, { order: orders.get(each.id) }) : [],
  );
}

export function moveHeading(outline: Outline, heading: Card, index: number): BoardEdit {
  return { label: 'Move heading', changes: placeAmong(heading.node, index, headingsOf(outline)) };
}

function intoSection(plan: Plan, claims: OutlineClaim[], sectionId: string): Change[] {
  const scene = sceneOf(plan);
  const cards = claims.flatMap(({ card }) => plan.cards.get(card.id) ?? []);
  return moveToSection(scene, cards, scene.placed.get(sectionId)).changes;
}

/**
 * A new heading is put left of everything, so headings that were made in turn would lie from right to left. Those that
 * still lie in its row, left of all else, change places and so read in the outline's order.
 */
function lineUpHeadings(outline: Outline, y: number): Change[] {
  const rooms = roomsOf(sceneOf(outline.plan));
  const level = headingsOf(outline).flatMap(({ node }) =>
    node.y === y ? { node, room: rooms.get(node.id) as Rectangle } : [],
  );
  for (const { node } of level) rooms.delete(node.id);
  const limit = rooms.size > 0 ? boundsOf([...rooms.values()]).x : Infinity;
  const row = level.filter(({ room }) => room.x + room.width <= limit);
  let right = Math.max(...row.map(({ room }) => room.x + room.width));
  return row.toReversed().flatMap(({ node, room }) => {
    const x = right - room.width;
    right = x - AISLE;
    return x === node.x ? [] : changeNode(node, { x });
  });
}

/** As in a document, a heading above a claim takes that claim and the rest of its part. With no claim, it comes last. */
export function addHeading(outline: Outline, words: NewWords, aboveId?: string): BoardEdit {
  const isFirst = ({ card }: OutlineClaim): boolean => card.id === aboveId;
  const part = outline.parts.find(({ claims }) => claims.some(isFirst));
  const taken = part?.claims.slice(part.claims.findIndex(isFirst)) ?? [];
  const index = part ? outline.parts.indexOf(part) : outline.parts.length - 1;
  // A section grows downwards, and left of everything it can do so without end.
  const { x, y } = boundsOf([...roomsOf(sceneOf(outline.plan)).values()]);
  const width = sectionWidth(1);
  const node = { ...newNode(outline.plan, 'section', words), role: HEADING_ROLE, x: x - AISLE - width, y, width };
  return inSteps(outline, 'Add heading', [
    () => keepHeading(part?.heading),
    (latest) => placeAmong(node, index, headingsOf(latest)),
    ({ plan }) => intoSection(plan, taken, node.id),
    (latest) => lineUpHeadings(latest, y),
  ]);
}

const numbering = (plan: Plan, claims: OutlineClaim[]): Change[] =>
  claims.map(({ card }, order) => changeNode((plan.cards.get(card.id) as Card).node, { order }));

/**
 * Puts a heading straight above a claim that is no sub-claim. In its own part, the claims that it passes join the part
 * before. In another, it takes that claim and the rest of that part, and its own claims follow them.
 */
export function moveHeadingAbove(outline: Outline, heading: Card, claim: OutlineClaim): BoardEdit {
  const [own, part] = [claimsAt(outline, { heading }), claimsAt(outline, claim)];
  const cut = placeOfClaim(outline, claim).index;
  const kept = (): Change[] => [...keepHeading(heading), ...keepHeading(claim.heading)];
  if (claim.heading?.id === heading.id) {
    const before = outline.parts[outline.parts.findIndex((each) => each.heading?.id === heading.id) - 1] as OutlinePart;
    const passed = own.slice(0, cut).map(
      ({ card }, offset) =>
        (latest: Outline) =>
          putClaim(latest, card.id, { heading: before.heading, index: before.claims.length + offset }),
    );
    return inSteps(outline, 'Move heading', [kept, ...passed]);
  }
  const others = headingsOf(outline).filter(({ id }) => id !== heading.id);
  const index = others.findIndex(({ id }) => id === claim.heading?.id) + 1;
  const taken = part.slice(cut);
  return inSteps(outline, 'Move heading', [
    kept,
    (latest) => moveHeading(latest, latest.plan.cards.get(heading.id) as Card, index).changes,
    ({ plan }) => intoSection(plan, taken, heading.id),
    ({ plan }) => numbering(plan, [...taken, ...own]),
  ]);
}

/** Its claims join the part before it, and so stay where they are in the order. */
export function removeHeading(outline: Outline, { id }: Card): BoardEdit {
  const index = outline.parts.findIndex(({ heading }) => heading?.id === id);
  const [before, own] = [outline.parts[index - 1], outline.parts[index]?.claims ?? []];
  const joined = own.length > 0 ? [...(before?.claims ?? []), ...own] : [];
  return inSteps(outline, 'Delete heading', [
    ({ plan }) => removeNodes(sceneOf(plan), [id]).changes,
    ({ plan }) => (before?.heading ? intoSection(plan, own, before.heading.id) : []),
    ({ plan }) => numbering(plan, joined),
  ]);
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

/** Why a claim cannot become a sub-claim of another, if it cannot. */
export function obstacleUnder(parent: OutlineClaim, claim: OutlineClaim): string | undefined {
  if (holds(claim, parent)) return 'A claim cannot stand under itself.';
  const isTooDeep = parent.depth + 1 + heightOf(claim) > MAX_CLAIM_DEPTH;
  return isTooDeep ? `Sub-claims go ${MAX_CLAIM_DEPTH} levels deep at most.` : undefined;
}

/** A claim that is no sub-claim only because of a circle, or of the depth, must not become one when another claim moves. */
function pinTopClaims({ plan, claims }: Outline): Change[] {
  const supporters = plan.links.flatMap(({ type, fromId, toId }) =>
    type === 'supports' && claims.has(toId) ? (claims.get(fromId) ?? []) : [],
  );
  return supporters.flatMap(({ card, parent }) =>
    parent || card.node.standsAlone ? [] : changeNode(card.node, { standsAlone: true }),
  );
}

function putClaim(outline: Outline, id: string, place: ClaimPlace): Change[] {
  const claim = outline.claims.get(id) as OutlineClaim;
  const parent = outline.claims.get(place.parent?.card.id ?? '');
  const heading = outline.plan.cards.get(place.heading?.id ?? '');
  let { node } = claim.card;
  const links = claim.parent?.id === parent?.card.id ? undefined : relink(outline, claim.card, parent?.card);
  if (links) node = { ...node, standsAlone: links.standsAlone };

  const changes = links?.changes ?? [];
  const section = outline.plan.cards.get(node.sectionId ?? '');
  if (!parent && heading && section !== heading) {
    const [moved, ...madeRoom] = intoSection(outline.plan, [claim], heading.id);
    const { x, y, sectionId } = (moved as Change).row as BoardNode;
    node = { ...node, x, y, sectionId };
    changes.push(...madeRoom);
  } else if (!parent && !heading && section && canBeHeading(section)) {
    node = { ...node, ...spotBeside(outline.plan, claim.card), sectionId: undefined };
  }
  const others = claimsAt(outline, { parent: parent?.card, heading }).map(({ card }) => card);
  return [...changes, ...placeAmong(node, place.index, others)];
}

export function moveClaim(outline: Outline, claim: OutlineClaim, place: ClaimPlace): BoardEdit {
  const obstacle = place.parent && obstacleUnder(place.parent, claim);
  if (obstacle) throw new Refusal(obstacle);
  return inSteps(outline, 'Move claim', [
    () => [...pinTopClaims(outline), ...keepHeading(claim.heading)],
    (latest) => putClaim(latest, claim.card.id, place),
  ]);
}

export function addClaim(outline: Outline, words: NewWords, place: ClaimPlace): BoardEdit {
  const neighbour = place.parent ?? claimsAt(outline, { heading: place.heading })[Math.max(0, place.index - 1)];
  return inSteps(outline, 'Add claim', [
    ({ plan }) => nodeRows(newNode(plan, 'claim', words, neighbour?.card)),
    (latest) => putClaim(latest, words.id, place),
  ]);
}

/** Its sub-claims take its place, and its evidence is unfiled. */
export function removeClaim(outline: Outline, claim: OutlineClaim): BoardEdit {
  const place = placeOfClaim(outline, claim);
  return inSteps(outline, 'Delete claim', [
    () => [...pinTopClaims(outline), ...keepHeading(claim.heading)],
    ...claim.subClaims.map(
      ({ card }, offset) =>
        (latest: Outline) =>
          putClaim(latest, card.id, { ...place, index: place.index + offset }),
    ),
    () => [drop('claims', claim.card.id)],
  ]);
}
