import { type Edge, type Node, Position } from '@xyflow/react';
import { argumentsOf, isEvidence } from '@/lib/board/argument';
import { CARD } from '@/lib/board/geometry';
import { type Colour, KINDS } from '@/lib/board/kinds';
import { type Card, cardColour, cardFoot, cardName, cardWords, linkWords, speaks } from '@/lib/board/plan';
import { excludedCount, type Phase } from '@/lib/board/prisma';
import { isHidden, type Placed, type Scene } from '@/lib/board/scene';
import type { ConnectorType } from '@/lib/model/board';
import { counted } from '@/lib/model/count';

/** What a node shows. Two that show the same need no new render. */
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

/** React Flow renders an element again when it is another object, so those that look the same stay the same. */
export function createKeeper<Element extends { id: string }>(): (elements: Element[]) => Element[] {
  let kept = new Map<string, { likeness: string; element: Element }>();
  return (elements) => {
    const before = kept;
    kept = new Map();
    return elements.map((element) => {
      const likeness = JSON.stringify(element, (key, value) =>
        key === 'card' || key === 'handles' ? undefined : value,
      );
      const old = before.get(element.id);
      const entry = old?.likeness === likeness ? old : { likeness, element };
      kept.set(element.id, entry);
      return entry.element;
    });
  };
}

export function flowNodesOf(scene: Scene, phases: Phase[], driftedIds?: ReadonlySet<string>): FlowNode[] {
  const tallies = talliesOf(scene, phases);
  return [...scene.placed.values()]
    .filter((placed) => !isHidden(placed))
    .map((placed) => {
      const { card, box, section } = placed;
      const look = lookOf(placed, tallies.get(card.id), !!driftedIds?.has(card.id));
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
    });
}

/** The selection's connectors come out from under the cards that they pass. */
export function flowEdgesOf(
  { stretches }: Scene,
  selectedIds: ReadonlySet<string>,
  selectedLinkId?: string,
): FlowEdge[] {
  return stretches.map(({ id, link, fromId, toId, isFirst }) => ({
    id,
    type: 'connector',
    zIndex: link.id === selectedLinkId || selectedIds.has(link.fromId) || selectedIds.has(link.toId) ? 2 : 0,
    source: fromId,
    target: toId,
    ariaLabel: `Connector: ${linkWords(link)}`,
    data: { linkId: link.id, type: link.type, words: isFirst ? linkWords(link) : '' },
  }));
}
