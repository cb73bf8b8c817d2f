import { expose } from 'comlink';
import { findQuotations } from '@/lib/text/quotations/find-quotations';
import { type CheckedQuotation, checkDraft } from '../draft/check-draft';
import { libraryOriginals } from '../store/originals';

export async function checkDrafts(drafts: string[]): Promise<CheckedQuotation[][]> {
  const originals = drafts.some((draft) => findQuotations(draft).length > 0) ? await libraryOriginals() : [];
  return drafts.map((draft) => checkDraft(draft, originals));
}

expose(checkDrafts);
