import { signal } from '@preact/signals';
import { MessageCircleQuestion, Sparkles, Square } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useOffer } from '@/components/ui/actions';
import { Button } from '@/components/ui/Button';
import type { Service } from '@/lib/ai/service';
import type { Review } from '@/lib/argument/board/advice/advise';
import { cardWords } from '@/lib/argument/board/plan';
import { messageOf } from '@/lib/text/refusal';
import { type BoardState, useBoard } from './board-state';
import { BOARD_TOOLS } from './tools';
import './advisory.css';

interface Props {
  /** Without one, no review can be asked for yet. */
  service?(): Promise<Service>;
  onDiscuss(plan: string, remarks: string): unknown;
  /** Who receives the plan, or the form that settles it. */
  children: ComponentChildren;
}

interface Advising {
  running?: AbortController;
  review?: Review;
  problem?: string;
}

/** By session. A review outlives a visit to another view, and is stored nowhere. */
const advisings = signal<Record<string, Advising>>({});

async function advise({ plan, advice }: BoardState, service: () => Promise<Service>): Promise<void> {
  const { id } = plan.peek().document.session;
  const running = new AbortController();
  const show = (advising: Advising): void => {
    advisings.value = { ...advisings.value, [id]: { review: advisings.value[id]?.review, ...advising } };
  };
  show({ running });
  try {
    const { reviewPlan } = await import('@/lib/argument/board/advice/advise');
    show({ review: await reviewPlan(await service(), plan.peek(), advice.peek(), running.signal) });
  } catch (error) {
    show({ problem: running.signal.aborted ? undefined : messageOf(error) });
  }
}

export function Advisory({ service, onDiscuss, children }: Props): JSX.Element {
  const board = useBoard();
  const { cards, document } = board.plan.value;
  const { running, review, problem } = advisings.value[document.session.id] ?? {};
  const remarks = (review?.remarks ?? []).flatMap((remark) => {
    const card = cards.get(remark.nodeId);
    return card && !card.node.removed ? { ...remark, about: cardWords(card, 80) } : [];
  });
  const written = [review?.verdict, ...remarks.map(({ about, remark }) => `- ${about}: ${remark}`)].join('\n');
  const askForReview = (): unknown => service && advise(board, service);
  useOffer('Board', [{ ...BOARD_TOOLS.review, disabled: !service || !!running, run: askForReview }]);
  return (
    <section class="board-advisory stack" aria-label="Advisory" aria-busy={!!running}>
      <h2>Advisory</h2>
      {review && <p dir="auto">{review.verdict}</p>}
      {remarks.length > 0 && (
        <ul class="plain-list">
          {remarks.map(({ nodeId, aspect, remark, about }) => (
            <li key={`${nodeId} ${remark}`}>
              <button type="button" class="row-button board-row" onClick={() => board.reveal(nodeId)}>
                <span class="grow" dir="auto">
                  {remark}
                  <span class="quiet small truncate">
                    <span class="board-aspect">{aspect}</span> · {about}
                  </span>
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {review && <p class="quiet small">{[`Written by ${review.model}.`, ...review.notices].join(' ')}</p>}
      {children}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {(service || review) && (
        <div class="row wrap">
          {running ? (
            <Button icon={Square} once onClick={() => running.abort()}>
              Stop reviewing
            </Button>
          ) : (
            <Button icon={Sparkles} disabled={!service} onClick={askForReview}>
              {review ? 'Review again' : BOARD_TOOLS.review.label}
            </Button>
          )}
          {review && (
            <Button icon={MessageCircleQuestion} onClick={() => onDiscuss(review.brief, written)}>
              Discuss this plan
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
