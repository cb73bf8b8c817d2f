// Where a key or a drop takes a row of the outline. Each finds a `RowDestination`, and `moveRow` makes the edit of it.

import { CLAIM_RELATIONS, type ClaimRelation, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import type { BoardEdit } from './document';
import { type Outline, type OutlineClaim, type OutlinePart, type OutlinePoint, POINT_ROLES } from './outline';
import {
  type ClaimPlace,
  claimsAt,
  headingsOf,
  moveClaim,
  moveHeading,
  moveHeadingAbove,
  obstacleUnder,
  placeOfClaim,
} from './outline-edits';
import { type CardRow, keyBelow, type OutlineRow, type PointRow } from './outline-rows';
import { type Card, cardWords } from './plan';
import { answerObjection, filePoint, type PointPlace, unfilePoint } from './point-edits';

export type RowDestination =
  | { kind: 'heading'; index: number }
  | { kind: 'heading'; above: OutlineClaim }
  | ({ kind: 'claim' } & ClaimPlace)
  | ({ kind: 'point' } & PointPlace)
  | { kind: 'answer'; claim: OutlineClaim; objection: Card }
  | { kind: 'tray' };

export type MoveDirection = 'up' | 'down' | 'in' | 'out';

/** The side that a point stands on, if it stands straight under its claim. */
export const sideOfPoint = ({ role }: OutlinePoint): ClaimRelation | undefined =>
  CLAIM_RELATIONS.find((relation) => relation === role);

export const isObjection = ({ role, card }: OutlinePoint): boolean => role === 'rebuts' && !card.claim;

/** A warrant goes where its evidence goes. */
export const isMovable = (row: CardRow): boolean => row.kind !== 'point' || row.point.role !== 'warrant';

/** The side that it stands on now, or else the one that its weight or kind suggests. */
export function likelySide(row: CardRow): ClaimRelation {
  const { capture, node } = row.card;
  const suggested = capture ? RELATION_OF_WEIGHT[capture.weight] : node.kind === 'counter' ? 'rebuts' : 'supports';
  return (row.kind === 'point' && sideOfPoint(row.point)) || suggested;
}

export function endOfSide(claim: OutlineClaim, relation: ClaimRelation): RowDestination {
  return { kind: 'point', claim, relation, index: claim.sides[relation].length };
}

export function endOfSubClaims(parent: OutlineClaim): RowDestination {
  return { kind: 'claim', parent, heading: parent.heading, index: parent.subClaims.length };
}

/** With `isCopy`, a point also stays where it is. */
export function moveRow(outline: Outline, row: CardRow, to: RowDestination, isCopy = false): BoardEdit {
  const from = row.kind === 'point' && !isCopy ? row.point : undefined;
  if (to.kind === 'heading')
    return 'above' in to ? moveHeadingAbove(outline, row.card, to.above) : moveHeading(outline, row.card, to.index);
  if (to.kind === 'claim') return moveClaim(outline, outline.claims.get(row.card.id) as OutlineClaim, to);
  if (to.kind === 'point') return filePoint(outline, row.card, to, from);
  if (to.kind === 'answer') return answerObjection(outline, row.card, to.objection, from);
  return unfilePoint((row as PointRow).point);
}

export function keyAfterMove({ card }: CardRow, to: RowDestination): string {
  if (to.kind === 'point') return keyBelow(to.claim.card.id, card.id);
  return to.kind === 'answer' ? keyBelow(keyBelow(to.claim.card.id, to.objection.id), card.id) : card.id;
}

export const claimName = ({ number }: OutlineClaim): string => (number ? `claim ${number}` : 'an empty claim');

export const sideName = (claim: OutlineClaim, relation: ClaimRelation): string =>
  `${POINT_ROLES[relation]} ${relation === 'supports' ? 'for' : 'to'} ${claimName(claim)}`;

function stepOfClaim(outline: Outline, claim: OutlineClaim, direction: MoveDirection): RowDestination | undefined {
  const [place, siblings] = [placeOfClaim(outline, claim), claimsAt(outline, claim)];
  const previous = siblings[place.index - 1];
  if (direction === 'in') return previous && endOfSubClaims(previous);
  const step = direction === 'up' ? -1 : 1;
  if (direction !== 'out' && siblings[place.index + step])
    return { kind: 'claim', ...place, index: place.index + step };
  if (place.parent) {
    const outer = placeOfClaim(outline, place.parent);
    return { kind: 'claim', ...outer, index: outer.index + (direction === 'up' ? 0 : 1) };
  }
  const part = outline.parts[outline.parts.findIndex(({ heading }) => heading === claim.heading) + step];
  if (!part || direction === 'out') return undefined;
  return { kind: 'claim', heading: part.heading, index: direction === 'up' ? part.claims.length : 0 };
}

function stepOfPoint(
  outline: Outline,
  { claim, point }: PointRow,
  direction: MoveDirection,
): RowDestination | undefined {
  const relation = sideOfPoint(point);
  if (!relation) return undefined;
  const step = direction === 'up' || direction === 'out' ? -1 : 1;
  if (direction === 'in' || direction === 'out') {
    const side = CLAIM_RELATIONS[CLAIM_RELATIONS.indexOf(relation) + step];
    return side && endOfSide(claim, side);
  }
  const index = claim.sides[relation].indexOf(point) + step;
  if (claim.sides[relation][index]) return { kind: 'point', claim, relation, index };
  // A claim that has this card already is passed over, or two places would become one.
  const isFree = (other: OutlineClaim): boolean =>
    other.card.id !== point.card.id &&
    !outline.plan.linksTo.get(other.card.id)?.some(({ fromId }) => fromId === point.card.id);
  const claims = [...outline.claims.values()].filter((other) => other === claim || isFree(other));
  const next = claims[claims.indexOf(claim) + step];
  return next && { kind: 'point', claim: next, relation, index: step < 0 ? next.sides[relation].length : 0 };
}

/** One step by key. In and out make a claim a sub-claim and back, and take a point to another side. */
export function stepOfRow(outline: Outline, row: CardRow, direction: MoveDirection): RowDestination | undefined {
  if (row.kind === 'claim') return stepOfClaim(outline, row.claim, direction);
  if (row.kind === 'point') return stepOfPoint(outline, row, direction);
  if (row.kind === 'loose' || direction === 'in' || direction === 'out') return undefined;
  const headings = headingsOf(outline);
  const index = headings.indexOf(row.card) + (direction === 'up' ? -1 : 1);
  return headings[index] && { kind: 'heading', index };
}

/** Where a drag would end, and how to show that. */
export interface OutlineDrop {
  to: RowDestination;
  words: string;
  /** The row that is marked: by a line at one edge, or as a whole. */
  key: string;
  edge: 'before' | 'after' | 'on';
  /** How far the line is set in, as the depth of a claim. */
  depth: number;
}

export interface DragOver {
  outline: Outline;
  rows: OutlineRow[];
  dragged: CardRow;
  over: OutlineRow;
  /** From 0 at the top of that row to 1 at its foot. */
  share: number;
  /** The side that is pointed at, of those that a claim offers. */
  side?: ClaimRelation;
}

/** This much of a row, at its top and at its foot, is for dropping beside it and not onto it. */
const EDGE_SHARE = 0.3;

/** The index beside `target` once `moved` has left the list. */
function indexBeside(items: { card: Card }[], target: { card: Card }, moved: Card, isAfter: boolean): number {
  const upTo = items.slice(0, items.indexOf(target) + (isAfter ? 1 : 0));
  return upTo.filter(({ card }) => card.id !== moved.id).length;
}

const headingOver = (row: OutlineRow): Card | undefined =>
  row.kind === 'heading' ? row.card : 'claim' in row ? row.claim.heading : undefined;

/** Above the first claim of a heading, another heading would leave that one empty. */
export const canSplitAt = (outline: Outline, claim: OutlineClaim): boolean =>
  !claim.parent && (!claim.heading || claimsAt(outline, claim)[0] !== claim);

function dropOfHeading({ outline, rows, dragged, over, share }: DragOver): OutlineDrop | undefined {
  if (over.kind === 'claim' && share < 0.5 && canSplitAt(outline, over.claim)) {
    const { claim, key } = over;
    return { to: { kind: 'heading', above: claim }, words: `Above ${claimName(claim)}`, key, edge: 'before', depth: 0 };
  }
  const heading = headingOver(over);
  if (heading?.id === dragged.card.id) return undefined;
  const isBefore = over.kind === 'heading' && share < 0.5;
  const others = headingsOf(outline).filter(({ id }) => id !== dragged.card.id);
  const index = heading ? others.indexOf(heading) + (isBefore ? 0 : 1) : 0;
  const last = rows.findLast((row) => (row.kind === 'heading' || 'claim' in row) && headingOver(row) === heading);
  return {
    to: { kind: 'heading', index },
    words: heading ? `${isBefore ? 'Before' : 'After'} “${cardWords(heading, 40)}”` : 'As the first heading',
    key: (isBefore ? over : (last ?? over)).key,
    edge: isBefore ? 'before' : 'after',
    depth: 0,
  };
}

function dropOfClaim({ outline, rows, dragged, over, share }: DragOver): OutlineDrop | undefined {
  const moved = outline.claims.get(dragged.card.id) as OutlineClaim;
  if (over.kind === 'heading') {
    const isBefore = share < EDGE_SHARE;
    const index = outline.parts.findIndex(({ heading }) => heading === over.card) - (isBefore ? 1 : 0);
    const { heading, claims } = outline.parts[index] as OutlinePart;
    return {
      to: { kind: 'claim', heading, index: isBefore ? claims.length : 0 },
      words: `${isBefore ? 'Above' : 'Under'} “${cardWords(over.card, 40)}”`,
      key: over.key,
      edge: isBefore ? 'before' : 'after',
      depth: 0,
    };
  }
  if (!('claim' in over) || over.claim === moved) return undefined;
  const { claim } = over;
  const { depth } = claim;
  const isOnClaim = over.kind === 'claim';
  if (isOnClaim && share > EDGE_SHARE && share < 1 - EDGE_SHARE && !obstacleUnder(claim, moved))
    return { to: endOfSubClaims(claim), words: `Sub-claim of ${claimName(claim)}`, key: over.key, edge: 'on', depth };

  const place = placeOfClaim(outline, claim);
  if (place.parent && obstacleUnder(place.parent, moved)) return undefined;
  const isAfter = !isOnClaim || share > 0.5;
  const isWithin = (other?: OutlineClaim): boolean =>
    !!other && (other === claim || isWithin(outline.claims.get(other.parent?.id ?? '')));
  return {
    to: { kind: 'claim', ...place, index: indexBeside(claimsAt(outline, claim), claim, moved.card, isAfter) },
    words: `${isAfter ? 'After' : 'Before'} ${claimName(claim)}`,
    key: ((isAfter && rows.findLast((row) => 'claim' in row && isWithin(row.claim))) || over).key,
    edge: isAfter ? 'after' : 'before',
    depth,
  };
}

function dropOfPoint({ rows, dragged, over, share, side }: DragOver): OutlineDrop | undefined {
  if (!('claim' in over) || over.claim.card.id === dragged.card.id) return undefined;
  const { claim, key } = over;
  const { depth } = claim;
  const at = (relation: ClaimRelation, index: number): Pick<OutlineDrop, 'to' | 'words' | 'depth'> => ({
    to: { kind: 'point', claim, relation, index },
    words: sideName(claim, relation),
    depth,
  });
  if (over.kind === 'side') return { ...at(over.relation, 0), key, edge: 'after' };
  const relation = over.kind === 'point' ? sideOfPoint(over.top) : undefined;
  if (over.kind === 'claim' || !relation) {
    const wanted = side ?? likelySide(dragged);
    return { ...at(wanted, claim.sides[wanted].length), key: claim.card.id, edge: 'on' };
  }

  const { top, level } = over;
  if (dragged.kind === 'point' && dragged.point === top) return undefined;
  const canAnswer = isObjection(top) && top.card.id !== dragged.card.id && !dragged.card.claim;
  if (canAnswer && level === 0 && share > EDGE_SHARE && share < 1 - EDGE_SHARE) {
    const to = { kind: 'answer', claim, objection: top.card } as const;
    return { to, words: 'In answer to this objection', key, edge: 'on', depth };
  }
  const isAfter = level > 0 || share > 0.5;
  return {
    ...at(relation, indexBeside(claim.sides[relation], top, dragged.card, isAfter)),
    key: ((isAfter && rows.findLast((row) => row.kind === 'point' && row.top === top)) || over).key,
    edge: isAfter ? 'after' : 'before',
  };
}

export function dropOfDrag(drag: DragOver): OutlineDrop | undefined {
  if (drag.over.kind !== 'heading' && !('claim' in drag.over)) return undefined;
  if (drag.dragged.kind === 'heading') return dropOfHeading(drag);
  return drag.dragged.kind === 'claim' ? dropOfClaim(drag) : dropOfPoint(drag);
}

/** Where a card stands after its move, for those who cannot see it. */
export function placeInWords(outline: Outline, card: Card, to: RowDestination): string {
  const among = (cards: Card[]): string => `${cards.findIndex(({ id }) => id === card.id) + 1} of ${cards.length}`;
  if (to.kind === 'tray') return 'Unfiled';
  if (to.kind === 'heading') return `Now heading ${among(headingsOf(outline))}`;
  const claim = outline.claims.get(to.kind === 'claim' ? card.id : to.claim.card.id) as OutlineClaim;
  if (to.kind === 'answer') return `Now in answer to an objection to ${claimName(claim)}`;
  if (to.kind === 'claim')
    return `Now ${claimName(claim)}${claim.heading ? `, under “${cardWords(claim.heading, 40)}”` : ''}`;
  const side = claim.sides[to.relation].map((point) => point.card);
  return sideName(claim, to.relation) + (side.some(({ id }) => id === card.id) ? `, ${among(side)}` : '');
}
