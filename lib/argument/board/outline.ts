// The board as a document. The Outline view, the matrix and every export read the argument through this.
//
//   Sleep and memory                a heading: a section of the board
//     1. Naps help recall           a claim
//          “Recall rose by 9%.”     a point, on the side that supports it
//            Recall measures …      a point below that: its warrant
//       1.1. Short naps suffice     a sub-claim: a claim that supports this one

import type { NodeKind } from '@/lib/model/board';
import { CLAIM_RELATIONS, type ClaimRelation } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { type Argument, argumentsOf, bearersOf, type Ground } from './argument';
import { KINDS } from './kinds';
import { type Card, type Link, type Plan, shownCards, speaks } from './plan';
import { ranked } from './rank';

/** What a point is to the claim or point above it. */
export const POINT_ROLES = {
  supports: 'Evidence',
  qualifies: 'Qualification',
  rebuts: 'Counter-argument',
  warrant: 'Warrant',
  backing: 'Backing',
  answer: 'In answer',
  support: 'In support',
  doubt: 'Against this',
} as const;
export type PointRole = keyof typeof POINT_ROLES;

export const SIDE_HEADINGS: Record<ClaimRelation, string> = {
  supports: 'Evidence',
  qualifies: 'Qualifications',
  rebuts: 'Counter-arguments',
};

/** These are a card's words and its citation. */
const CITED_FIELDS = ['text', 'source', 'url', 'page', 'authors', 'year'];

/** The other fields that a card can have, in the order that they stand below it. */
export function remarkLabels({ node }: Card): [name: string, label: string][] {
  const labels = { comment: 'Comment', ...KINDS[node.kind].fields, answer: 'Answer', excluded: 'Excluded' };
  return Object.entries(labels).filter(([name]) => !CITED_FIELDS.includes(name));
}

export interface OutlinePoint {
  /** Where this is a claim, it is written out in its own place. */
  card: Card;
  role: PointRole;
  /** What ties it here. A warrant that lies on another's connector has none. */
  links: Link[];
  below: OutlinePoint[];
}

export interface OutlineClaim {
  card: Card;
  /** Such as "2.1". A claim with no words and nothing under it has none, and no export has it. */
  number?: string;
  /** 0 for a claim that is no sub-claim. */
  depth: number;
  parent?: Card;
  /** That of the part which it stands in. */
  heading?: Card;
  warrants: OutlinePoint[];
  sides: Record<ClaimRelation, OutlinePoint[]>;
  subClaims: OutlineClaim[];
}

export interface OutlinePart {
  /** The first part has none. */
  heading?: Card;
  claims: OutlineClaim[];
}

export interface Outline {
  plan: Plan;
  parts: OutlinePart[];
  /** By id, in the order of the document, sub-claims too. */
  claims: Map<string, OutlineClaim>;
  /** What has words and stands under no claim. */
  methods: Card[];
  questions: Card[];
  gaps: Card[];
  unfiled: Card[];
}

/** A section with this role is a heading even while it is empty. One with no role is a heading while it holds a claim. */
export const HEADING_ROLE = 'heading';

/** A theme's section and a template's phases hold evidence, and say nothing of the argument's order. */
export const canBeHeading = ({ node }: Card): boolean =>
  node.kind === 'section' && !node.live && (node.role ?? HEADING_ROLE) === HEADING_ROLE;

/** Below this, a claim that supports another is referred to there, and stands by itself. */
export const MAX_CLAIM_DEPTH = 4;

/** An objection, its answer, and what bears on that. Further on, a web of connections would repeat under every claim. */
const MAX_REPLY_DEPTH = 2;

const inRank = (cards: Card[]): Card[] => ranked(cards.map((card) => ({ ...card.node, card }))).map(({ card }) => card);

/** By a sub-claim's id, the link to its claim: the oldest by which it supports one, unless that closes a circle. */
export function parentLinks({ cards, links }: Plan): Map<string, Link> {
  const parents = new Map<string, Link>();
  const heights = new Map<string, number>();
  for (const link of links) {
    const [child, parent] = [cards.get(link.fromId), cards.get(link.toId)];
    if (link.type !== 'supports' || !child?.claim || !parent?.claim) continue;
    if (child.node.standsAlone || parents.has(child.id)) continue;
    const above = [parent.id];
    for (const id of above) if (parents.has(id)) above.push((parents.get(id) as Link).toId);
    const height = heights.get(child.id) ?? 0;
    if (above.includes(child.id) || above.length + height > MAX_CLAIM_DEPTH) continue;
    parents.set(child.id, link);
    for (const [step, id] of above.entries()) heights.set(id, Math.max(heights.get(id) ?? 0, height + step + 1));
  }
  return parents;
}

function roleOfReply({ card, role }: Pick<OutlinePoint, 'card' | 'role'>, { relation }: Ground): PointRole {
  if (relation === 'supports') return role === 'warrant' ? 'backing' : 'support';
  return role === 'rebuts' || role === 'doubt' || card.node.kind === 'counter' ? 'answer' : 'doubt';
}

