import { counted, excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import type { Advice } from './checks';
import { type Card, cardFoot, cardName, isModelCard, linkWords, type Plan, shownCards, speaks } from './plan';
import { phasesOf } from './prisma';

/** A plan as a model is told it. Node 1 is the first of `nodeIds`. */
export interface PlanBrief {
  text: string;
  nodeIds: string[];
  /** What had to be left out. */
  notices: string[];
}

/** The lengths to which a node's words are cut, until the plan fits. */
const LENGTHS = [2000, 500, 150];

function briefOf(plan: Plan, advice: Advice[], cards: Card[], length: number): string {
  const numbers = new Map(cards.map(({ id }, index) => [id, index + 1]));
  const numbersOf = (ids: string[]): number[] => ids.flatMap((id) => numbers.get(id) ?? []);
  const nodes = cards.map((card) => {
    const { text: _, url: __, ...fields } = card.node.fields;
    return {
      ...Object.fromEntries(
        Object.entries(fields).flatMap(([name, value]) => (value ? [[name, excerpt(value, length)]] : [])),
      ),
      node: numbers.get(card.id),
      kind: card.node.kind,
      role: cardName(card),
      text: excerpt(card.text, length),
      source: (card.capture?.title && cardFoot(card)) || fields.source,
      modelWritten: isModelCard(card) || undefined,
    };
  });
  const links = plan.links.flatMap((link) => {
    const [from, to] = numbersOf([link.fromId, link.toId]);
    const warrants = numbersOf(plan.warrants.get(link.id)?.map(({ id }) => id) ?? []);
    return to ? { from, type: linkWords(link), to, warrants } : [];
  });
  const checks = advice.map(({ message, nodeIds }) => ({ message, nodes: numbersOf(nodeIds) }));
  const phases = phasesOf(plan).map(({ section, count }) => ({ phase: section.text, records: count }));
  return Object.entries({ Nodes: nodes, Links: links, 'Review phases': phases, 'Structural checks': checks })
    .map(([title, lines]) => `${title}:\n${lines.map((line) => JSON.stringify(line)).join('\n') || 'none'}`)
    .join('\n\n');
}

/** Within `room` characters. Long texts are shortened first, and then the captures that are tied to nothing go. */
export function planBrief(plan: Plan, advice: Advice[], room: number): PlanBrief {
  const all = shownCards(plan).filter(speaks);
  if (all.every(({ node }) => node.kind === 'section')) throw new Refusal('The board is empty. Write a claim first.');
  const linked = new Set(plan.links.flatMap(({ fromId, toId }) => [fromId, toId]));
  for (const cards of [all, all.filter(({ id, capture }) => !capture || linked.has(id))]) {
    for (const length of LENGTHS) {
      const text = briefOf(plan, advice, cards, length);
      if (text.length > room) continue;
      const [cut, left] = [cards.filter((card) => card.text.length > length).length, all.length - cards.length];
      const notices = [
        ...(cut > 0 ? [`The model saw only the start of ${counted(cut, 'long card')}.`] : []),
        ...(left > 0 ? [`The model did not see ${counted(left, 'unconnected capture')}.`] : []),
      ];
      return { text, nodeIds: cards.map(({ id }) => id), notices };
    }
  }
  throw new Refusal('This plan is too large for the model to read at once. Nothing was sent.');
}
