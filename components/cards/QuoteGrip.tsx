import { GripVertical } from 'lucide-preact';
import type { JSX } from 'preact';
import './card.css';

/** Shows that a card can be dragged. Copying does the same from the keyboard. */
export function QuoteGrip(): JSX.Element {
  return (
    <span class="quote-grip" title="Drag into your text, with its citation">
      <GripVertical aria-hidden />
    </span>
  );
}
