import { answerCalls } from '@/lib/browser/worker-calls';
import { findQuotations } from '@/lib/text/quotations/find-quotations';
import { checkDraft } from '../draft/check-draft';
import { libraryOriginals } from '../store/originals';

answerCalls(async (drafts: string[]) => {
  const originals = drafts.some((draft) => findQuotations(draft).length > 0) ? await libraryOriginals() : [];
  return drafts.map((draft) => checkDraft(draft, originals));
});
