// Passages that are no captures yet, one at a time under the weight keys.

import { useSignal } from '@preact/signals';
import { ExternalLink, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { marksIn } from '@/components/cards/Marked';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { useWeightKeys } from '@/components/library/use-weight-keys';
import { Button } from '@/components/ui/Button';
import type { Weight } from '@/lib/model/weight';
import type { FoundWords } from '@/lib/search/found-words';
import { messageOf } from '@/lib/text/refusal';
import type { Clause } from '@/lib/text/search/query';
import { InContext, openWords, WeightButtons, WhereFound } from './found-words';

export interface OfferedWords {
  id: string;
  words: FoundWords;
  /** Shown above the words. */
  about?: ComponentChildren;
  /** Gives what to say of it afterwards. */
  file(weight: Weight): Promise<string>;
  dismiss?(): Promise<unknown>;
}

/** What has become of an offer. One that was dismissed has no weight. */
interface Outcome {
  weight?: Weight;
  said: string;
}

interface OfferProps {
  offer: OfferedWords;
  clauses: Clause[];
  isCurrent: boolean;
  outcome?: Outcome;
  onPick(): void;
  onWeight(weight: Weight): unknown;
  onDismiss(): void;
}

function Offer({ offer, clauses, isCurrent, outcome, onPick, onWeight, onDismiss }: OfferProps): JSX.Element {
  const { words, about, dismiss } = offer;
  const marks = useMemo(() => marksIn(words.text, clauses), [words, clauses]);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!isCurrent) return;
    button.current?.focus({ preventScroll: true });
    button.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <li class="found-card" data-weight={outcome?.weight}>
      <button ref={button} type="button" class="row-button found-result" aria-current={isCurrent} onClick={onPick}>
        {about}
        {isCurrent ? (
          <InContext words={words} marks={marks} />
        ) : (
          <span class="reading" dir="auto">
            <WithFormulas text={words.text} marks={marks} />
          </span>
        )}
        <WhereFound words={words} />
        {outcome && (
          <span class="row small">
            {outcome.weight && <WeightLabel weight={outcome.weight} />}
            {outcome.said}
          </span>
        )}
      </button>
      {isCurrent && (
        <div class="row wrap found-actions">
          <WeightButtons onWeight={onWeight} />
          {words.copy && (
            <Button look="ghost" icon={ExternalLink} onClick={() => openWords(words)}>
              Open
            </Button>
          )}
          {dismiss && !outcome && (
            <Button look="ghost" icon={X} title="Delete" once onClick={onDismiss}>
              Dismiss
            </Button>
          )}
        </div>
      )}
    </li>
  );
}

const NO_CLAUSES: Clause[] = [];

/** `clauses` are the words to mark. */
export function Offers({ offers, clauses = NO_CLAUSES }: { offers: OfferedWords[]; clauses?: Clause[] }): JSX.Element {
  const index = useSignal(0);
  const outcomes = useSignal<Record<string, Outcome>>({});
  const problem = useSignal('');
  const step = (by: number): unknown => (index.value = Math.max(0, Math.min(index.value + by, offers.length - 1)));

  // The next shows at the press and not after its commit, so two quick presses file two passages.
  function settle(work: (offer: OfferedWords) => Promise<Outcome>): void {
    const offer = offers[index.value];
    if (!offer) return;
    step(1);
    work(offer).then(
      (outcome) => (outcomes.value = { ...outcomes.value, [offer.id]: outcome }),
      (error: unknown) => (problem.value = messageOf(error)),
    );
  }
  const file = (weight: Weight): void => settle(async (offer) => ({ weight, said: await offer.file(weight) }));
  function dismiss(): void {
    const { id = '', dismiss: drop } = offers[index.value] ?? {};
    if (drop && !outcomes.value[id]) settle(() => drop().then(() => ({ said: 'Dismissed. A weight still saves it.' })));
  }
  useWeightKeys(offers.length > 0, file);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Delete' && !event.repeat) dismiss();
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    step(event.key === 'ArrowDown' ? 1 : -1);
  }

  return (
    <>
      {problem.value && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <ul class="plain-list found-offers" aria-label="Passages" onKeyDown={onKeyDown}>
        {offers.map((offer, place) => (
          <Offer
            key={offer.id}
            offer={offer}
            clauses={clauses}
            isCurrent={place === index.value}
            outcome={outcomes.value[offer.id]}
            onPick={() => (index.value = place)}
            onWeight={file}
            onDismiss={dismiss}
          />
        ))}
      </ul>
    </>
  );
}
