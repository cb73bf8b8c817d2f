import { offerUndo } from '@/components/library/perform';
import type { Tab } from '@/lib/browser/tabs';
import { saveCurrentCaptures } from '@/lib/capture/store/save-current';
import { saveTurnsIn } from '@/lib/critique/jobs/save-from-tab';
import { askForCopies } from '@/lib/documents/web/browser/ask-for-copies';
import type { Quote } from '@/lib/model/capture';
import { newCaptureId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { commit } from '@/lib/store/commit';
import { counted } from '@/lib/text/excerpt';

export async function saveChatIn(tab: Tab): Promise<void> {
  const { added, notices, groupId } = await saveTurnsIn(tab);
  const outcome = added > 0 ? `Saved ${counted(added, 'new turn')}.` : 'Every turn here is saved already.';
  offerUndo([outcome, ...notices].join(' '), groupId);
}

export async function saveWithNote(quote: Quote, note: string, done = 'Saved as a capture'): Promise<void> {
  const createdAt = now();
  const held = [{ id: newCaptureId(createdAt), createdAt, quote }];
  const { result, groupId } = await commit(saveCurrentCaptures(held, { weight: 'neutral', note }));
  askForCopies(result, groupId);
  offerUndo(done, groupId);
}
