import { type Edge, type Node, Position } from '@xyflow/react';
import { argumentsOf, isEvidence } from '@/lib/board/argument';
import { CARD } from '@/lib/board/geometry';
import { type Colour, KINDS } from '@/lib/board/kinds';
import { type Card, cardColour, cardFoot, cardName, cardWords, linkWords, speaks } from '@/lib/board/plan';
import { excludedCount, type Phase } from '@/lib/board/prisma';
import { isHidden, type Placed, type Scene } from '@/lib/board/scene';
import type { ConnectorType } from '@/lib/model/board';
import { counted } from '@/lib/model/count';

type Look = {
  words: string;
  hint: string;
  foot: string;
  name: string;
  colour: Colour;
  isBlank: boolean;
  isStale: boolean;
  isCollapsed: boolean;
  tally: string;
};
export type FlowNode = Node<Look & { card: Card }>;
export type FlowEdge = Edge<{ linkId: string; type: ConnectorType; words: string }>;

/** Known beforehand, so that connectors reach a node that has never been on screen. */
const HANDLES = [{ type: 'source' as const, position: Position.Right, x: CARD.width, y: CARD.height / 2 }];

function talliesOf({ plan }: Scene, phases: Phase[]): Map<string, string> {
  const tallies = new Map<string, string>();
  for (const { claim, grounds } of argumentsOf(plan)) {
    const count = (side: string): number =>
      grounds.filter((ground) => ground.relation === side && isEvidence(ground)).length;
    tallies.set(claim.id, `${count('supports')} for · ${count('rebuts')} against`);
  }
  for (const phase of phases)
    tallies.set(
      phase.section.id,
      `n = ${phase.count}${phase.excluded[0] ? ` · ${excludedCount(phase)} excluded` : ''}`,
    );
  return tallies;
}

function lookOf({ card, members }: Placed, tally: string | undefined, isDrifted: boolean): Look {
  const { node, stale } = card;
  const excluded = node.fields.excluded?.trim();
  return {
    words: cardWords(card, 200),
    hint:
      members.length > 0 ? '' : (node.hint ?? (node.kind === 'section' ? 'Drag nodes here' : KINDS[node.kind].hint)),
    foot: excluded ? `Excluded: ${excluded}` : cardFoot(card),
    name: cardName(card),
    colour: cardColour(card),
    isBlank: !speaks(card) && !stale,
    isStale: stale,
    isCollapsed: !!node.collapsed,
    tally: tally ?? (node.kind === 'section' ? counted(members.length, 'node') : isDrifted ? 'Page changed' : ''),
  };
}

/** React Flow renders an element again when it is another object, so one is made anew only when its inputs change. */
export type Keeper<Element> = (wanted: { id: string; inputs: unknown[]; make(): Element }[]) => Element[];

export function createKeeper<Element>(): Keeper<Element> {
  let kept = new Map<string, { inputs: unknown[]; element: Element }>();
  return (wanted) => {
    const before = kept;
    kept = new Map();
    return wanted.map(({ id, inputs, make }) => {
      const old = before.get(id);
      const entry = old?.inputs.every((input, index) => input === inputs[index]) ? old : { inputs, element: make() };
      kept.set(id, entry);
      return entry.element;
    });
  };
}

function flowNodeOf(placed: Placed, look: Look): FlowNode {
  const { card, box, section } = placed;
  const size = { width: box.width, height: box.height };
  return {
    id: card.id,
    ...(card.node.kind === 'section' ? { type: 'section', zIndex: -1 } : { type: 'card', zIndex: 1 }),
    position: { x: card.node.x, y: card.node.y },
    parentId: section?.card.id,
    ...size,
    measured: size,
    handles: HANDLES,
    ariaLabel: `${look.name}: ${look.words}`,
    data: { ...look, card },
  };
}

export function flowNodesOf(
  keep: Keeper<FlowNode>,
  scene: Scene,
  phases: Phase[],
  driftedIds?: ReadonlySet<string>,
): FlowNode[] {
  const tallies = talliesOf(scene, phases);
  const shown = [...scene.placed.values()].filter((placed) => !isHidden(placed));
  return keep(
    shown.map((placed) => {
      const { card, box, section, members } = placed;
      const { id, node, capture, claim, text, stale } = card;
      const [tally, isDrifted] = [tallies.get(id), !!driftedIds?.has(id)];
      const inputs = [
        node,
        capture,
        claim,
        text,
        stale,
        tally,
        isDrifted,
        box.width,
        box.height,
        section?.card.id,
        members.length,
      ];
      return { id, inputs, make: () => flowNodeOf(placed, lookOf(placed, tally, isDrifted)) };
    }),
  );
}

/** The selection's connectors come out from under the cards that they pass. */
export function flowEdgesOf(
  keep: Keeper<FlowEdge>,
  { stretches }: Scene,
  selectedIds: ReadonlySet<string>,
  selectedLinkId?: string,
): FlowEdge[] {
  return keep(
    stretches.map(({ id, link, fromId: source, toId: target, isFirst }) => {
      const zIndex = link.id === selectedLinkId || selectedIds.has(link.fromId) || selectedIds.has(link.toId) ? 2 : 0;
      const data = { linkId: link.id, type: link.type, words: isFirst ? linkWords(link) : '' };
      const make = (): FlowEdge => ({
        id,
        type: 'connector',
        source,
        target,
        zIndex,
        ariaLabel: `Connector: ${linkWords(link)}`,
        data,
      });
      return { id, inputs: [source, target, zIndex, link.type, link.label], make };
    }),
  );
}
