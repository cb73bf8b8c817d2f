import { checkDraft } from '@/lib/model/quotations/check-draft';
import { findQuotations } from '@/lib/model/quotations/find-quotations';
import { libraryOriginals } from '@/lib/store/queries/originals';
import { answerCalls } from '../library/worker-calls';

answerCalls(async (drafts: string[]) => {
  const originals = drafts.some((draft) => findQuotations(draft).length > 0) ? await libraryOriginals() : [];
  return drafts.map((draft) => checkDraft(draft, originals));
});
