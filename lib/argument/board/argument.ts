import type { ClaimRelation } from '@/lib/model/claim';
import { isAgainst } from './kinds';
import { type Card, isModelCard, type Link, type Plan, speaks } from './plan';

/** Something that bears on a claim, and the warrants that say why. */
export interface Ground {
  card: Card;
  relation: ClaimRelation;
  warrants: Card[];
}

export interface Argument {
  claim: Card;
  grounds: Ground[];
  /** Those that are tied to the claim itself, with no ground that has words. */
  warrants: Card[];
}

function relationOf({ type }: Link): ClaimRelation | undefined {
  if (isAgainst(type)) return 'rebuts';
  return type === 'supports' || type === 'qualifies' ? type : undefined;
}

/** What is connected to a card and has words. */
export function bearersOf(plan: Plan, id: string): Ground[] {
  return (plan.linksTo.get(id) ?? []).flatMap((link) => {
    const [card, relation] = [plan.cards.get(link.fromId) as Card, relationOf(link)];
    return relation && speaks(card)
      ? { card, relation, warrants: plan.warrants.get(link.id)?.filter(speaks) ?? [] }
      : [];
  });
}

function argumentOf(plan: Plan, claim: Card): Argument {
  const grounds = bearersOf(plan, claim.id).filter(({ card }) => card.node.kind !== 'warrant');
  const warrants: Card[] = [];
  for (const link of plan.linksTo.get(claim.id) ?? []) {
    const [card, relation] = [plan.cards.get(link.fromId) as Card, relationOf(link)];
    if (!speaks(card)) warrants.push(...(plan.warrants.get(link.id) ?? []));
    if (!relation || card.node.kind !== 'warrant') continue;
    // Evidence, warrant and claim can also be chained by hand, with two connectors.
    const chained = bearersOf(plan, card.id).filter(
      (ground) => ground.relation === 'supports' && ground.card.node.kind === 'evidence',
    );
    if (chained.length === 0) warrants.push(card);
    for (const ground of chained) {
      if (!grounds.some((known) => known.card === ground.card))
        grounds.push({ card: ground.card, relation, warrants: [card].filter(speaks) });
      else warrants.push(card);
    }
  }
  return { claim, grounds, warrants: [...new Set(warrants)].filter(speaks) };
}

export function argumentsOf(plan: Plan): Argument[] {
  return [...plan.cards.values()].flatMap((card) => (card.claim ? argumentOf(plan, card) : []));
}

/** Questions, gaps and what a model wrote can be tied to a claim, but prove nothing. */
export function isEvidence({ card }: Ground): boolean {
  return !isModelCard(card) && card.node.kind !== 'question' && card.node.kind !== 'gap';
}
