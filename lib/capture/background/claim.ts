import { type SideTaken, setActiveClaim, startClaim } from '@/lib/argument/store/claims';
import type { SelectionReading } from '@/lib/documents/background/read-selection';
import { copyPageOf } from '@/lib/documents/web/background/copy-page';
import { DOUBT_WORDS, type Quote } from '@/lib/model/capture';
import { type Claim, tallyWords } from '@/lib/model/claim';
import { newId } from '@/lib/model/ids';
import { causeOf } from '@/lib/protocol/snapshot';
import { commit } from '@/lib/store/commit';
import { lastCapture } from '@/lib/store/queries/captures';
import { claimTally } from '@/lib/store/queries/claims';
import { currentFiling } from '@/lib/store/queries/filing';
import { counted, excerpt } from '@/lib/text/excerpt';
import type { Outcome, Situation } from './press';

/** A site can see the toast, so it gets the claim's numbers and never its words. */
export async function tallyLine(claim: Claim): Promise<string> {
  return `Claim: ${tallyWords(await claimTally(claim.id))}`;
}

/** A press leaves its passage selected, so the claim's own words and the last capture are no new selection. */
async function isNew({ text }: Quote, active: Claim): Promise<boolean> {
  return text !== active.origin?.text && text !== (await lastCapture(active.sessionId))?.capture.text;
}

/** What a new weight did under the capture's claims, to follow a title. */
export function sidesLine(sides: SideTaken[]): string {
  const turned = sides.filter(({ hasTurned }) => hasTurned);
  const [first] = turned;
  return first
    ? `, and ${first.relation ? `now ${first.relation}` : 'taken off'} ${counted(turned.length, 'claim')}`
    : '';
}

/** A key with no new selection clears the active claim. A click in the bar never does. */
export async function claimSelection(
  { quote, readable }: SelectionReading,
  { tab, trigger }: Situation,
): Promise<Outcome> {
  const active = trigger === 'bar' ? undefined : (await currentFiling())?.claim;
  if (active && !(quote && (await isNew(quote, active)))) {
    await commit(setActiveClaim());
    return { title: 'Claim cleared', detail: 'New captures are attached to no claim.' };
  }
  if (!quote) {
    return {
      title: readable ? 'Nothing is selected' : 'ARGUS cannot read this page',
      detail: 'Select a statement to make it the active claim, or type one.',
      failed: true,
      offer: { label: 'Type a claim', intent: { show: 'new-claim' } },
    };
  }
  const id = newId('claim');
  const { result: claim, groupId } = await commit(startClaim(id, quote));
  copyPageOf(causeOf(quote, claim, groupId), tab?.id);
  return {
    title: quote.doubt ? 'Claim active, but check its words' : 'Claim active',
    detail: quote.doubt
      ? DOUBT_WORDS[quote.doubt]
      : claim.id === id
        ? 'Each capture is now attached to it.'
        : await tallyLine(claim),
    privateDetail: excerpt(claim.text, 90),
    ...(trigger === 'bar' && groupId && { pageOffers: [{ does: 'undo', groupId }] }),
  };
}
