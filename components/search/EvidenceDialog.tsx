import { useSignal } from '@preact/signals';
import { ExternalLink } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { marksIn } from '@/components/cards/Marked';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { useWeightKeys } from '@/components/library/use-weight-keys';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { type Claim, claimWords, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import type { Weight } from '@/lib/model/weight';
import type { FoundWords } from '@/lib/search/found-words';
import { findEvidence } from '@/lib/search/jobs/search-client';
import { excerpt } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import type { Clause } from '@/lib/text/search/query';
import { clausesOfQuestion } from '@/lib/text/search/window-scores';
import { captureWords, InContext, openWords, WeightButtons, WhereFound } from './found-words';

const LIMIT = 20;

interface OfferProps {
  words: FoundWords;
  /** The claim's words. */
  clauses: Clause[];
  isCurrent: boolean;
  /** Once it has been filed. */
  weight?: Weight;
  onPick(): void;
  onWeight(weight: Weight): unknown;
}

function Offer({ words, clauses, isCurrent, weight, onPick, onWeight }: OfferProps): JSX.Element {
  const marks = useMemo(() => marksIn(words.text, clauses), [words, clauses]);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!isCurrent) return;
    button.current?.focus({ preventScroll: true });
    button.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <li class="found-card" data-weight={weight}>
      <button ref={button} type="button" class="row-button found-result" aria-current={isCurrent} onClick={onPick}>
        {isCurrent ? (
          <InContext words={words} marks={marks} />
        ) : (
          <span class="reading" dir="auto">
            <WithFormulas text={words.text} marks={marks} />
          </span>
        )}
        <WhereFound words={words} />
        {weight && (
          <span class="row small">
            <WeightLabel weight={weight} />
            Filed {RELATION_OF_WEIGHT[weight] === 'supports' ? 'for' : 'against'} the claim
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
        </div>
      )}
    </li>
  );
}

function EvidenceDialog({ claim }: { claim: Claim }): JSX.Element {
  const offers = useSignal<FoundWords[] | undefined>(undefined);
  const clauses = useMemo(() => clausesOfQuestion(claim.text), [claim.text]);
  const index = useSignal(0);
  const weights = useSignal<Record<string, Weight>>({});
  const problem = useSignal('');
  const fail = (error: unknown): unknown => (problem.value = messageOf(error));
  useEffect(() => void findEvidence(claim.id, LIMIT).then((found) => (offers.value = found), fail), [claim.id]);

  const step = (by: number): unknown =>
    (index.value = Math.max(0, Math.min(index.value + by, (offers.value?.length ?? 0) - 1)));

  // The next shows at the press and not after its commit, so two quick presses file two passages.
  function file(weight: Weight): void {
    const words = offers.value?.[index.value];
    if (!words) return;
    step(1);
    captureWords(words, weight, { claimId: claim.id }).then(
      () => (weights.value = { ...weights.value, [words.id]: weight }),
      fail,
    );
  }
  useWeightKeys(!!offers.value?.length, file);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    step(event.key === 'ArrowDown' ? 1 : -1);
  }

  return (
    <Dialog title="Find more evidence" closeLabel="Done" wide>
      <p class="found-claim" dir="auto">
        {excerpt(claimWords(claim), 400)}
      </p>
      <p class="quiet small" role="status">
        {!offers.value
          ? 'Searching your sources…'
          : offers.value.length > 0
            ? 'Sentences of your sources that share its words, and are not captured yet. File each with a weight key, or 1, 2 or 3. ↓ skips one.'
            : 'No uncaptured sentence in your sources shares enough of its words. ARGUS searches the pages and PDFs that it keeps, and the files that you import.'}
      </p>
      {problem.value && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <ul class="plain-list found-offers" aria-label="Passages" onKeyDown={onKeyDown}>
        {offers.value?.map((words, place) => (
          <Offer
            key={words.id}
            words={words}
            clauses={clauses}
            isCurrent={place === index.value}
            weight={weights.value[words.id]}
            onPick={() => (index.value = place)}
            onWeight={file}
          />
        ))}
      </ul>
    </Dialog>
  );
}

export const showEvidenceFor = (claim: Claim): void => openDialog(<EvidenceDialog claim={claim} />);
