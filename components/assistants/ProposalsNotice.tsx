import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { sessionsWithProposals } from '@/lib/assistants/store/waiting';
import { counted } from '@/lib/text/excerpt';

/** It takes no focus and no key. The weight keys go to a proposal only once the user has opened the review. */
export function ProposalsNotice(): JSX.Element | null {
  const activeId = useActiveFiling().session.id;
  const all = useQuery(sessionsWithProposals, []) ?? [];
  const waiting = all.find(({ session }) => session.id === activeId) ?? all[0];
  if (!waiting) return null;
  const { session, count } = waiting;
  const isElsewhere = session.id !== activeId;
  const review = async (): Promise<void> => (await import('./ProposalsDialog')).reviewProposals(session.id);
  return (
    <section class="banner row" aria-label="Proposals">
      <p class="grow" role="status">
        <strong>Your assistant proposes {counted(count, 'quote')}</strong>
        {isElsewhere && <> for “{session.name}”</>}
      </p>
      <Button look="primary" once onClick={review}>
        {isElsewhere ? 'Switch and review' : 'Review'}
      </Button>
    </section>
  );
}
