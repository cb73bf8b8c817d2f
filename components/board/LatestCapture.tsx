import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { cardWords, shownCards } from '@/lib/board/plan';
import { WithFormulas } from '../ui/WithFormulas';
import { useBoard } from './board-state';
import { KindLabel } from './KindLabel';

/** A new capture may land out of view, and the view is the user's. So it is announced here. */
export function LatestCapture(): JSX.Element {
  const board = useBoard();
  const plan = board.plan.value;
  const knownIds = useMemo(() => new Set(plan.document.captures.keys()), []);
  const latestId = [...plan.document.captures.keys()].findLast((id) => !knownIds.has(id));
  const card = latestId && shownCards(plan).find(({ id }) => id === latestId);
  return (
    <div class="board-latest" role="status">
      {card && (
        <button
          key={card.id}
          type="button"
          class="row-button board-row"
          title="Show the latest capture"
          onClick={() => board.reveal(card.id)}
        >
          <KindLabel card={card} />
          <span class="grow truncate" dir="auto">
            <WithFormulas text={cardWords(card, 400)} of={card.capture} />
          </span>
        </button>
      )}
    </div>
  );
}