/** Under one claim a card stands once, but an objection always has its answers. */
function pointsOf(plan: Plan, { claim, grounds, warrants }: Argument): Pick<OutlineClaim, 'warrants' | 'sides'> {
  const shown = new Set([claim, ...warrants, ...grounds.flatMap((ground) => [ground.card, ...ground.warrants])]);

  function pointOf(card: Card, role: PointRole, links: Link[], reasons: Card[], depth: number): OutlinePoint {
    const replies = card.claim || depth >= MAX_REPLY_DEPTH ? [] : bearersOf(plan, card.id);
    const below = reasons.map((warrant) => pointOf(warrant, 'warrant', [], [], depth));
    for (const reply of replies) {
      const [replyRole, isRepeated] = [roleOfReply({ card, role }, reply), shown.has(reply.card)];
      if (isRepeated && (replyRole !== 'answer' || depth > 0)) continue;
      shown.add(reply.card);
      below.push(pointOf(reply.card, replyRole, reply.links, reply.warrants, isRepeated ? Infinity : depth + 1));
    }
    return { card, role, links, below };
  }

  const ownLinks = ({ id }: Card): Link[] => plan.linksTo.get(claim.id)?.filter(({ fromId }) => fromId === id) ?? [];
  const side = (relation: ClaimRelation): OutlinePoint[] =>
    ranked(grounds.flatMap((ground) => (ground.relation === relation ? { ...ground.links[0], ground } : []))).map(
      ({ ground }) => pointOf(ground.card, relation, ground.links, ground.warrants, 0),
    );
  return {
    warrants: warrants.map((card) => pointOf(card, 'warrant', ownLinks(card), [], 0)),
    sides: { supports: side('supports'), qualifies: side('qualifies'), rebuts: side('rebuts') },
  };
}

/** Each point of a claim, and those below them, in the order of the document. */
export function pointsUnder({ warrants, sides }: OutlineClaim): OutlinePoint[] {
  const withBelow = (point: OutlinePoint): OutlinePoint[] => [point, ...point.below.flatMap(withBelow)];
  return [...warrants, ...CLAIM_RELATIONS.flatMap((relation) => sides[relation])].flatMap(withBelow);
}

const isBlank = (claim: OutlineClaim): boolean =>
  !speaks(claim.card) &&
  !Object.values(claim.card.node.fields).some((text) => text.trim()) &&
  pointsUnder(claim).length === 0 &&
  claim.subClaims.every(isBlank);

function numberClaims(claims: OutlineClaim[], prefix = ''): void {
  for (const [index, claim] of claims.filter((each) => !isBlank(each)).entries()) {
    claim.number = `${prefix}${index + 1}`;
    numberClaims(claim.subClaims, `${claim.number}.`);
  }
}

export function outlineOf(plan: Plan): Outline {
  const parents = parentLinks(plan);
  const all = new Map(argumentsOf(plan).map((argument) => [argument.claim, argument]));
  const children = groupBy(inRank([...all.keys()]), ({ id }) => parents.get(id)?.toId);

  function claimOf(card: Card, depth: number, heading?: Card, parent?: Card): OutlineClaim {
    const argument = all.get(card) as Argument;
    const isSubClaim = (ground: Ground): boolean => parents.get(ground.card.id)?.toId === card.id;
    const grounds = argument.grounds.filter((ground) => !isSubClaim(ground));
    // The warrant between a sub-claim and its claim stands with the claim.
    const between = argument.grounds.filter(isSubClaim).flatMap((ground) => ground.warrants);
    const points = pointsOf(plan, { claim: card, grounds, warrants: [...argument.warrants, ...between] });
    const subClaims = (children.get(card.id) ?? []).map((child) => claimOf(child, depth + 1, heading, card));
    return { card, depth, parent, heading, ...points, subClaims };
  }

  const cards = shownCards(plan);
  const tops = children.get(undefined) ?? [];
  const holders = new Set(tops.map(({ node }) => node.sectionId));
  const isHeading = (card: Card): boolean => canBeHeading(card) && (!!card.node.role || holders.has(card.id));
  const headings = new Map(inRank(cards.filter(isHeading)).map((card) => [card.id, card]));
  const byHeading = groupBy(tops, ({ node }) => headings.get(node.sectionId ?? ''));
  const parts = [undefined, ...headings.values()].map((heading) => ({
    heading,
    claims: (byHeading.get(heading) ?? []).map((card) => claimOf(card, 0, heading)),
  }));
  const topClaims = parts.flatMap((part) => part.claims);
  numberClaims(topClaims);

  const withSubClaims = (claim: OutlineClaim): OutlineClaim[] => [claim, ...claim.subClaims.flatMap(withSubClaims)];
  const claims = topClaims.flatMap(withSubClaims);
  const filed = new Set(claims.flatMap(pointsUnder).map(({ card }) => card));
  const rest = cards.filter((card) => speaks(card) && !filed.has(card));
  const ofKind = (...kinds: NodeKind[]): Card[] => rest.filter(({ node }) => kinds.includes(node.kind));
  return {
    plan,
    parts,
    claims: new Map(claims.map((claim) => [claim.card.id, claim])),
    methods: ofKind('method'),
    questions: ofKind('question'),
    gaps: ofKind('gap'),
    unfiled: ofKind('evidence', 'counter', 'warrant'),
  };
}
