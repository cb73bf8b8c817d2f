import { groupBy } from '@/lib/model/group-by';
import { gravestNotice } from '@/lib/sources/standing';
import { counted } from '@/lib/text/excerpt';
import { type Argument, argumentsOf, bearersOf, type Ground, isEvidence } from './argument';
import { type Card, isHighlight, isModelCard, type Link, type Plan, shownCards, speaks } from './plan';
import { phasesOf } from './prisma';
import { createWorkFinder, type Work } from './works';

export type CheckName =
  | 'retracted_source'
  | 'doubted_source'
  | 'corrected_source'
  | 'unsupported_claim'
  | 'single_sided_claim'
  | 'missing_warrant'
  | 'single_source_claim'
  | 'unanswered_objection'
  | 'circular_support'
  | 'empty_methodology_section'
  | 'stale_evidence'
  | 'changed_evidence'
  | 'orphan_evidence';

export interface Advice {
  check: CheckName;
  message: string;
  /** The same, said beside one of its nodes. */
  ofOne: string;
  /** What it is about. Never empty. */
  nodeIds: string[];
}

/** What can be wrong with a claim, and how to say it of one and of several. */
const CLAIM_FAULTS = {
  retraction: ['retracted_source', 'This claim rests on a retracted source', 'claims rest on a retracted source'],
  concern: [
    'doubted_source',
    'This claim rests on a source under an expression of concern',
    'claims rest on a source under an expression of concern',
  ],
  correction: [
    'corrected_source',
    'This claim rests on a source that has been corrected',
    'claims rest on a source that has been corrected',
  ],
  unsupported: ['unsupported_claim', 'This claim has no supporting evidence', 'claims have no supporting evidence'],
  unopposed: ['single_sided_claim', 'This claim has no counter-evidence', 'claims have no counter-evidence'],
  refuted: ['single_sided_claim', 'All the evidence is against this claim', 'claims have only evidence against them'],
  unwarranted: ['missing_warrant', 'This Toulmin claim has no warrant', 'Toulmin claims have no warrant'],
  narrow: ['single_source_claim', 'This claim rests on one source', 'claims rest on one source each'],
} as const;

function* faultsOf(
  { claim, grounds, warrants }: Argument,
  workOf: (card: Card) => Work | undefined,
): Generator<keyof typeof CLAIM_FAULTS> {
  const bases = [claim, ...warrants, ...grounds.flatMap((ground) => [ground.card, ...ground.warrants])];
  yield* new Set(bases.flatMap(({ source }) => gravestNotice(source)?.kind ?? []));
  const sides = groupBy(grounds.filter(isEvidence), ({ relation }) => relation);
  const [support, against] = [sides.get('supports'), sides.get('rebuts')];
  if (!support) yield 'unsupported';
  if (support && !against) yield 'unopposed';
  if (against && !support) yield 'refuted';
  const hasWarrant = warrants.length > 0 || grounds.some((ground) => ground.warrants.length > 0);
  if (claim.node.role === 'toulmin' && !hasWarrant) yield 'unwarranted';
  const works = new Set(support?.flatMap(({ card }) => (card.claim ? [] : (workOf(card)?.key ?? []))));
  if (works.size === 1 && !support?.some(({ card }) => card.claim)) yield 'narrow';
}

function isAnswered(plan: Plan, { id, node }: Card): boolean {
  const answers = ({ card, relation }: Ground): boolean => relation !== 'supports' && !isModelCard(card);
  return !!node.fields.answer?.trim() || bearersOf(plan, id).some(answers);
}

/** The ids from which some chain of connectors leads to a claim. */
function tiedToClaims(plan: Plan): Set<string> {
  const tied = new Set(plan.document.claims.keys());
  for (const id of tied) {
    for (const link of plan.linksTo.get(id) ?? [])
      for (const { id: reached } of [{ id: link.fromId }, ...(plan.warrants.get(link.id) ?? [])]) tied.add(reached);
  }
  return tied;
}

/** Visits all that a start leads to and `seen` lacks, and lists each after those that it leads to. */
function walk(start: string, next: (id: string) => string[], seen: Set<string>): string[] {
  const finished: string[] = [];
  const path: { id: string; waiting: string[] }[] = [];
  const enter = (id: string): void => {
    if (!seen.has(id)) path.push({ id, waiting: next(id) });
    seen.add(id);
  };
  enter(start);
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const id = top.waiting.pop();
    if (id !== undefined) enter(id);
    else {
      finished.push(top.id);
      path.pop();
    }
  }
  return finished;
}

