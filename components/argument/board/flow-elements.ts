import { type Edge, type Node, Position } from '@xyflow/react';
import { CARD } from '@/lib/argument/board/geometry';
import { type Colour, KINDS } from '@/lib/argument/board/kinds';
import type { Outline } from '@/lib/argument/board/outline';
import {
  type Card,
  cardByline,
  cardColour,
  cardFoot,
  cardHeading,
  cardWords,
  type Link,
  linkWords,
  speaks,
} from '@/lib/argument/board/plan';
import { type BoardScene, isHidden, type LinkSegment, type Placed } from '@/lib/argument/board/scene';
import type { Point } from '@/lib/argument/point';

type Look = {
  words: string;
  hint: string;
  foot: string;
  byline: string;
  name: string;
  colour: Colour;
  isBlank: boolean;
  isStale: boolean;
  isCollapsed: boolean;
  tally: string;
  /** A claim's, in the outline. */
  number?: string;
};
export type FlowNode = Node<Look & { card: Card }>;
export type FlowEdge = Edge<{ stretch: LinkSegment; words: string }>;

/** Known beforehand, so that connectors reach a node that has never been on screen. */
const HANDLES = [{ type: 'source' as const, position: Position.Right, x: CARD.width, y: CARD.height / 2 }];

function hintOf({ card: { node }, members }: Placed): string {
  if (members.length > 0) return '';
  if (node.hint || node.kind !== 'section') return node.hint ?? KINDS[node.kind].hint;
  return node.live ? 'New captures of this theme arrive here' : 'Drag cards here';
}

function lookOf(placed: Placed, tally: string, number?: string): Look {
  const { card } = placed;
  const { node, stale } = card;
  const excluded = node.fields.excluded?.trim();
  return {
    words: cardWords(card, 200),
    hint: hintOf(placed),
    foot: excluded ? `Excluded: ${excluded}` : cardFoot(card),
    byline: cardByline(card),
    name: cardHeading(card),
    colour: cardColour(card),
    isBlank: !speaks(card) && !stale,
    isStale: stale,
    isCollapsed: !!node.collapsed,
    tally,
    number,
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

const positionOf = ({ box, section }: Placed): Point => ({
  x: box.x - (section?.box.x ?? 0),
  y: box.y - (section?.box.y ?? 0),
});

function flowNodeOf(placed: Placed, look: Look): FlowNode {
  const { card, box, section } = placed;
  const size = { width: box.width, height: box.height };
  return {
    id: card.id,
    ...(card.node.kind === 'section' ? { type: 'section', zIndex: -1 } : { type: 'card', zIndex: card.claim ? 3 : 1 }),
    position: positionOf(placed),
    parentId: section?.card.id,
    ...size,
    measured: size,
    handles: HANDLES,
    ariaLabel: `${[look.name, look.number].join(' ').trim()}: ${look.words}`,
    data: { ...look, card },
  };
}

export function flowNodesOf(
  keep: Keeper<FlowNode>,
  scene: BoardScene,
  { claims }: Outline,
  tallyOf: (id: string) => string,
): FlowNode[] {
  const shown = [...scene.placed.values()].filter((placed) => !isHidden(placed));
  return keep(
    shown.map((placed) => {
      const { card, box, section } = placed;
      const { id, node, capture, claim, source, text, stale } = card;
      const [tally, number, { x, y }] = [tallyOf(id), claims.get(id)?.number, positionOf(placed)];
      const inputs = [
        node,
        capture,
        claim,
        source,
        text,
        stale,
        card.onlyQualifies,
        tally,
        number,
        x,
        y,
        box.width,
        box.height,
        section?.card.id,
      ];
      return { id, inputs, make: () => flowNodeOf(placed, lookOf(placed, tally, number)) };
    }),
  );
}

/** More than this, as when all is selected, would tell nothing and take seconds to lead round the cards. */
const MOST_UNFOLDED = 200;

/** Folded connectors are drawn only for the selection. Its own lie above the cards, which they cross during a drag. */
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
  const unfolds = folded.filter(isSelected).length <= MOST_UNFOLDED;
  return keep(
    stretches
      .filter(({ link }) => !foldedSet.has(link) || (unfolds && isSelected(link)))
      .map((stretch) => {
        const { id, link, fromId: source, toId: target, isFirst } = stretch;
        // All of a claim's at once would say one word over and over.
        const isOneOfMany = foldedSet.has(link) && !isPicked(link);
        const zIndex = isSelected(link) ? 2 : 0;
        const data = { stretch, words: isFirst && !isOneOfMany ? linkWords(link) : '' };
        const make = (): FlowEdge => ({
          id,
          type: 'connector',
          source,
          target,
          zIndex,
          ariaLabel: `Connector: ${linkWords(link)}`,
          data,
        });
        return { id, inputs: [source, target, zIndex, link.type, link.label, data.words], make };
      }),
  );
}
