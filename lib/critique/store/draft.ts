import { database } from '@/lib/store/database';
import { mergeText, type TextEdit } from '@/lib/text/merge-text';

export async function storedDraft(): Promise<string> {
  return (await database.drafts.get('draft'))?.text ?? '';
}

/** Gives the draft as it is afterwards, with what another window wrote meanwhile. */
export function saveDraft(edit: TextEdit): Promise<string> {
  return database.transaction('rw', database.drafts, async () => {
    const text = mergeText(edit, await storedDraft());
    await (text ? database.drafts.put({ key: 'draft', text }) : database.drafts.clear());
    return text;
  });
}