/** The groups in which each leads to every other (Kosaraju's algorithm). */
export function circlesIn(links: Pick<Link, 'fromId' | 'toId'>[]): string[][] {
  const [from, to] = [groupBy(links, ({ fromId }) => fromId), groupBy(links, ({ toId }) => toId)];
  const [seenForwards, seenBackwards] = [new Set<string>(), new Set<string>()];
  return [...from.keys()]
    .flatMap((start) => walk(start, (id) => from.get(id)?.map(({ toId }) => toId) ?? [], seenForwards))
    .reverse()
    .map((start) => walk(start, (id) => to.get(id)?.map(({ fromId }) => fromId) ?? [], seenBackwards))
    .filter((group) => group.length > 1);
}

/** What a careful reader would ask about, each matter once, the weightiest first. `driftedIds` are captures whose page has changed. */
export function checkPlan(plan: Plan, driftedIds: ReadonlySet<string> = new Set()): Advice[] {
  const [cards, all, workOf] = [shownCards(plan), argumentsOf(plan), createWorkFinder(plan.document)];
  const advice: Advice[] = [];
  const report = (check: CheckName, found: { id: string }[], message: string, ofOne: string): void => {
    if (found.length > 0) advice.push({ check, message, ofOne, nodeIds: found.map(({ id }) => id) });
  };
  const reportEach = (check: CheckName, found: Card[], ofOne: string, ofSeveral: string): void =>
    report(check, found, found.length === 1 ? ofOne : `${found.length.toLocaleString('en')} ${ofSeveral}`, ofOne);

  const faults = all.flatMap((argument) => [...faultsOf(argument, workOf)].map((fault) => ({ fault, ...argument })));
  for (const [name, [check, ofOne, ofSeveral]] of Object.entries(CLAIM_FAULTS)) {
    const claims = faults.flatMap(({ fault, claim }) => (fault === name ? claim : []));
    reportEach(check, claims, ofOne, ofSeveral);
  }
  const rebuttals = all.flatMap(({ grounds }) =>
    grounds.flatMap(({ card, relation }) => (relation === 'rebuts' ? card : [])),
  );
  const objections = new Set([...rebuttals, ...cards.filter((card) => card.node.kind === 'counter' && speaks(card))]);
  const unanswered = [...objections].filter((card) => !isAnswered(plan, card));
  reportEach('unanswered_objection', unanswered, 'This objection has no answer', 'objections have no answer');
  for (const nodeIds of circlesIn(plan.links.filter(({ type }) => type === 'supports'))) {
    advice.push({
      check: 'circular_support',
      message: `${nodeIds.length} cards support each other in a circle`,
      ofOne: 'This is part of a circle of support',
      nodeIds,
    });
  }
  const emptyPhases = phasesOf(plan).flatMap(({ section, isEmpty }) => (isEmpty ? section : []));
  reportEach(
    'empty_methodology_section',
    emptyPhases,
    'This PRISMA phase has no entries',
    'PRISMA phases have no entries',
  );

  const tied = tiedToClaims(plan);
  // A highlight is background, and no part of the argument unless the user has made it one.
  const argued = cards.filter((card) => !isHighlight(card) || tied.has(card.id));
  const stale = argued.filter((card) => card.stale);
  report(
    'stale_evidence',
    stale,
    `${counted(stale.length, 'capture has', 'captures have')} been deleted`,
    'This capture has been deleted',
  );
  const drifted = argued.filter((card) => !card.stale && driftedIds.has(card.id));
  report(
    'changed_evidence',
    drifted,
    `The page has changed for ${counted(drifted.length, 'capture')}`,
    'The page of this capture has changed',
  );
  const orphans = argued.filter((card) => card.node.kind === 'evidence' && speaks(card) && !tied.has(card.id));
  report(
    'orphan_evidence',
    orphans,
    `${counted(orphans.length, 'piece of evidence is', 'pieces of evidence are')} tied to no claim`,
    'This evidence is tied to no claim',
  );
  return advice;
}

/** By the id of each card that has any, its weak spots. */
export function adviceByCard(advice: Advice[]): Map<string, Advice[]> {
  const pairs = advice.flatMap((each) => each.nodeIds.map((id) => ({ id, each })));
  return new Map([...groupBy(pairs, ({ id }) => id)].map(([id, own]) => [id, own.map(({ each }) => each)]));
}
