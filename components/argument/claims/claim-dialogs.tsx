import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { KeptTextArea } from '@/components/library/KeptTextArea';
import { perform, performInBatches } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { attachAll, rewordClaim, startClaim } from '@/lib/argument/store/claims';
import { type OutlinedClaim, outlinedClaims } from '@/lib/argument/store/outlined-claims';
import { storedValue } from '@/lib/browser/stored-value';
import type { Capture } from '@/lib/model/capture';
import { CLAIM_RELATIONS, type Claim, type ClaimRelation, claimWords, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { newId } from '@/lib/model/ids';
import { oldestFirst } from '@/lib/model/time';
import { counted, excerpt } from '@/lib/text/excerpt';

function ClaimField({ id = 'new', text }: { id?: string; text?: string }): JSX.Element {
  const kept = useMemo(() => storedValue('session', `typedClaim ${id}`, ''), [id]);
  return (
    <KeptTextArea
      kept={kept}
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
        While it is active, what you save as Supporting counts for it, and a Counter-argument or a Strong objection
        against it.
      </p>
    </Dialog>,
  );
}

export function askToReword({ id, text, origin }: Claim): void {
  openDialog(
    <Dialog
      title="Reword the claim"
      submitLabel="Save"
      onSubmit={(form) => perform(rewordClaim(id, textOf(form), text))}
    >
      <ClaimField id={id} text={text} />
      {origin && <p class="quiet">Reworded, it keeps its source and is no longer exported as a quotation.</p>}
    </Dialog>,
  );
}

const NEW_CLAIM = '';
const BY_WEIGHT = '';

function AttachDialog({ captures, claims }: { captures: Capture[]; claims: OutlinedClaim[] }): JSX.Element {
  const claimId = useSignal(oldestFirst(claims.map(({ claim }) => claim)).at(-1)?.id ?? NEW_CLAIM);
  const [first] = captures;
  const usual = first && captures.length === 1 ? RELATION_OF_WEIGHT[first.weight] : BY_WEIGHT;
  const what = counted(captures.length, 'capture');

  function save(form: FormData): Promise<void> {
    const claim = claimId.value ? { id: claimId.value } : { id: newId('claim'), text: textOf(form) };
    const relation = (form.get('relation') as ClaimRelation | typeof BY_WEIGHT) || undefined;
    const ids = captures.map(({ id }) => id);
    return performInBatches(ids, (batch) => attachAll(batch, claim, relation), `Attached ${what} to the claim`);
  }

  return (
    <Dialog title={`Attach ${what} to a claim`} submitLabel="Attach" onSubmit={save}>
      {claims.length > 0 && (
        <label class="field">
          The claim
          <select value={claimId.value} onChange={({ currentTarget }) => (claimId.value = currentTarget.value)}>
            {claims.map(({ claim, number }) => (
              <option key={claim.id} value={claim.id}>
                {number && `${number}. `}
                {excerpt(claimWords(claim), 80)}
              </option>
            ))}
            <option value={NEW_CLAIM}>A new claim…</option>
          </select>
        </label>
      )}
      {claimId.value === NEW_CLAIM && <ClaimField />}
      <label class="field">
        Relation
        <select name="relation">
          {usual === BY_WEIGHT && <option value={BY_WEIGHT}>as each is weighted</option>}
          {CLAIM_RELATIONS.map((relation) => (
            <option key={relation} selected={relation === usual}>
              {relation}
            </option>
          ))}
        </select>
      </label>
    </Dialog>
  );
}

/** The captures are all of one session. */
export async function askToAttach(captures: Capture[]): Promise<void> {
  const [first] = captures;
  if (first) openDialog(<AttachDialog captures={captures} claims={await outlinedClaims(first.sessionId)} />);
}

export async function findMoreEvidence(claim: Claim): Promise<void> {
  (await import('@/components/search/EvidenceDialog')).showEvidenceFor(claim);
}
