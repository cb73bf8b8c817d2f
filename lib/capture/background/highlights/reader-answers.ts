import { answerScreens } from '@/lib/browser/listen';
import { type ReaderHighlight, sendMessage } from '@/lib/browser/messages';
import { recordChecks } from '@/lib/capture/store/drifts';
import { quotesOfWork } from '@/lib/capture/store/work-quotes';
import { pageKey } from '@/lib/model/page-key';
import type { SourceMetadata } from '@/lib/model/source';
import { now } from '@/lib/model/time';
import { getCaptures } from '@/lib/store/queries/captures';
import { onLibraryChange } from '../library';

/** Commits come in bursts, and the toast of a key press goes first. */
const SETTLE_MS = 40;

/** A capture that is sought is shown even if it belongs to another session. */
async function readerHighlights({
  metadata,
  soughtId = '',
}: {
  metadata: SourceMetadata;
  soughtId?: string;
}): Promise<ReaderHighlight[]> {
  const [quotes, sought] = await Promise.all([quotesOfWork(metadata), getCaptures([soughtId])]);
  return [...quotes.filter(({ id }) => id !== soughtId), ...sought.filter(({ kind }) => kind === 'quote')].map(
    ({ id, weight, anchor, text, url }) => ({
      id,
      weight,
      pageKey: pageKey(url),
      anchor: anchor ?? { exact: text },
    }),
  );
}

/** The reader asks the worker for all that is stored, since its frame may be denied IndexedDB. */
export function answerReaders(): void {
  answerScreens({
    readerHighlights,
    reportReaderChecks: (checks) => recordChecks(checks, now()),
  });

  let timer: ReturnType<typeof setTimeout> | undefined;
  onLibraryChange(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // Nobody answers where no reader is open.
      sendMessage('capturesChanged').catch(() => undefined);
    }, SETTLE_MS);
  });
}
