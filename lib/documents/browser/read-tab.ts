import { askFrame, type Frame, isRefusal } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import type { Tab } from '@/lib/browser/tabs';
import type { Anchor } from '@/lib/model/anchor';
import type { Quote } from '@/lib/model/capture';
import { type PageReading, type WordsInTurn, wordFinder } from '@/lib/model/critique/reading';
import { locatorAt } from '@/lib/model/locator-fields';
import { Refusal } from '@/lib/text/refusal';
import { readerFillingTab } from './kinds';

/** The frame that reads a tab: a reader where one fills it, and otherwise the top one, with its script. */
async function readerFrame(tab: Tab): Promise<Frame> {
  if (isAmong(await sitesOff.get(), tab.url))
    throw new Refusal('ARGUS is off for this site. Switch it on in the panel.');
  const inReader = await readerFillingTab(tab);
  if (inReader) return inReader;
  const top = { tabId: tab.id, frameId: 0 };
  try {
    await askFrame(top, ['/findings.js'], () => sendMessage('placeWords', [], top));
    return top;
  } catch (error) {
    throw isRefusal(error)
      ? error
      : new Refusal('The browser lets no extension read this page. Go to a chat, an article or a PDF.');
  }
}

export async function readTab(tab: Tab): Promise<PageReading> {
  const reading = await sendMessage('readPage', undefined, await readerFrame(tab)).catch((error: unknown) => {
    throw isRefusal(error) ? error : new Refusal('The page went away or is still loading. Try again.');
  });
  if (reading.turns.some(({ role }) => role !== 'user')) return reading;
  throw new Refusal(
    reading.isStreaming
      ? 'The answer is still being written. Try again once it is finished.'
      : 'This page has no text to read.',
  );
}

export async function seekInTab(tab: Tab, { anchor, words }: { anchor?: Anchor; words: string }): Promise<void> {
  if (!(await sendMessage('seekWords', anchor ?? { exact: words }, await readerFrame(tab)))) {
    throw new Refusal('Those words are not on the page now. In a long chat, scroll towards them.');
  }
}

/** An anchor for each of some words of a reading, and null where the document no longer has them. */
export async function anchorsInTab(tab: Tab, wanted: WordsInTurn[]): Promise<(Anchor | null)[]> {
  return sendMessage('placeWords', wanted, await readerFrame(tab));
}

/** The page's own writing of some words, as it is now. Words that a model cites are never saved on its say-so. */
export async function quoteIn(tab: Tab, cited: string, turnId?: string): Promise<Quote> {
  const { turns, metadata, chatbot } = await readTab(tab);
  for (const { id, role, text: whole, locator = locatorAt(metadata.url) } of turns.toSorted(
    (a, b) => Number(b.id === turnId) - Number(a.id === turnId),
  )) {
    const text = wordFinder(whole)(cited);
    const [anchor] = text ? await anchorsInTab(tab, [{ turnId: id, words: text }]) : [];
    if (text)
      return { text, metadata, locator, anchor: anchor ?? undefined, modelWritten: !!chatbot && role !== 'user' };
  }
  throw new Refusal('Those words are not on the page now, so nothing was saved.');
}
