import type { ConnectorType } from '@/lib/model/board';
import type { ClaimRelation } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { isAgainst } from './kinds';
import { type Card, isModelCard, type Link, type Plan, speaks } from './plan';

/** Something that bears on a claim, and the warrants that say why. */
export interface Ground {
  card: Card;
  relation: ClaimRelation;
  warrants: Card[];
  /** The links from the card that make it so. The first gives its place. */
  links: [Link, ...Link[]];
}

export interface Argument {
  claim: Card;
  grounds: Ground[];
  /** Those that are tied to the claim itself, with no ground that has words. */
  warrants: Card[];
}

function relationOf(type: ConnectorType): ClaimRelation | undefined {
  if (isAgainst(type)) return 'rebuts';
  return type === 'supports' || type === 'qualifies' ? type : undefined;
}

/** Such as Toulmin's Grounds or Rebuttal, before anything is written there. */
export const isEmptyPlace = (card: Card): boolean =>
  !card.node.live && !speaks(card) && ['evidence', 'counter', 'question'].includes(card.node.kind);

/** What is connected to an empty place stands in for it. There is no objection yet for it to answer. */
export function relationThrough(place: Card, inward: ConnectorType, outward: ConnectorType): ClaimRelation | undefined {
  const [toPlace, fromPlace] = [relationOf(inward), relationOf(outward)];
  if (!toPlace || !fromPlace) return undefined;
  return place.node.kind === 'evidence' && fromPlace === 'supports' ? toPlace : fromPlace;
}

/** A card that is tied in two ways is one ground. Its own link says on which side, and where. */
function joined(direct: Ground[], indirect: Ground[]): Ground[] {
  const grounds = new Map(direct.map((ground) => [ground.card, ground]));
  for (const ground of indirect) {
    const { card, relation, warrants, links } = grounds.get(ground.card) ?? ground;
    const isKnown = grounds.has(card);
    grounds.set(card, {
      card,
      relation,
      warrants: [...new Set([...warrants, ...ground.warrants])],
      links: isKnown ? [...links, ...ground.links] : links,
    });
  }
  return [...grounds.values()];
}

/** What is connected to a card and has words. */
export function bearersOf(plan: Plan, id: string): Ground[] {
  const [direct, indirect]: [Ground[], Ground[]] = [[], []];
  const fromOf = ({ fromId }: Link): Card => plan.cards.get(fromId) as Card;
  for (const link of plan.linksTo.get(id) ?? []) {
    const [card, relation] = [fromOf(link), relationOf(link.type)];
    const warrants = plan.warrants.get(link.id)?.filter(speaks) ?? [];
    if (relation && speaks(card)) direct.push({ card, relation, warrants, links: [link] });
    if (!isEmptyPlace(card)) continue;
    for (const inward of plan.linksTo.get(card.id) ?? []) {
      const through = relationThrough(card, inward.type, link.type);
      if (through && speaks(fromOf(inward)) && inward.fromId !== id)
        indirect.push({ card: fromOf(inward), relation: through, warrants, links: [inward] });
    }
  }
  // Two computers can each draw the same connector. Two captures can be connected in two ways, and mean both.
  const twins = [...groupBy(direct, ({ card, relation }) => `${relation} ${card.id}`).values()];
  const distinct = twins.length < direct.length ? twins.flatMap((same) => joined([], same)) : direct;
  return indirect.length > 0 ? joined(distinct, indirect) : distinct;
}

function argumentOf(plan: Plan, claim: Card): Argument {
  const own = bearersOf(plan, claim.id).filter(({ card }) => card.node.kind !== 'warrant');
  const chained: Ground[] = [];
  const warrants: Card[] = [];
  for (const link of plan.linksTo.get(claim.id) ?? []) {
    const [card, relation] = [plan.cards.get(link.fromId) as Card, relationOf(link.type)];
    if (!speaks(card)) warrants.push(...(plan.warrants.get(link.id) ?? []));
    if (!relation || card.node.kind !== 'warrant') continue;
    warrants.push(card);
    // Evidence, warrant and claim can also be chained by hand, with two connectors.
    for (const ground of bearersOf(plan, card.id)) {
      if (ground.relation === 'supports' && ground.card.node.kind === 'evidence')
        chained.push({ ...ground, relation, warrants: [card].filter(speaks) });
    }
  }
  const grounds = chained.length > 0 ? joined(own, chained) : own;
  const placed = new Set(grounds.flatMap((ground) => ground.warrants));
  return { claim, grounds, warrants: [...new Set(warrants)].filter((card) => speaks(card) && !placed.has(card)) };
}

export function argumentsOf(plan: Plan): Argument[] {
  return [...plan.cards.values()].flatMap((card) => (card.claim ? argumentOf(plan, card) : []));
}

/** Questions, gaps and what a model wrote can be tied to a claim, but prove nothing. */
export function isEvidence({ card }: Pick<Ground, 'card'>): boolean {
  return !isModelCard(card) && card.node.kind !== 'question' && card.node.kind !== 'gap';
}
