// The outline as a graph. Each claim stands in the middle of a group without a frame, which holds its evidence. That is
// labelled while the claim is open. Folded, it is bare shapes or, where those would be too many, one ring.

import type { Capture } from '@/lib/model/capture';
import { CLAIM_RELATIONS, type ClaimRelation, claimWords, TONE_OF_RELATION } from '@/lib/model/claim';
import type { Connection } from '@/lib/model/connection';
import type { PlacedNode } from '@/lib/model/placement';
import { digest } from '@/lib/text/digest';
import { excerpt } from '@/lib/text/excerpt';
import { isEvidence } from '../board/argument';
import { SIDE_WORDS } from '../board/matrix';
import { type Outline, type OutlineClaim, type OutlinePoint, POINT_ROLES, type PointRole } from '../board/outline';
import { type Card, cardName } from '../board/plan';
import type { Point } from '../point';
import { bareAround, labelledAround, RING_PLACE } from './around-claim';
import { type CaptureScene, captureNode, captureScene, citedAs, connectionEdges } from './capture-scene';
import { type Group, runsOf } from './groups';
import type { ItemNode, SceneEdge, SceneNode } from './scene';

/** A point of the outline, with the claim or point that it bears on. */
export interface Tie {
  point: OutlinePoint;
  to: Card;
  /** Whether what it hangs from is for the claim. */
  isFor: boolean;
}

/** What the graph shows of an argument, whatever is open. */
export interface ShownArgument {
  outline: Outline;
  claims: { claim: OutlineClaim; ties: Tie[] }[];
  /** The captures that stand under no claim. */
  unfiled: Group;
}

export interface ArgumentScene extends CaptureScene {
  /** By the id of its edge. */
  ties: Map<string, Tie>;
}

const LINES: Record<PointRole, Pick<SceneEdge, 'label' | 'tone' | 'line'>> = {
  supports: { label: 'supports', tone: 'green', line: 'solid' },
  qualifies: { label: 'qualifies', tone: 'neutral', line: 'dotted' },
  rebuts: { label: 'rebuts', tone: 'red', line: 'dashed' },
  warrant: { label: 'warrants', tone: 'accent', line: 'dotted' },
  backing: { label: 'backs', tone: 'green', line: 'solid' },
  support: { label: 'supports', tone: 'green', line: 'solid' },
  answer: { label: 'answers', tone: 'red', line: 'dashed' },
  doubt: { label: 'rebuts', tone: 'red', line: 'dashed' },
};

const MAX_BARE = { ofClaim: 24, inAll: 400 };
const RING_DIAMETER = 64;

/** In square pixels of the view, at the least zoom at which labels can be read. */
const ROOM = { claim: 22_000, item: 7_500 };

export const groupIdOf = (claimId: string): string => `around ${claimId}`;
export const tieId = (fromId: string, toId: string): string => `${fromId} to ${toId}`;

function tiesOf({ card, warrants, sides }: OutlineClaim): Tie[] {
  const withBelow = (point: OutlinePoint, to: Card, isFor: boolean): Tie[] => [
    { point, to, isFor },
    ...point.below.flatMap((below) => withBelow(below, point.card, isFor)),
  ];
  return [...warrants, ...CLAIM_RELATIONS.flatMap((relation) => sides[relation])].flatMap((point) =>
    withBelow(point, card, point.role === 'supports' || point.role === 'warrant'),
  );
}

/** With `onlyIds`, the claims have only those captures around them. */
export function shownArgument(outline: Outline, onlyIds?: Set<string>): ShownArgument {
  const isShown = ({ id }: { id: string }): boolean => onlyIds?.has(id) ?? true;
  const claims = [...outline.claims.values()]
    .filter(({ number }) => number)
    .map((claim) => ({ claim, ties: tiesOf(claim).filter(({ point: { card } }) => card.claim || isShown(card)) }));
  const filedIds = new Set(claims.flatMap(({ ties }) => ties.map(({ point }) => point.card.id)));
  const captures = [...outline.plan.cards.values()].flatMap(({ capture, stale }): Capture | [] =>
    capture && !stale && isShown(capture) && !filedIds.has(capture.id) ? capture : [],
  );
  const id = `unfiled ${outline.plan.document.session.id}`;
  return {
    outline,
    claims,
    unfiled: { id, name: 'Unfiled', filedAs: {}, captures, groups: runsOf(id, captures, {}) },
  };
}

