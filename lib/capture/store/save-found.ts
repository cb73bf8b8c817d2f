import { doubtIn } from '@/lib/documents/kinds';
import type { Anchor } from '@/lib/model/anchor';
import { newCaptureId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { Weight } from '@/lib/model/weight';
import { type FoundWords, isQuotable } from '@/lib/search/found-words';
import { titleOf } from '@/lib/sources/citation';
import type { Command } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';
import { type SavedQuote, saveQuote } from './save-quote';

/** `anchor` finds the words in their document. An imported file that is not kept has none. */
export function saveFoundWords(
  words: FoundWords,
  { weight, anchor, claimId }: { weight: Weight; anchor?: Anchor; claimId?: string },
): Command<SavedQuote> {
  const { text, locator, context, sourceId, copy } = words;
  const createdAt = now();
  return {
    label: 'Capture',
    captureIdOf: ({ capture }) => capture.id,
    async run(changes) {
      if (!isQuotable(words)) throw new Refusal('A summary or a turn of a conversation is no source’s wording.');
      const source = await changes.require('sources', sourceId);
      const metadata = {
        kind: source.kind,
        url: copy?.url ?? source.urls[0] ?? '',
        title: copy?.title || titleOf(source),
      };
      const quote = { text, locator, context, anchor, metadata, modelWritten: false, doubt: doubtIn(words) };
      return saveQuote({ id: newCaptureId(createdAt), createdAt, quote, weight, sourceId, claimId }).run(changes);
    },
  };
}
