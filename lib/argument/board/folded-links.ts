import type { ConnectorType } from '@/lib/model/board';
import { groupBy } from '@/lib/model/group-by';
import type { Link, Plan } from './plan';
import type { BoardScene } from './scene';

/** More lines than this from the sections to one claim can no longer be followed by eye. */
const MOST_LINES = 6;

/**
 * The links that the canvas writes on their cards, and draws only for a selection: those from the captures in sections
 * to a claim that has many. A link with a warrant is always drawn, or the warrant would hang in the air.
 */
export function foldedLinks({ plan, placed }: BoardScene): Link[] {
  const canFold = ({ id, table, fromId }: Link): boolean => {
    const section = placed.get(fromId)?.section;
    return table === 'bearings' && !!section && !section.card.node.collapsed && !plan.warrants.get(id)?.length;
  };
  return [...plan.linksTo.values()].flatMap((links) => {
    const foldable = links.filter(canFold);
    return foldable.length > MOST_LINES ? foldable : [];
  });
}

const SIDES: Partial<Record<ConnectorType, string>> = { supports: 'for', rebuts: 'against', qualifies: 'qualifies' };

/** In place of folded links, each claim has its number in the outline, and each capture names its claims by that. */
export function tagsOf(plan: Plan, folded: Link[]): Map<string, string> {
  if (folded.length === 0) return new Map();
  const claims = [...plan.cards.values()].filter(({ claim }) => claim);
  const tags = new Map(claims.map(({ id }, index) => [id, String(index + 1)]));
  for (const [id, links] of groupBy(folded, ({ fromId }) => fromId)) {
    const noun = links.length === 1 ? ' claim' : '';
    tags.set(id, links.map(({ type, toId }) => `${SIDES[type]}${noun} ${tags.get(toId)}`).join(', '));
  }
  return tags;
}
