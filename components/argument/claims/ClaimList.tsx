import { Pencil, TextSearch, Trash2, Workflow } from 'lucide-preact';
import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { useKeys } from '@/components/library/use-keys';
import { useQuery } from '@/components/library/use-query';
import { Button, IconButton } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { deleteClaim, setActiveClaim } from '@/lib/argument/store/claims';
import { outlinedClaims } from '@/lib/argument/store/outlined-claims';
import { claimWords, isQuotation, type Tally, tallyOf, tallyWords } from '@/lib/model/claim';
import { evidenceByClaim } from '@/lib/store/queries/claims';
import { excerpt } from '@/lib/text/excerpt';
import { askToReword, findMoreEvidence } from './claim-dialogs';

export function Balance({ tally }: { tally: Tally }): JSX.Element {
  return (
    <span class="claim-balance" aria-hidden>
      <span data-weight="green" style={{ flexGrow: tally.supports }} />
      <span data-weight="neutral" style={{ flexGrow: tally.qualifies }} />
      <span data-weight="red" style={{ flexGrow: tally.rebuts }} />
    </span>
  );
}

export function ClaimList({ onPicked }: { onPicked(): void }): JSX.Element {
  const { session, claim: active } = useActiveFiling();
  const keyOf = useKeys();
  const [claims, evidence] =
    useQuery(() => Promise.all([outlinedClaims(session.id), evidenceByClaim(session.id)]), [session.id]) ?? [];
  return (
    <>
      {claims?.length === 0 && (
        <p class="quiet">
          No claims yet. Type one with +, or select a statement on a page and press <Chord chord={keyOf('reserved')} />.
        </p>
      )}
      <ul class="plain-list">
        {claims?.map(({ claim, number, depth, heading }, index) => {
          const [tally, isActive] = [tallyOf(evidence?.get(claim.id) ?? []), claim.id === active?.id];
          const words = excerpt(claimWords(claim), 240);
          const pick = (): void => {
            onPicked();
            void perform(setActiveClaim(isActive ? undefined : claim.id));
          };
          return (
            <li key={claim.id} class="claim-row" style={{ '--depth': depth }}>
              {heading?.text && heading.id !== claims[index - 1]?.heading?.id && (
                <bdi class="claim-heading small quiet truncate">{heading.text}</bdi>
              )}
              <button type="button" class="row-button" aria-pressed={isActive} onClick={pick}>
                <span class="clamped" dir="auto">
                  {number && <span class="claim-number">{number}. </span>}
                  {isQuotation(claim) ? `“${words}”` : words}
                </span>
                <span class="row quiet small">
                  <Balance tally={tally} />
                  {tallyWords(tally)}
                </span>
              </button>
              <Button
                look="link"
                class="claim-evidence"
                icon={TextSearch}
                disabled={!claim.text}
                onClick={() => findMoreEvidence(claim)}
              >
                Find more evidence
              </Button>
              <IconButton icon={Pencil} label="Reword" onClick={() => askToReword(claim)} />
              <IconButton
                icon={Trash2}
                label="Delete"
                onClick={() => perform(deleteClaim(claim.id), 'Claim deleted')}
              />
            </li>
          );
        })}
      </ul>
      <Button look="ghost" icon={Workflow} onClick={() => openWorkspace(active ? `board/${active.id}` : 'board')}>
        Open the board
      </Button>
    </>
  );
}
