// A part of a session, with as much of the board as its outline needs and nothing more. A claim brings all that stands
// under it. Some captures bring the claims that they stand under, with what the user typed there, and no other capture.

import { pagesOf } from '@/lib/documents/kinds';
import type { BoardNode } from '@/lib/model/board';
import { CLAIM_RELATIONS, isQuotation } from '@/lib/model/claim';
import { type SessionContents, usedSourceIds } from '@/lib/model/session-contents';
import { authorYear } from '@/lib/sources/citation';
import { type Outline, type OutlineClaim, type OutlinePoint, outlineOf } from '../outline';
import { type Card, type Plan, speaks } from '../plan';
import { planOfSession } from '../reconcile';
import { isModelClaim } from './manuscript';

export type PartChosen = { claimId: string } | { captureIds: string[] };

const withSubClaims = (claim: OutlineClaim): OutlineClaim[] => [claim, ...claim.subClaims.flatMap(withSubClaims)];

/** What stands under a card that is left out goes with it. */
function cardsUnder({ warrants, sides }: OutlineClaim, isIn: (card: Card) => boolean): Card[] {
  const cardsOf = ({ card, below }: OutlinePoint): Card[] => (isIn(card) ? [card, ...below.flatMap(cardsOf)] : []);
  return [...warrants, ...CLAIM_RELATIONS.flatMap((relation) => sides[relation])].flatMap(cardsOf);
}

function chosenIn(outline: Outline, chosen: PartChosen): { claims: OutlineClaim[]; cards: Card[] } {
  if ('claimId' in chosen) {
    const top = outline.claims.get(chosen.claimId);
    const claims = top ? withSubClaims(top) : [];
    return { claims, cards: claims.flatMap((claim) => cardsUnder(claim, () => true)) };
  }
  const ids = new Set(chosen.captureIds);
  const isIn = ({ id, node, claim }: Card): boolean => ids.has(id) || (!node.live && !claim);
  const claims = [...outline.claims.values()].filter((claim) => cardsUnder(claim, isIn).some(({ id }) => ids.has(id)));
  const captures = chosen.captureIds.flatMap((id) => outline.plan.cards.get(id) ?? []);
  return { claims, cards: [...captures, ...claims.flatMap((claim) => cardsUnder(claim, isIn))] };
}

/** Evidence can reach its claim through a card with no words, such as Toulmin's Grounds. */
function emptyPlacesBefore({ cards, links }: Plan, ids: Set<string>): BoardNode[] {
  return links.flatMap(({ fromId, toId }) => {
    const card = cards.get(fromId) as Card;
    return ids.has(toId) && !card.node.live && !card.claim && !speaks(card) ? { ...card.node, fields: {} } : [];
  });
}

/** Another claim that bears on this one gives its words and whose they are, and not its own evidence. */
function wordsAlone(card: Card): BoardNode {
  const { node, claim, text, source } = card;
  const typed: BoardNode = { ...node, kind: 'evidence', label: 'Claim', fields: { text } };
  if (isModelClaim(card)) return { ...typed, role: 'model-written' };
  if (!claim?.origin || !isQuotation(claim)) return typed;
  const from = [source && authorYear(source.csl), source?.csl.title ?? claim.origin.title, pagesOf(claim.origin)];
  return { ...typed, fields: { text: `“${text.trim()}”`, source: from.filter(Boolean).join(', ') } };
}

function nodesOf({ cards: all }: Plan, claims: OutlineClaim[], cards: Card[]): Map<string, BoardNode> {
  const nodes = new Map<string, BoardNode>();
  for (const card of cards) {
    nodes.set(card.id, card.claim ? wordsAlone(card) : card.node);
    const section = all.get(card.capture?.themeId ?? '');
    if (section) nodes.set(section.id, section.node);
  }
  const claimIds = new Set(claims.map(({ card }) => card.id));
  for (const [order, { card, parent, heading }] of claims.entries()) {
    const standsAlone = !claimIds.has(parent?.id ?? '');
    const sectionId = standsAlone ? heading?.id : card.node.sectionId;
    nodes.set(card.id, { ...card.node, order, standsAlone, sectionId });
    if (heading) nodes.set(heading.id, heading.node);
  }
  return nodes;
}

export function partOfSession(whole: SessionContents, chosen: PartChosen): SessionContents {
  const plan = planOfSession(whole);
  const { claims: listed, cards } = chosenIn(outlineOf(plan), chosen);
  const nodes = nodesOf(plan, listed, cards);
  for (const node of emptyPlacesBefore(plan, new Set(nodes.keys()))) nodes.set(node.id, node);

  /** A card lies where it lay, also when its section is left out. */
  function placed(node: BoardNode): BoardNode {
    const sectionId = nodes.has(node.sectionId ?? '') ? node.sectionId : undefined;
    const [from, to] = [plan.cards.get(node.id)?.node.sectionId, sectionId].map((id) => plan.cards.get(id ?? '')?.node);
    return { ...node, sectionId, x: node.x + (from?.x ?? 0) - (to?.x ?? 0), y: node.y + (from?.y ?? 0) - (to?.y ?? 0) };
  }

  const isClaim = (id: string): boolean => nodes.get(id)?.kind === 'claim';
  const joins = ({ fromId, toId }: { fromId: string; toId: string }): boolean => nodes.has(fromId) && nodes.has(toId);
  const captures = whole.captures.filter(({ id }) => nodes.has(id));
  const claims = whole.claims.filter(({ id }) => isClaim(id));
  const sourceIds = usedSourceIds({ captures, claims });
  const placeIds = new Set(captures.flatMap(({ themeId, subtopicId }) => [themeId, subtopicId]));
  return {
    session: whole.session,
    themes: whole.themes.filter(({ id }) => placeIds.has(id)),
    subtopics: whole.subtopics.filter(({ id }) => placeIds.has(id)),
    captures,
    claims,
    bearings: whole.bearings.filter(({ captureId, claimId }) => nodes.has(captureId) && isClaim(claimId)),
    connections: whole.connections.filter(joins),
    sources: whole.sources.filter(({ id }) => sourceIds.has(id)),
    board: { nodes: [...nodes.values()].map(placed), connectors: whole.board?.connectors.filter(joins) ?? [] },
  };
}
