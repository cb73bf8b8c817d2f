import { useSignal } from '@preact/signals';
import { CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { performInBatches } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { confirmQuotes } from '@/lib/capture/store/corrections';
import { doubtedCaptures } from '@/lib/capture/store/doubts';
import { counted } from '@/lib/text/excerpt';
import { CaptureCard } from './CaptureCard';

const PAGE = 30;

/** The quotes of every session whose words need a look. */
export function ReviewView(): JSX.Element {
  const captures = useQuery(doubtedCaptures, []);
  const limit = useSignal(PAGE);
  const ids = captures?.map(({ id }) => id) ?? [];
  return (
    <div class="column">
      <header class="row wrap">
        <div class="field grow">
          <h1>Quotes to check</h1>
          {ids.length > 0 && (
            <p class="quiet">
              {counted(ids.length, 'quote')}, from all sessions. “Correct…” shows a PDF’s own picture beside the words.
            </p>
          )}
        </div>
        {ids.length > 1 && (
          <Button onClick={() => performInBatches(ids, confirmQuotes, `${counted(ids.length, 'quote')} confirmed`)}>
            All are right
          </Button>
        )}
      </header>
      {captures?.length === 0 && (
        <EmptyState icon={CircleCheck} title="No quote needs a look">
          <p>One is listed here if its words may not be those that you selected.</p>
        </EmptyState>
      )}
      <div class="stack">
        {captures?.slice(0, limit.value).map((capture) => (
          <CaptureCard key={capture.id} capture={capture} />
        ))}
      </div>
      {ids.length > limit.value && <Button onClick={() => (limit.value += PAGE)}>Show more</Button>}
    </div>
  );
}
