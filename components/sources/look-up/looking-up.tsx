// Looking up by hand: one source at once, or many through the worker's queue.

import { useSignal } from '@preact/signals';
import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { NoticeBadge } from '@/components/cards/SourceBadge';
import { offerUndo, perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import type { Action } from '@/components/ui/actions';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { tell } from '@/components/ui/Snackbar';
import { sendMessage } from '@/lib/browser/messages';
import type { RegistryRecord } from '@/lib/model/look-up';
import type { Source } from '@/lib/model/source';
import { lookUpHoldUp } from '@/lib/sources/browser/look-up-state';
import { authorYear, whereOf } from '@/lib/sources/citation';
import { isPaper, questionOf } from '@/lib/sources/look-up/question';
import { Unanswered } from '@/lib/sources/look-up/registries';
import { isListed } from '@/lib/sources/standing';
import {
  applyLookUp,
  cancelLookUps,
  countWaitingLookUps,
  dropOffer,
  getLookUp,
  lookUpSource,
  offerFor,
  queueLookUps,
} from '@/lib/sources/store/look-ups';
import { counted } from '@/lib/text/excerpt';

async function lookUpNow(source: Source): Promise<void> {
  const question = questionOf(source);
  if (!question) return tell({ text: 'It has no DOI or title to look up. Give it one first.' });
  try {
    const { match, isNews, groupId } = await lookUpSource(source.id, { isUndoable: true });
    if (isNews) offerUndo('Confirmed by the DOI registry', groupId);
    else if (match?.agrees) tell({ text: 'The registry has nothing to add' });
    else if (match) tell({ text: 'The registry has a record that differs from this one. Is it the same work?' });
    else if ('doi' in question)
      tell({ text: 'No registry has this work under that DOI. The record is unchanged.', failed: true });
    else tell({ text: 'Crossref has no work of this title and author. The record is unchanged.', failed: true });
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    await queueLookUps([source.id], 'user');
    tell({ text: `${error.message} The record is unchanged, and ARGUS will try again by itself.`, failed: true });
  }
}

export function useLookUpAction(source: Source): Action & { isBusy: boolean } {
  const isAsking = useSignal(false);
  const question = questionOf(source);
  return {
    label: isAsking.value ? 'Looking up…' : 'Look up',
    about:
      question && 'doi' in question
        ? 'Sends the DOI to Crossref or doi.org'
        : 'Sends the title and first author to Crossref',
    icon: Search,
    isBusy: isAsking.value,
    async run() {
      if (isAsking.value) return;
      isAsking.value = true;
      await lookUpNow(source).finally(() => (isAsking.value = false));
    },
  };
}

/** Undo cannot call a request back, so a click that would send a whole library is asked about. */
const MOST_UNASKED = 25;

async function lookUpLater(ids: string[]): Promise<void> {
  await queueLookUps(ids, 'user');
  await sendMessage('lookUpsQueued');
}

export function lookUpAllAction(sources: Source[]): Action {
  return {
    label: 'Look up all',
    about: 'Sends each paper’s DOI, or its title and first author, to Crossref or doi.org',
    icon: Search,
    async run() {
      const ids = sources.filter(isPaper).map(({ id }) => id);
      if (ids.length === 0) return tell({ text: 'None of these has a DOI, or is a paper with a title and an author.' });
      if (ids.length <= MOST_UNASKED) return lookUpLater(ids);
      openDialog(
        <Dialog
          title={`Look up ${counted(ids.length, 'paper')}?`}
          submitLabel="Look them up"
          onSubmit={() => void lookUpLater(ids)}
        >
          <p>
            This sends each one’s DOI, or its title and first author, to Crossref or doi.org. You can go on working
            meanwhile.
          </p>
        </Dialog>,
      );
    },
  };
}

export function LookUpProgress(): JSX.Element {
  const count = useQuery(countWaitingLookUps, []);
  const holdUp = useStored(lookUpHoldUp);
  return (
    <div class="look-up-progress" role="status">
      {!!count && (
        <p class="row small quiet">
          <span class="grow">
            {holdUp
              ? `${holdUp} ${counted(count, 'look-up waits', 'look-ups wait')}.`
              : `${counted(count, 'paper')} to look up…`}
          </span>
          {holdUp && (
            <Button look="link" onClick={() => sendMessage('lookUpsQueued')}>
              Try now
            </Button>
          )}
          <Button look="link" onClick={() => cancelLookUps('user', 'setting')}>
            Cancel
          </Button>
        </p>
      )}
    </div>
  );
}

export function useOfferedRecord(source: Source): RegistryRecord | undefined {
  return offerFor(
    source,
    useQuery(() => getLookUp(source.id), [source.id]),
  );
}

/** The offer is hidden for as long as the record is the registry's, and so is back after Undo. */
export async function takeOffer(source: Source, offer: RegistryRecord): Promise<void> {
  await perform(applyLookUp(source.id, offer), 'Confirmed by the DOI registry');
  if (isListed(source, ['bibliography'])) await dropOffer(source.id);
}

export function OfferedRecord({ source, offer }: { source: Source; offer: RegistryRecord }): JSX.Element {
  const { csl } = offer;
  return (
    <section class="source-remark stack" aria-label="Found by look-up">
      <div class="field">
        <strong>Is it this work?</strong>
        <bdi>{csl.title}</bdi>
        <span class="row wrap small quiet">
          <NoticeBadge source={offer} />
          <bdi>{[authorYear(csl), whereOf(csl), csl.DOI].filter(Boolean).join(' · ')}</bdi>
        </span>
      </div>
      <div class="row wrap">
        <Button onClick={() => takeOffer(source, offer)}>Use this record</Button>
        <Button look="ghost" onClick={() => dropOffer(source.id)}>
          It is another work
        </Button>
      </div>
    </section>
  );
}
