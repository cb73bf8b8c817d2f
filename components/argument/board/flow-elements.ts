import { type Edge, type Node, Position } from '@xyflow/react';
import { tagsOf } from '@/lib/argument/board/folded-links';
import { CARD } from '@/lib/argument/board/geometry';
import { type Colour, KINDS } from '@/lib/argument/board/kinds';
import {
  type Card,
  cardColour,
  cardFoot,
  cardName,
  cardWords,
  type Link,
  linkWords,
  speaks,
} from '@/lib/argument/board/plan';
import { type BoardScene, isHidden, type Placed } from '@/lib/argument/board/scene';
import type { ConnectorType } from '@/lib/model/board';
import { counted } from '@/lib/text/excerpt';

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
  /** A claim's, while captures refer to it by number. */
  number?: string;
};
export type FlowNode = Node<Look & { card: Card }>;
export type FlowEdge = Edge<{ linkId: string; type: ConnectorType; words: string }>;

/** Known beforehand, so that connectors reach a node that has never been on screen. */
const HANDLES = [{ type: 'source' as const, position: Position.Right, x: CARD.width, y: CARD.height / 2 }];

function lookOf(
  { card, members }: Placed,
  tally: string | undefined,
  tag: string | undefined,
  isDrifted: boolean,
): Look {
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
    tally:
      tally ?? (node.kind === 'section' ? counted(members.length, 'node') : isDrifted ? 'Page changed' : (tag ?? '')),
    number: card.claim && tag,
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
  scene: BoardScene,
  tallies: Map<string, string>,
  folded: Link[],
  driftedIds?: ReadonlySet<string>,
): FlowNode[] {
  const tags = tagsOf(scene.plan, folded);
  const shown = [...scene.placed.values()].filter((placed) => !isHidden(placed));
  return keep(
    shown.map((placed) => {
      const { card, box, section, members } = placed;
      const { id, node, capture, claim, text, stale } = card;
      const [tally, tag, isDrifted] = [tallies.get(id), tags.get(id), !!driftedIds?.has(id)];
      const inputs = [
        node,
        capture,
        claim,
        text,
        stale,
        tally,
        tag,
        isDrifted,
        box.width,
        box.height,
        section?.card.id,
        members.length,
      ];
      return { id, inputs, make: () => flowNodeOf(placed, lookOf(placed, tally, tag, isDrifted)) };
    }),
  );
}

/** The selection's connectors come out from under the cards that they pass. Folded ones are drawn only for it. */
export function flowEdgesOf(
  keep: Keeper<FlowEdge>,
  { stretches }: BoardScene,
  folded: Link[],
  selectedIds: ReadonlySet<string>,
  selectedLinkId?: string,
): FlowEdge[] {
  const foldedSet = new Set(folded);
  const isPicked = ({ id, fromId }: Link): boolean => id === selectedLinkId || selectedIds.has(fromId);
  const isSelected = (link: Link): boolean => isPicked(link) || selectedIds.has(link.toId);
  return keep(
    stretches
      .filter(({ link }) => isSelected(link) || !foldedSet.has(link))
      .map(({ id, link, fromId: source, toId: target, isFirst }) => {
        // All of a claim's at once would strike through its captures' words.
        const isOneOfMany = foldedSet.has(link) && !isPicked(link);
        const zIndex = isSelected(link) && !isOneOfMany ? 2 : 0;
        const data = { linkId: link.id, type: link.type, words: isFirst && !isOneOfMany ? linkWords(link) : '' };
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
