import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Button, IconButton } from '@/components/ui/Button';
import { Popover } from '@/components/ui/Popover';
import { tell } from '@/components/ui/Snackbar';
import { setActiveClaim } from '@/lib/argument/store/claims';
import { claimWords, tallyOf, tallyWords } from '@/lib/model/claim';
import { claimTally } from '@/lib/store/queries/claims';
import { excerpt } from '@/lib/text/excerpt';
import { Balance, ClaimList } from './ClaimList';
import { askForClaim } from './claim-dialogs';
import './claims.css';

function useClearedNotice(): void {
  const { theme, claim } = useActiveFiling();
  const before = useRef({ theme, claim });
  useEffect(() => {
    if (before.current.claim && !claim && before.current.theme.id !== theme.id) tell({ text: 'Claim cleared' });
    before.current = { theme, claim };
  });
}

/** The last row of the place picker: the claim that captures are attached to now. */
export function ClaimPicker(): JSX.Element {
  const { claim } = useActiveFiling();
  const tally = useQuery(async () => claim && claimTally(claim.id), [claim?.id]) ?? tallyOf([]);
  useClearedNotice();
  return (
    <>
      <label for="claim-picker">Claim</label>
      <div class="claim-picker row">
        <Popover
          label="Claims"
          class="claim-popover"
          trigger={(props) => (
            <Button
              id="claim-picker"
              class={claim ? 'grow active' : 'grow'}
              title={claim && `${excerpt(claimWords(claim), 240)}\n${tallyWords(tally)}`}
              {...props}
            >
              <span class="grow truncate" dir="auto">
                {claim ? excerpt(claimWords(claim), 80) : 'None active'}
              </span>
              {claim && <Balance tally={tally} />}
            </Button>
          )}
        >
          {(close) => <ClaimList onPicked={close} />}
        </Popover>
        {claim && <IconButton icon={X} label="Clear the active claim" onClick={() => perform(setActiveClaim())} />}
      </div>
      <IconButton icon={Plus} label="New claim" onClick={askForClaim} />
    </>
  );
}
