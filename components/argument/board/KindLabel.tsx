import { Asterisk, Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import { WeightMark } from '@/components/cards/WeightLabel';
import { type Card, cardColour, cardHeading, isModelCard, isQualification } from '@/lib/argument/board/plan';
import { KIND_ICONS, tinted } from './looks';

export function KindLabel({ card, number }: { card: Card; number?: string }): JSX.Element {
  const Special = isModelCard(card) ? Sparkles : isQualification(card) && Asterisk;
  const Icon = Special || KIND_ICONS[card.node.kind];
  return (
    <span class="board-kind" style={tinted(cardColour(card))}>
      {card.capture && !Special ? <WeightMark weight={card.capture.weight} /> : <Icon aria-hidden />}
      <span class="truncate">{[cardHeading(card), number].join(' ').trim()}</span>
    </span>
  );
}
