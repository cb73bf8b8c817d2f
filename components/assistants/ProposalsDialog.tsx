import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { perform } from '@/components/library/perform';
import { type OfferedWords, Offers } from '@/components/search/Offers';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { tell } from '@/components/ui/Snackbar';
import {
  acceptProposal,
  acceptsAsQualification,
  dropProposal,
  type ReadProposal,
  readProposals,
} from '@/lib/assistants/store/proposals';
import { anchorInCopy } from '@/lib/documents/jobs/anchor-in-copy';
import { goTo } from '@/lib/filing/store/position';
import { type Claim, type ClaimRelation, claimWords, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { placeName } from '@/lib/model/filing';
import { excerpt } from '@/lib/text/excerpt';
import './assistants.css';

const SIDES: Record<ClaimRelation, string> = { supports: 'for', rebuts: 'against', qualifies: 'as a qualification of' };

/** One that names no claim goes to the active one, as any capture does. */
function offerOf(read: ReadProposal, activeClaim: Claim | undefined): OfferedWords {
  const { proposal, words, claim = activeClaim } = read;
  const lead = read.claim
    ? `Proposed ${proposal.relation ? SIDES[proposal.relation] : 'on'}`
    : 'Goes to the active claim';
  return {
    id: proposal.id,
    words,
    about: claim && (
      <span class="small proposal-claim" dir="auto">
        <span class="quiet">{lead}</span> {excerpt(claimWords(claim), 200)}
      </span>
    ),
    async file(weight) {
      const saved = await perform(acceptProposal(read, weight, words.copy && (await anchorInCopy(words.copy, words))));
      await dropProposal(proposal);
      const side = SIDES[acceptsAsQualification(proposal, weight) ? 'qualifies' : RELATION_OF_WEIGHT[weight]];
      return saved.claim ? `Filed ${side} the claim` : `Saved under ${placeName(saved)}`;
    },
    dismiss: () => dropProposal(proposal),
  };
}

function ProposalsDialog({ proposals }: { proposals: ReadProposal[] }): JSX.Element {
  const filing = useActiveFiling();
  return (
    <Dialog title="Proposed by your assistant" closeLabel="Done" wide>
      <p class="quiet small">
        These are the sources’ own words, but whether they fit is the assistant’s opinion. Click a weight, or press 1, 2
        or 3, to save one under {placeName(filing)}. The rest wait for later.
      </p>
      <Offers offers={proposals.map((read) => offerOf(read, filing.claim))} />
    </Dialog>
  );
}

export async function reviewProposals(sessionId: string): Promise<void> {
  const proposals = await readProposals(sessionId);
  if (proposals.length === 0) return tell({ text: 'The texts that they were from have been deleted.' });
  await perform(goTo({ sessionId }));
  openDialog(<ProposalsDialog proposals={proposals} />);
}
