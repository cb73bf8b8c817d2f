// The outline as a flat list, so that a view can draw only the rows in sight and step from one to the next.

import { CLAIM_RELATIONS, type ClaimRelation } from '@/lib/model/claim';
import type { Outline, OutlineClaim, OutlinePoint } from './outline';
import type { Card } from './plan';
import { phaseInWords, phasesOf } from './prisma';

export interface HeadingRow {
  kind: 'heading';
  key: string;
  card: Card;
  claims: OutlineClaim[];
}

export interface ClaimRow {
  kind: 'claim';
  key: string;
  card: Card;
  claim: OutlineClaim;
}

export interface PointRow {
  kind: 'point';
  key: string;
  card: Card;
  claim: OutlineClaim;
  point: OutlinePoint;
  /** The point that stands straight under the claim: this one, or the one that it is below. */
  top: OutlinePoint;
  level: number;
}

/** A method, a question or a gap, or a card in the tray. */
export interface LooseRow {
  kind: 'loose';
  key: string;
  card: Card;
}

/** A row that the user can go to and work on. */
export type CardRow = HeadingRow | ClaimRow | PointRow | LooseRow;

export type OutlineRow =
  | CardRow
  | { kind: 'side'; key: string; claim: OutlineClaim; relation: ClaimRelation }
  | { kind: 'title'; key: string; text: string }
  | { kind: 'phase'; key: string; text: string };

/** A point's key is its path, since one card can stand in many places. Any other card's is its id. */
export const keyBelow = (aboveKey: string, id: string): string => `${aboveKey}/${id}`;

export const looseRow = (card: Card): LooseRow => ({ kind: 'loose', key: card.id, card });

export const hasPoints = ({ warrants, sides }: OutlineClaim): boolean =>
  [warrants, ...Object.values(sides)].some(({ length }) => length > 0);

/** A folded claim hides its points and not its sub-claims, so that with all folded the whole skeleton shows. */
export function outlineRows(outline: Outline, foldedIds: ReadonlySet<string> = new Set()): OutlineRow[] {
  const rows = new Map<string, OutlineRow>();
  function add(row: OutlineRow): void {
    // Two computers can each draw a connector between the same two cards, which then makes two points.
    if (rows.has(row.key)) add({ ...row, key: `${row.key}+` });
    else rows.set(row.key, row);
  }

  function addPoint(claim: OutlineClaim, point: OutlinePoint, aboveKey: string, top = point, level = 0): void {
    const key = keyBelow(aboveKey, point.card.id);
    add({ kind: 'point', key, card: point.card, claim, point, top, level });
    for (const below of point.below) addPoint(claim, below, key, top, level + 1);
  }

  function addPoints(claim: OutlineClaim): void {
    const { card } = claim;
    for (const warrant of claim.warrants) addPoint(claim, warrant, card.id);
    for (const relation of CLAIM_RELATIONS.filter((side) => claim.sides[side].length > 0)) {
      add({ kind: 'side', key: `${card.id} ${relation}`, claim, relation });
      for (const point of claim.sides[relation]) addPoint(claim, point, card.id);
    }
  }

  function addWithAll(claim: OutlineClaim): void {
    add({ kind: 'claim', key: claim.card.id, card: claim.card, claim });
    if (!foldedIds.has(claim.card.id)) addPoints(claim);
    claim.subClaims.forEach(addWithAll);
  }

  function addEnding(text: string, own: OutlineRow[]): void {
    if (own.length > 0) [{ kind: 'title', key: `title ${text}`, text } as const, ...own].forEach(add);
  }

  for (const { heading, claims } of outline.parts) {
    if (heading) add({ kind: 'heading', key: heading.id, card: heading, claims });
    if (!heading || !foldedIds.has(heading.id)) claims.forEach(addWithAll);
  }
  const phases = phasesOf(outline.plan).map(
    (phase): OutlineRow => ({ kind: 'phase', key: phase.section.id, text: phaseInWords(phase) }),
  );
  addEnding('Method', [...phases, ...outline.methods.map(looseRow)]);
  addEnding('Open questions', outline.questions.map(looseRow));
  addEnding('Gaps', outline.gaps.map(looseRow));
  return [...rows.values()];
}
