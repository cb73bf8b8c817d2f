import { expose } from 'comlink';
import { checkDrafts } from '../draft/check-draft';
import type { CheckedDraft } from '../draft/checked-draft';
import type { Draft } from '../draft/draft';
import { checkedLibrary } from '../store/originals';

export async function checkInLibrary(drafts: Draft[]): Promise<CheckedDraft[]> {
  const hasWords = drafts.some(({ markdown }) => markdown.trim());
  return checkDrafts(drafts, hasWords ? await checkedLibrary() : { saved: [], sources: [] });
}

expose(checkInLibrary);
