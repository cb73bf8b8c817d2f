import { blankClaimIds } from '@/lib/argument/board/exports/listed-claims';
import type { Rectangle } from '@/lib/argument/board/geometry';
import {
  type Card,
  cardColour,
  cardFoot,
  cardHeading,
  cardWords,
  isQualification,
  linkWords,
  planOf,
} from '@/lib/argument/board/plan';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { sceneOf } from '@/lib/argument/board/scene';
import { passageLink } from '@/lib/documents/kinds';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Weight } from '@/lib/model/weight';
import { WEIGHT_WORDS_IN_FILES } from '@/lib/model/weight';
import { markdownBlock, markdownLine, markdownLink } from '@/lib/text/markdown-text';
import { noteLookup, type WriteOptions } from './options';

/** The format's presets, which follow the reader's own theme. */
const PRESETS: Record<Weight, string | undefined> = { red: '1', orange: '2', green: '4', neutral: undefined };

const inIntegers = ({ x, y, width, height }: Rectangle): Rectangle => ({
  x: Math.round(x),
  y: Math.round(y),
  width: Math.round(width),
  height: Math.round(height),
});

function textOf(card: Card, note: string): string {
  const link = card.capture && passageLink(card.capture);
  return [
    `**${markdownLine(cardHeading(card, WEIGHT_WORDS_IN_FILES))}**`,
    markdownBlock(card.text || cardWords(card, 80), card.capture?.kind === 'quote' ? '> ' : ''),
    link ? markdownLink(cardFoot(card), link) : markdownLine(cardFoot(card)),
    note && `*Private note:* ${markdownBlock(note)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The board as JSON Canvas 1.0, with every section open. Groups come first, as they lie underneath. */
export function writeCanvas(contents: SessionContents, options: WriteOptions): string {
  const { document } = planOfSession(contents);
  const boardNodes = new Map([...document.boardNodes].map(([id, node]) => [id, { ...node, collapsed: false }]));
  const { plan, placed, stretches } = sceneOf(planOf({ ...document, boardNodes }));
  const blankIds = blankClaimIds(plan);
  const noteOn = noteLookup(options);
  const nodes = [...placed.values()]
    .filter(({ card }) => !card.stale && !blankIds.has(card.id))
    .map(({ card, box }) =>
      card.node.kind === 'section'
        ? { id: card.id, type: 'group', ...inIntegers(box), label: card.text }
        : {
            id: card.id,
            type: 'text',
            ...inIntegers(box),
            text: textOf(card, noteOn(card.id)),
            color: card.capture && !isQualification(card) ? PRESETS[card.capture.weight] : cardColour(card)[0],
          },
    );
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = stretches
    .filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId))
    .map(({ id, fromId, toId, link, isFirst }) => ({
      id,
      fromNode: fromId,
      toNode: toId,
      ...(isFirst && { label: linkWords(link) }),
    }));
  return `${JSON.stringify({ nodes, edges }, null, 2)}\n`;
}
