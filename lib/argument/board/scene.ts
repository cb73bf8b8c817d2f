import { nameKey, type Theme } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import type { Point } from '../point';
import { CARD, contains, GAP, PITCH, type Rectangle, SECTION_HEADER } from './geometry';
import { type Card, endsKey, type Link, type Plan, shownCards, themeIdOf } from './plan';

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

export function stretchesOfLink({ warrants }: Plan, link: Link, endOf = (id: string): string[] => [id]): LinkSegment[] {
  const stops = [link.fromId, ...(warrants.get(link.id) ?? []).map(({ id }) => id), link.toId].flatMap(endOf);
  return stops.slice(1).flatMap((toId, index) => {
    const fromId = stops[index] as string;
    return fromId === toId ? [] : { id: `${link.id}/${index}`, link, fromId, toId, isFirst: index === 0 };
  });
}

/** Links into a collapsed section end at the section, and those that then coincide are drawn once. */
export function stretchesOf(plan: Plan, placed: Map<string, Placed>): LinkSegment[] {
  function endOf(id: string): string[] {
    const stop = placed.get(id);
    return stop ? [stop.section && isHidden(stop) ? stop.section.card.id : id] : [];
  }
  const stretches = new Map<string, LinkSegment>();
  for (const link of plan.links.filter(({ fromId, toId }) => placed.has(fromId) && placed.has(toId))) {
    for (const stretch of stretchesOfLink(plan, link, endOf))
      stretches.set(`${endsKey(stretch)}\n${link.type}\n${link.label}`, stretch);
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
  // Most who ask only look for free space, and the lines are most of the work.
  let stretches: LinkSegment[] | undefined;
  return {
    plan,
    placed,
    get stretches() {
      return (stretches ??= stretchesOf(plan, placed));
    },
  };
}

export const sectionsOf = ({ placed }: BoardScene): Placed[] =>
  [...placed.values()].filter(({ card }) => card.node.kind === 'section');

/** Those outside any section. */
export const looseCards = ({ placed }: BoardScene): Card[] =>
  [...placed.values()].flatMap(({ card, section }) => (section || card.node.kind === 'section' ? [] : card));

/** Row by row. Sections that were put by hand are never quite level. */
export function sectionsInReadingOrder(scene: BoardScene): Placed[] {
  let top = -Infinity;
  const rows = groupBy(
    sectionsOf(scene).sort((a, b) => a.box.y - b.box.y),
    ({ box }) => {
      if (box.y >= top + PITCH.y) top = box.y;
      return top;
    },
  );
  return [...rows.values()].flatMap((row) => row.sort((a, b) => a.box.x - b.box.x));
}

/** Its own comes first. A theme that came without its id, or was made again, finds its sections by name. */
export function sectionsOfTheme(scene: BoardScene, { id, name }: Theme): Placed[] {
  const live = sectionsOf(scene).filter(({ card }) => card.node.live);
  const own = live.filter(({ card }) => card.id === id || themeIdOf(card.node) === id);
  const found = own.length > 0 ? own : live.filter(({ card }) => nameKey(card.text) === nameKey(name));
  return found.sort((a, b) => a.card.id.length - b.card.id.length || (a.card.id < b.card.id ? -1 : 1));
}

export function sectionAt(scene: BoardScene, point: Point): Placed | undefined {
  return sectionsOf(scene).findLast(({ box }) => contains(box, point));
}
