import type { ConnectorType } from '@/lib/model/board';
import { groupBy } from '@/lib/model/group-by';
import { isEmptyPlace } from './argument';
import type { Outline } from './outline';
import { endsKey, type Link } from './plan';
import type { BoardScene, LinkSegment } from './scene';

/** More lines than this from afar to one claim can no longer be followed by eye. */
const MOST_LINES = 6;

/** The ends of each capture and claim that are also joined through an empty place, such as Toulmin's Grounds. */
function joinedThroughPlaces({ plan }: BoardScene): Set<string> {
  const outward = plan.links.filter(({ fromId }) => {
    const card = plan.cards.get(fromId);
    return card && isEmptyPlace(card);
  });
  return new Set(
    outward.flatMap(({ fromId: placeId, toId }) =>
      (plan.linksTo.get(placeId) ?? []).map(({ fromId }) => endsKey({ fromId, toId })),
    ),
  );
}

/**
 * The links that the canvas writes on their cards, and draws only for a selection: those to a claim that has many from
 * afar, which is from another section or from beside another claim, and those that a template's place already shows.
 * A link with a warrant is always drawn, or the warrant would hang in the air.
 */
export function foldedLinks(scene: BoardScene): Link[] {
  const { plan, placed } = scene;
  const bearings = plan.links.filter(
    ({ table, fromId, toId }) => table === 'bearings' && placed.has(fromId) && placed.has(toId),
  );
  const lengthOf = ({ fromId, toId }: Link): number => {
    const [from, to] = [placed.get(fromId)?.box, placed.get(toId)?.box];
    return from && to ? Math.hypot(from.x - to.x, from.y - to.y) : Infinity;
  };
  const byCapture = groupBy(bearings, ({ fromId }) => fromId);
  function isFromAfar(link: Link): boolean {
    const section = placed.get(link.fromId)?.section;
    if (section?.card.node.collapsed) return false;
    if (section && section !== placed.get(link.toId)?.section) return true;
    return !!byCapture.get(link.fromId)?.some((other) => lengthOf(other) < lengthOf(link));
  }
  const doubled = joinedThroughPlaces(scene);
  const bare = bearings.filter(({ id }) => !plan.warrants.get(id)?.length);
  return [...groupBy(bare, ({ toId }) => toId).values()].flatMap((links) => {
    const far = new Set(links.filter(isFromAfar));
    return links.filter((link) => (far.size > MOST_LINES && far.has(link)) || doubled.has(endsKey(link)));
  });
}

/** Those that are drawn while nothing is selected. */
export function unfoldedStretches(scene: BoardScene): LinkSegment[] {
  const folded = new Set(foldedLinks(scene));
  return scene.stretches.filter(({ link }) => !folded.has(link));
}

const SIDES: Partial<Record<ConnectorType, string>> = { supports: 'for', rebuts: 'against', qualifies: 'qualifies' };

/** In place of its folded links, a capture names its claims by their numbers in the outline. */
export function tagsOf({ claims }: Outline, folded: Link[]): Map<string, string> {
  const tags = new Map<string, string>();
  for (const [id, links] of groupBy(folded, ({ fromId }) => fromId)) {
    const noun = links.length === 1 ? ' claim' : '';
    tags.set(id, links.map(({ type, toId }) => `${SIDES[type]}${noun} ${claims.get(toId)?.number ?? ''}`).join(', '));
  }
  return tags;
}
