import { useSignal } from '@preact/signals';
import { CircleAlert, CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { Button } from '@/components/ui/Button';
import type { Advice } from '@/lib/argument/board/checks';
import { cardWords } from '@/lib/argument/board/plan';
import { useBoard } from './board-state';

const PAGE = 50;

/** Each click shows the next of its nodes. */
function AdviceRow({ advice: { check, message, nodeIds } }: { advice: Advice }): JSX.Element {
  const board = useBoard();
  const index = nodeIds.indexOf(board.selected.value[0]?.id ?? '');
  const card = board.plan.value.cards.get(nodeIds[Math.max(0, index)] ?? '');
  const place = nodeIds.length > 1 ? `${Math.max(0, index) + 1} of ${nodeIds.length}: ` : '';
  const showNext = (): void => board.reveal(nodeIds[(index + 1) % nodeIds.length] ?? '');
  return (
    <li>
      <button type="button" class="row-button board-row" data-check={check} onClick={showNext}>
        <CircleAlert aria-hidden />
        <span class="grow">
          {message}
          {card && (
            <span class="quiet small truncate">
              {place}
              <bdi>
                <WithFormulas text={cardWords(card, 80)} of={card.capture} />
              </bdi>
            </span>
          )}
        </span>
      </button>
    </li>
  );
}

export function WeakSpots(): JSX.Element {
  const board = useBoard();
  const advice = board.advice.value;
  const limit = useSignal(PAGE);
  return (
    <section class="board-weak-spots" aria-label="Weak spots">
      <h2 class="row">Weak spots {advice.length > 0 && <span class="board-count">{advice.length}</span>}</h2>
      {advice.length === 0 && (
        <p class="row quiet">
          {board.plan.value.document.claims.size > 0 ? (
            <>
              <CircleCheck aria-hidden /> Nothing to point out.
            </>
          ) : (
            'What a reader would question appears here as you build your argument.'
          )}
        </p>
      )}
      <ul class="plain-list">
        {advice.slice(0, limit.value).map((each) => (
          <AdviceRow key={`${each.check}/${each.nodeIds[0]}`} advice={each} />
        ))}
      </ul>
      {advice.length > limit.value && (
        <Button look="ghost" onClick={() => (limit.value += PAGE)}>
          Show more
        </Button>
      )}
    </section>
  );
}