/** Earlier decisions stand. The claims open together if they fit in `room`, and then the unfiled if those do too. */
export function decideOpenClaims(
  { claims, unfiled }: ShownArgument,
  earlier: Map<string, boolean>,
  room: number,
): Map<string, boolean> {
  const needed = claims.reduce((sum, { ties }) => sum + ROOM.claim + ties.length * ROOM.item, 0);
  return new Map([
    ...claims.map(({ claim }): [string, boolean] => [groupIdOf(claim.card.id), needed <= room]),
    [unfiled.id, needed + unfiled.captures.length * ROOM.item <= room],
    ...earlier,
  ]);
}

/** What a model wrote counts on neither side. */
export function sideCounts({ claim, ties }: ShownArgument['claims'][number]): [ClaimRelation, number][] {
  const own = ties.filter(({ to, point }) => to === claim.card && isEvidence(point));
  return CLAIM_RELATIONS.map((side): [ClaimRelation, number] => [
    side,
    own.filter(({ point }) => point.role === side).length,
  ]).filter(([, count]) => count > 0);
}

export const sideCountWords = (counts: [ClaimRelation, number][]): string =>
  counts.map(([side, count]) => `${count} ${SIDE_WORDS[side]}`).join(', ') || 'No evidence';

function itemOf({ point: { card, role }, to }: Tie, { card: claim, number }: OutlineClaim, parent: string): ItemNode {
  const place = `${POINT_ROLES[role]}${to === claim ? '' : ','} under claim ${number}`;
  if (card.capture) {
    const node = captureNode(card.capture, parent, card.source);
    return { ...node, shortLabel: citedAs(card.capture, card.source), description: `${place}. ${node.description}` };
  }
  const words = `${cardName(card)}: ${card.text}`;
  const look = { tone: 'accent', shape: 'ellipse', isHollow: true } as const;
  return {
    id: card.id,
    parent,
    kind: 'item',
    label: excerpt(words, 90),
    description: `${place}. ${excerpt(words, 240)}`,
    ...look,
  };
}

