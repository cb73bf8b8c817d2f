import { groupBy } from '@/lib/model/group-by';
import type { Point } from '../point';
import { CARD, centreOf, contains, curveBetween, GAP, PITCH, type Rectangle, SECTION_HEADER } from './geometry';
import { type Card, endsKey, type Link, type Plan, shownCards } from './plan';

export interface Placed {
  card: Card;
  /** On the board, wherever its section lies. A collapsed section's is its header alone. */
  box: Rectangle;
  /** The room that it needs, also while it is collapsed. */
  room: Rectangle;
  section?: Placed;
  members: Card[];
}

/** A link as it is drawn, or one stretch of it between warrants. */
export interface LinkSegment {
  id: string;
  link: Link;
  fromId: string;
  toId: string;
  /** The first stretch of a link carries its word. */
  isFirst: boolean;
}

/** Where everything lies. */
export interface BoardScene {
  plan: Plan;
  /** Sections come first. Those in a collapsed section are here too. */
  placed: Map<string, Placed>;
  stretches: LinkSegment[];
}

export const sectionWidth = (columns: number): number => GAP + columns * PITCH.x;
export const isHidden = ({ section }: Placed): boolean => !!section?.card.node.collapsed;

function placeSection(card: Card, members: Card[]): Placed {
  let { x, y, width = sectionWidth(2), height = SECTION_HEADER + PITCH.y } = card.node;
  for (const { node } of members)
    [width, height] = [Math.max(width, node.x + PITCH.x), Math.max(height, node.y + PITCH.y)];
  const room = { x, y, width, height };
  return {
    card,
    members,
    room,
    box: card.node.collapsed ? { x, y, width: Math.min(width, sectionWidth(2)), height: SECTION_HEADER } : room,
  };
}

/** Links into a collapsed section end at the section, and those that then coincide are drawn once. */
function stretchesOf(plan: Plan, placed: Map<string, Placed>): LinkSegment[] {
  const stretches = new Map<string, LinkSegment>();
  for (const link of plan.links.filter(({ fromId, toId }) => placed.has(fromId) && placed.has(toId))) {
    const stops = [link.fromId, ...(plan.warrants.get(link.id) ?? []).map(({ id }) => id), link.toId].map((id) => {
      const stop = placed.get(id) as Placed;
      return stop.section && isHidden(stop) ? stop.section.card.id : id;
    });
    for (const [index, toId] of stops.slice(1).entries()) {
      const ends = { fromId: stops[index] as string, toId };
      if (ends.fromId !== toId)
        stretches.set(`${endsKey(ends)}\n${link.type}\n${link.label}`, {
          ...ends,
          id: `${link.id}/${index}`,
          link,
          isFirst: index === 0,
        });
    }
  }
  return [...stretches.values()];
}

export function sceneOf(plan: Plan): BoardScene {
  const cards = shownCards(plan);
  const others = cards.filter(({ node }) => node.kind !== 'section');
  const members = groupBy(others, ({ node }) => node.sectionId);
  const sections = new Map(
    cards
      .filter(({ node }) => node.kind === 'section')
      .map((card) => [card.id, placeSection(card, members.get(card.id) ?? [])]),
  );
  const placed = new Map(sections);
  for (const card of others) {
    const section = sections.get(card.node.sectionId ?? '');
    const box = { x: card.node.x + (section?.box.x ?? 0), y: card.node.y + (section?.box.y ?? 0), ...CARD };
    placed.set(card.id, { card, box, room: box, section, members: [] });
  }
  return { plan, placed, stretches: stretchesOf(plan, placed) };
}

export const sectionsOf = ({ placed }: BoardScene): Placed[] =>
  [...placed.values()].filter(({ card }) => card.node.kind === 'section');

/** Those outside any section. */
export const looseCards = ({ placed }: BoardScene): Card[] =>
  [...placed.values()].flatMap(({ card, section }) => (section || card.node.kind === 'section' ? [] : card));

export const sectionsLeftToRight = (scene: BoardScene): Placed[] =>
  sectionsOf(scene).sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y);

export function sectionAt(scene: BoardScene, point: Point): Placed | undefined {
  return sectionsOf(scene).findLast(({ box }) => contains(box, point));
}

const SAMPLES = Array.from({ length: 41 }, (_, step) => step / 40);

/** The link that passes under a card, nearest to its middle. */
export function linkUnder({ placed, stretches }: BoardScene, box: Rectangle, cardId?: string): Link | undefined {
  const centre = centreOf(box);
  let [nearest, least]: [Link | undefined, number] = [undefined, CARD.height / 2];
  for (const { link, fromId, toId } of stretches) {
    const [from, to] = [placed.get(fromId), placed.get(toId)];
    if (!from || !to || link.fromId === cardId || link.toId === cardId) continue;
    const { at } = curveBetween(from.box, to.box);
    const distance = Math.min(...SAMPLES.map(at).map(({ x, y }) => Math.hypot(x - centre.x, y - centre.y)));
    if (distance < least) [nearest, least] = [link, distance];
  }
  return nearest;
}
