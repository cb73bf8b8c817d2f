import { readerFrame, readTab } from '@/lib/browser/critique/tab-reader';
import { sendMessage } from '@/lib/browser/messages';
import type { Tab } from '@/lib/browser/tabs';
import type { Quote } from '@/lib/model/capture';
import { counted } from '@/lib/model/count';
import { isConversation, noticesOf, wordFinder } from '@/lib/model/critique/reading';
import { newCaptureId } from '@/lib/model/ids';
import { Refusal } from '@/lib/model/refusal';
import { now } from '@/lib/model/time';
import { saveConversation } from '@/lib/store/commands/conversations';
import { saveCurrentCaptures } from '@/lib/store/commands/save-current';
import { commit } from '@/lib/store/commit';
import { offerUndo, perform } from '../library/perform';

export async function saveChatIn(tab: Tab): Promise<void> {
  const reading = await readTab(tab);
  if (!reading.chatbot) throw new Refusal('This is not a chat with ChatGPT, Claude or Gemini.');
  if (!isConversation(reading))
    throw new Refusal(`ARGUS found no turns on this ${reading.chatbot} page, which may have changed.`);
  const { result: added, groupId } = await commit(saveConversation(reading));
  const outcome = added > 0 ? `Saved ${counted(added, 'new turn')}.` : 'Every turn here is saved already.';
  offerUndo([outcome, ...noticesOf(reading)].join(' '), added > 0 ? groupId : undefined);
}

/** The page's own writing of some words, as it is now. Words that a model cites are never saved on its say-so. */
export async function quoteIn(tab: Tab, cited: string, turnId?: string): Promise<Quote> {
  const { turns, sighting, chatbot } = await readTab(tab);
  for (const { id, role, text: whole, page } of turns.toSorted(
    (a, b) => Number(b.id === turnId) - Number(a.id === turnId),
  )) {
    const text = wordFinder(whole)(cited);
    const [anchor] = text ? await sendMessage('placeWords', [{ turnId: id, words: text }], await readerFrame(tab)) : [];
    if (text) return { text, sighting, page, anchor: anchor ?? undefined, modelWritten: !!chatbot && role !== 'user' };
  }
  throw new Refusal('Those words are not on the page now, so nothing was saved.');
}

export async function saveWithNote(quote: Quote, note: string): Promise<void> {
  const createdAt = now();
  await perform(
    saveCurrentCaptures([{ id: newCaptureId(createdAt), createdAt, quote }], { weight: 'neutral', note }),
    'Saved as a capture',
  );
}
