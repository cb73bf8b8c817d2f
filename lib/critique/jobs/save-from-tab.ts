import { sendMessage } from '@/lib/browser/messages';
import type { Tab } from '@/lib/browser/tabs';
import type { Quote } from '@/lib/model/capture';
import { isConversation, noticesOf, wordFinder } from '@/lib/model/critique/reading';
import { locatorAt } from '@/lib/model/locator-fields';
import { commit } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';
import { readerFrame, readTab } from '../browser/tab-reader';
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

/** The page's own writing of some words, as it is now. Words that a model cites are never saved on its say-so. */
export async function quoteIn(tab: Tab, cited: string, turnId?: string): Promise<Quote> {
  const { turns, metadata, chatbot } = await readTab(tab);
  for (const { id, role, text: whole, locator = locatorAt(metadata.url) } of turns.toSorted(
    (a, b) => Number(b.id === turnId) - Number(a.id === turnId),
  )) {
    const text = wordFinder(whole)(cited);
    const [anchor] = text ? await sendMessage('placeWords', [{ turnId: id, words: text }], await readerFrame(tab)) : [];
    if (text)
      return { text, metadata, locator, anchor: anchor ?? undefined, modelWritten: !!chatbot && role !== 'user' };
  }
  throw new Refusal('Those words are not on the page now, so nothing was saved.');
}
