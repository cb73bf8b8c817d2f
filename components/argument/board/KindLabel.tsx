import { Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import { WeightMark } from '@/components/cards/WeightLabel';
import { type Card, cardColour, cardHeading, isModelCard } from '@/lib/argument/board/plan';
import { KIND_ICONS, tinted } from './looks';

export function KindLabel({ card, number }: { card: Card; number?: string }): JSX.Element {
  const Icon = isModelCard(card) ? Sparkles : KIND_ICONS[card.node.kind];
  return (
    <span class="board-kind" style={tinted(cardColour(card))}>
      {card.capture && !isModelCard(card) ? <WeightMark weight={card.capture.weight} /> : <Icon aria-hidden />}
      <span class="truncate">{[cardHeading(card), number].join(' ').trim()}</span>
    </span>
  );
}
