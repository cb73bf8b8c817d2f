import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { type Claim, claimWords, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import type { FoundWords } from '@/lib/search/found-words';
import { findEvidence } from '@/lib/search/jobs/search-client';
import { excerpt } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import { clausesOfQuestion } from '@/lib/text/search/window-scores';
import { captureWords } from './found-words';
import { type OfferedWords, Offers } from './Offers';

const LIMIT = 20;

function offerFor(claim: Claim, words: FoundWords): OfferedWords {
  return {
    id: words.id,
    words,
    async file(weight) {
      await captureWords(words, weight, { claimId: claim.id });
      return `Filed ${RELATION_OF_WEIGHT[weight] === 'supports' ? 'for' : 'against'} the claim`;
    },
  };
}

function EvidenceDialog({ claim }: { claim: Claim }): JSX.Element {
  const offers = useSignal<OfferedWords[] | undefined>(undefined);
  const clauses = useMemo(() => clausesOfQuestion(claim.text), [claim.text]);
  const problem = useSignal('');
  useEffect(() => {
    findEvidence(claim.id, LIMIT).then(
      (found) => (offers.value = found.map((words) => offerFor(claim, words))),
      (error: unknown) => (problem.value = messageOf(error)),
    );
  }, [claim.id]);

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
      <Offers offers={offers.value ?? []} clauses={clauses} />
    </Dialog>
  );
}

export const showEvidenceFor = (claim: Claim): void => openDialog(<EvidenceDialog claim={claim} />);
