import { checkDraft } from '@/lib/model/quotations/check-draft';
import { findQuotations } from '@/lib/model/quotations/find-quotations';
import { messageOf } from '@/lib/model/refusal';
import { libraryOriginals } from '@/lib/store/queries/originals';

addEventListener('message', async ({ data: drafts }: MessageEvent<string[]>) => {
  try {
    const originals = drafts.some((draft) => findQuotations(draft).length > 0) ? await libraryOriginals() : [];
    postMessage({ checked: drafts.map((draft) => checkDraft(draft, originals)) });
  } catch (error) {
    postMessage({ problem: messageOf(error) });
  }
});
