import { groupBy } from '@/lib/model/group-by';
import type { SessionContents } from '@/lib/model/session-contents';
import { WEIGHT_WORDS_IN_FILES } from '@/lib/model/weight';
import { isAgainst } from '../kinds';
import { type Card, cardName, cardWords, linkWords, shownCards } from '../plan';
import { planOfSession } from '../reconcile';
import { blankClaimIds } from './listed-claims';

/** Mermaid reads HTML, Markdown and its own directives inside a label, so each such character goes by its number. */
const label = (text: string): string =>
  `"${text.replace(/["#%&*<>\\_`|$:;[\]{}\p{Cc}]/gu, (character) => `#${character.codePointAt(0)};`)}"`;

export function writeMermaid(contents: SessionContents): string {
  const plan = planOfSession(contents);
  const blankIds = blankClaimIds(plan);
  const cards = shownCards(plan).filter(({ id, stale }) => !stale && !blankIds.has(id));
  const names = new Map(cards.map(({ id }, index) => [id, `n${index + 1}`]));
  const sectionIds = new Set(cards.flatMap(({ id, node }) => (node.kind === 'section' ? id : [])));
  const members = groupBy(cards, ({ node }) =>
    node.kind !== 'section' && sectionIds.has(node.sectionId ?? '') ? node.sectionId : undefined,
  );

  function linesOf(card: Card): string[] {
    const name = names.get(card.id);
    if (sectionIds.has(card.id)) {
      return [
        `subgraph ${name}[${label(cardWords(card, 80))}]`,
        ...(members.get(card.id) ?? []).flatMap(linesOf).map((line) => `  ${line}`),
        'end',
      ];
    }
    const words = label(`${cardName(card, WEIGHT_WORDS_IN_FILES)} · ${cardWords(card, 160)}`);
    return [card.claim ? `${name}([${words}])` : `${name}[${words}]`];
  }

  const arrows = plan.links
    .filter(({ fromId, toId }) => names.has(fromId) && names.has(toId))
    .map((link) => {
      const stops = [...(plan.warrants.get(link.id) ?? []).map(({ id }) => id), link.toId].map((id) => names.get(id));
      const arrow = isAgainst(link.type) ? '-.->' : '-->';
      return `${names.get(link.fromId)} ${arrow}|${label(linkWords(link))}| ${stops.join(` ${arrow} `)}`;
    });
  return `flowchart LR\n${[...(members.get(undefined) ?? []).flatMap(linesOf), ...arrows].map((line) => `  ${line}\n`).join('')}`;
}
