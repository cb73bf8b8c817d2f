// Words that were found in a whole text and are no capture yet: how they show, open and are captured.

import type { JSX } from 'preact';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { RATINGS, useWeightKeys } from '@/components/library/use-weight-keys';
import { Button } from '@/components/ui/Button';
import { closeDialog, Dialog, openDialog } from '@/components/ui/Dialog';
import { saveFoundWords } from '@/lib/capture/store/save-found';
import type { SavedQuote } from '@/lib/capture/store/save-quote';
import { openInCopy } from '@/lib/documents/browser/kinds';
import { anchorInCopy } from '@/lib/documents/jobs/anchor-in-copy';
import { pagesOf } from '@/lib/documents/kinds';
import { WEIGHT_MEANINGS, WEIGHT_WORDS, type Weight } from '@/lib/model/weight';
import { type FoundWords, isQuotable } from '@/lib/search/found-words';
import { authorYear, titleOf } from '@/lib/sources/citation';
import { noticeLabel } from '@/lib/sources/standing';
import { getSource } from '@/lib/store/queries/sources';
import type { Span } from '@/lib/text/fold';
import './found.css';

/** Under the active theme and subtopic. With `done`, it says so and offers Undo. */
export async function captureWords(
  words: FoundWords,
  weight: Weight,
  options: { claimId?: string; done?: string },
): Promise<SavedQuote> {
  const anchor = words.copy && (await anchorInCopy(words.copy, words));
  return perform(saveFoundWords(words, { weight, anchor, claimId: options.claimId }), options.done);
}

/** Its author, year, page and title. */
export function WhereFound({ words }: { words: FoundWords }): JSX.Element {
  const source = useQuery(() => getSource(words.sourceId), [words.sourceId]);
  const notice = noticeLabel(source);
  const cited = [source && authorYear(source.csl), pagesOf(words)].filter(Boolean).join(', ');
  return (
    <span class="row small quiet found-where">
      {words.passage?.modelWritten && <ModelWritten />}
      {notice && <strong class="problem">{notice}</strong>}
      {words.earlierAt && (
        <strong>
          Earlier copy, {new Date(words.earlierAt).toLocaleDateString(undefined, { dateStyle: 'medium' })}
        </strong>
      )}
      {cited && <bdi class="found-cited truncate">{cited}</bdi>}
      <bdi class="grow truncate">{source ? titleOf(source) : '\u00a0'}</bdi>
    </span>
  );
}

export function InContext({ words: { text, context }, marks }: { words: FoundWords; marks?: Span[] }): JSX.Element {
  return (
    <span class="reading found-context" dir="auto">
      <span class="quiet">
        <WithFormulas text={context.before} />
      </span>{' '}
      <WithFormulas text={text} marks={marks} />{' '}
      <span class="quiet">
        <WithFormulas text={context.after} />
      </span>
    </span>
  );
}

export function WeightButtons({ onWeight }: { onWeight(weight: Weight): unknown }): JSX.Element {
  return (
    <>
      {RATINGS.map((weight, place) => (
        <Button key={weight} title={`${WEIGHT_MEANINGS[weight]}\nKey: ${place + 1}`} onClick={() => onWeight(weight)}>
          <WeightLabel weight={weight} />
        </Button>
      ))}
    </>
  );
}

function WordsDialog({ words }: { words: FoundWords }): JSX.Element {
  function capture(weight: Weight): Promise<unknown> {
    closeDialog();
    return captureWords(words, weight, { done: `Saved as ${WEIGHT_WORDS[weight]}` });
  }
  useWeightKeys(isQuotable(words), capture);
  return (
    <Dialog
      title={words.context.heading ?? (isQuotable(words) ? 'In an imported file' : 'In a conversation or summary')}
      wide
    >
      <InContext words={words} />
      <WhereFound words={words} />
      {isQuotable(words) && (
        <div class="row wrap">
          <WeightButtons onWeight={capture} />
        </div>
      )}
    </Dialog>
  );
}

/** In the reader, selected. An imported file that is not kept has no reader, and its words open in a dialog. */
export async function openWords(words: FoundWords): Promise<void> {
  if (words.copy) await openInCopy(words.copy, words);
  else openDialog(<WordsDialog words={words} />);
}
