import { useSignal } from '@preact/signals';
import { CircleAlert, CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Advice } from '@/lib/board/checks';
import { cardWords } from '@/lib/board/plan';
import { Button } from '../ui/Button';
import { useBoard } from './board-state';

const PAGE = 50;

/** Each click shows the next of its nodes. */
function AdviceRow({ advice: { check, message, nodeIds } }: { advice: Advice }): JSX.Element {
  const board = useBoard();
  const only = nodeIds.length === 1 ? board.plan.value.cards.get(nodeIds[0] ?? '') : undefined;
  const showNext = (): void =>
    board.reveal(nodeIds[(nodeIds.indexOf(board.selected.peek()[0]?.id ?? '') + 1) % nodeIds.length] ?? '');
  return (
    <li>
      <button type="button" class="row-button board-row" data-check={check} onClick={showNext}>
        <CircleAlert aria-hidden />
        <span class="grow">
          {message}
          {only && (
            <span class="quiet small truncate" dir="auto">
              {cardWords(only, 80)}
            </span>
          )}
        </span>
      </button>
    </li>
  );
}

export function Checks(): JSX.Element {
  const board = useBoard();
  const advice = board.advice.value;
  const limit = useSignal(PAGE);
  return (
    <section class="board-checks" aria-label="Checks">
      <h3 class="row">Checks {advice.length > 0 && <span class="board-count">{advice.length}</span>}</h3>
      {advice.length === 0 && (
        <p class="row quiet">
          {board.plan.value.document.claims.size > 0 ? (
            <>
              <CircleCheck aria-hidden /> Nothing to point out.
            </>
          ) : (
            'Weak spots of your argument appear here as you build it.'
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
