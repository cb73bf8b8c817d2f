import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { CLAIM_RELATIONS, type Claim, type ClaimRelation, claimWords, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { excerpt } from '@/lib/model/excerpt';
import { newId } from '@/lib/model/ids';
import { attach, rewordClaim, startClaim } from '@/lib/store/commands/claims';
import { claimsIn } from '@/lib/store/queries/claims';
import { perform } from '../library/perform';
import { Dialog, openDialog } from '../ui/Dialog';

function ClaimField({ text }: { text?: string }): JSX.Element {
  return (
    <textarea
      name="text"
      class="reading"
      aria-label="Claim"
      placeholder="A statement that you want to argue"
      dir="auto"
      rows={3}
      required
      defaultValue={text}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}

const textOf = (form: FormData): string => String(form.get('text')).trim();

export function askForClaim(): void {
  const id = newId('claim');
  openDialog(
    <Dialog title="New claim" submitLabel="Make active" onSubmit={(form) => perform(startClaim(id, textOf(form)))}>
      <ClaimField />
      <p class="quiet">
        While it is active, Supports attaches a capture for it. Counters and Objects attach one against.
      </p>
    </Dialog>,
  );
}

export function askToReword({ id, text, origin }: Claim): void {
  openDialog(
    <Dialog title="Reword the claim" submitLabel="Save" onSubmit={(form) => perform(rewordClaim(id, textOf(form)))}>
      <ClaimField text={text} />
      {origin && <p class="quiet">Reworded, it keeps its source and is no longer exported as a quotation.</p>}
    </Dialog>,
  );
}

export async function askToAttach(capture: Capture): Promise<void> {
  const claims = await claimsIn(capture.sessionId);
  if (claims.length === 0) return askForClaim();
  const save = (form: FormData): Promise<void> => {
    const [claimId, relation] = [String(form.get('claim')), form.get('relation') as ClaimRelation];
    return perform(attach({ captureId: capture.id, claimId, relation }), 'Attached to the claim');
  };
  openDialog(
    <Dialog title="Attach to a claim" submitLabel="Attach" onSubmit={save}>
      <label class="field">
        This capture
        <select name="relation">
          {CLAIM_RELATIONS.map((relation) => (
            <option key={relation} selected={relation === RELATION_OF_WEIGHT[capture.weight]}>
              {relation}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        The claim
        <select name="claim">
          {claims.toReversed().map((claim) => (
            <option key={claim.id} value={claim.id}>
              {excerpt(claimWords(claim), 80)}
            </option>
          ))}
        </select>
      </label>
    </Dialog>,
  );
}
