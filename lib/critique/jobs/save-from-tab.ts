import type { Tab } from '@/lib/browser/tabs';
import { readTab } from '@/lib/documents/browser/read-tab';
import { isConversation, noticesOf } from '@/lib/model/critique/reading';
import { commit } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';
import { saveConversation } from '../store/conversations';

/** Saves those turns of the tab's chat that the library lacks. */
export async function saveTurnsIn(tab: Tab): Promise<{ added: number; notices: string[]; groupId?: string }> {
  const reading = await readTab(tab);
  if (!reading.chatbot) throw new Refusal('This is not a chat with ChatGPT, Claude or Gemini.');
  if (!isConversation(reading))
    throw new Refusal(`ARGUS found no turns on this ${reading.chatbot} page, which may have changed.`);
  const { result: added, groupId } = await commit(saveConversation(reading));
  return { added, notices: noticesOf(reading), groupId: added > 0 ? groupId : undefined };
}