export function argumentScene(
  { outline, claims, unfiled }: ShownArgument,
  connections: Connection[],
  isOpen: Map<string, boolean>,
  isNarrow: boolean,
): ArgumentScene {
  const nodes: SceneNode[] = [];
  const drawn = new Map<string, SceneNode>();
  const add = (node: SceneNode): void => {
    nodes.push(node);
    drawn.set(node.id, node);
  };
  const allFitBare = claims.reduce((sum, { ties }) => sum + ties.length, 0) <= MAX_BARE.inAll;

  /** A card that bears on several claims is drawn once, with the first. */
  function addEvidence(claim: OutlineClaim, ties: Tie[], isBare: boolean): void {
    const firstTies = new Map(ties.toReversed().map((tie) => [tie.point.card, tie]));
    const own = ties.filter(
      (tie) => firstTies.get(tie.point.card) === tie && !tie.point.card.claim && !drawn.has(tie.point.card.id),
    );
    const [left, right] = [own.filter(({ isFor }) => isFor), own.filter(({ isFor }) => !isFor)];
    const places = (
      isBare ? bareAround(left.length, right.length) : labelledAround(left.length, right.length, isNarrow)
    ).flat();
    for (const [index, tie] of [...left, ...right].entries()) {
      const [item, offset] = [itemOf(tie, claim, groupIdOf(claim.card.id)), places[index] as Point];
      add(isBare ? { ...item, offset, isBare, isRegion: false } : { ...item, offset, isLabelAbove: offset.y < 0 });
    }
  }

  for (const shown of claims) {
    const { card, number, heading } = shown.claim;
    const [parent, counts] = [groupIdOf(card.id), sideCounts(shown)];
    const title = `${number}. ${claimWords(card)}`;
    const isFolded = !isOpen.get(parent);
    if (heading && !drawn.has(heading.id))
      add({
        id: heading.id,
        kind: 'open',
        isUnfilled: true,
        label: heading.text,
        description: `Heading: ${heading.text}`,
      });
    add({ id: parent, parent: heading?.id, kind: 'open', isFrameless: true, label: '', description: '' });
    const description = `Claim ${excerpt(title, 200)} (${sideCountWords(counts)})`;
    add({
      id: card.id,
      parent,
      kind: 'claim',
      label: excerpt(title, 200),
      description,
      isFolded,
      offset: { x: 0, y: 0 },
    });
    const count = counts.reduce((sum, [, each]) => sum + each, 0);
    if (!isFolded || (allFitBare && shown.ties.length <= MAX_BARE.ofClaim))
      addEvidence(shown.claim, shown.ties, isFolded);
    else if (count > 0) {
      add({
        id: `ring ${card.id}`,
        parent,
        kind: 'closed',
        label: counts
          .flatMap((side) => (side[0] === 'qualifies' && counts.length > 2 ? [] : sideCountWords([side])))
          .join(', '),
        description: `The evidence of claim ${number}, closed: ${sideCountWords(counts)}`,
        count,
        diameter: RING_DIAMETER,
        shares: counts.map(([side, each]) => ({ tone: TONE_OF_RELATION[side], share: each / count })),
        offset: RING_PLACE,
      });
    }
  }
  const { sources } = outline.plan.document;
  for (const node of unfiled.captures.length > 0 ? captureScene([unfiled], [], isOpen, sources).nodes : []) {
    const { capture, source } = outline.plan.cards.get(node.id) ?? {};
    if (capture && node.kind === 'item') add({ ...node, shortLabel: citedAs(capture, source) });
    else add(node.kind === 'open' ? { ...node, isUnfilled: true } : node);
  }

  const ties = new Map(
    claims
      .flatMap((each) => each.ties)
      .flatMap((tie): [string, Tie][] => {
        const { point, to } = tie;
        // A connection between two captures is drawn as that, under its own name.
        const isDrawn = drawn.has(point.card.id) && drawn.has(to.id) && point.links[0]?.table !== 'connections';
        return isDrawn ? [[tieId(point.card.id, to.id), tie]] : [];
      }),
  );
  const edges: SceneEdge[] = [
    ...[...ties].map(([id, { point, to }]) => ({
      id,
      source: point.card.id,
      target: to.id,
      isShort: true,
      ...LINES[point.role],
    })),
    ...claims.flatMap(({ claim: { card, parent } }): SceneEdge | [] =>
      parent && drawn.has(parent.id)
        ? {
            id: tieId(card.id, parent.id),
            source: card.id,
            target: parent.id,
            // Between folded claims there is no room for it, and their numbers say as much.
            label: isOpen.get(groupIdOf(card.id)) ? 'sub-claim of' : '',
            tone: 'accent',
            line: 'solid',
          }
        : [],
    ),
    ...connectionEdges(connections, new Map([...drawn.keys()].map((id) => [id, id]))),
  ];
  const isBare = (id: string): boolean => (drawn.get(id) as ItemNode).isBare === true;

  // A place holds only within the group where it was chosen, and is not the one that a capture has among its theme's.
  const subjectOf = ({ id, parent }: SceneNode): [string, PlacedNode] => [
    id,
    { id: `argument_${digest(parent, id)}`, captureId: outline.plan.cards.get(id)?.capture?.id },
  ];
  return {
    nodes,
    edges: edges.map((edge) => (isBare(edge.source) || isBare(edge.target) ? { ...edge, label: '' } : edge)),
    subjects: new Map(nodes.map(subjectOf)),
    keepsOnlyMoves: true,
    ties,
  };
}
