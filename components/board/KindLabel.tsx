import { Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Card, cardColour, cardName, isModelWritten } from '@/lib/board/plan';
import { WeightMark } from '../ui/WeightLabel';
import { KIND_ICONS, tinted } from './looks';

export function KindLabel({ card, number }: { card: Card; number?: string }): JSX.Element {
  const Icon = isModelWritten(card) ? Sparkles : KIND_ICONS[card.node.kind];
  return (
    <span class="board-kind" style={tinted(cardColour(card))}>
      {card.capture && !isModelWritten(card) ? <WeightMark weight={card.capture.weight} /> : <Icon aria-hidden />}
      <span class="truncate">{[cardName(card), number].join(' ').trim()}</span>
    </span>
  );
}
