import { browser } from 'wxt/browser';
import { askFrame, type Frame, isRefusal } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { isOwnUrl, type Tab } from '@/lib/browser/tabs';
import { builtInViewersIn, readersIn } from '@/lib/documents/pdf/browser/pdf-reader';
import type { Anchor } from '@/lib/model/anchor';
import type { PageReading } from '@/lib/model/critique/reading';
import { Refusal } from '@/lib/text/refusal';

/** The frame that reads a tab: the PDF reader where the tab is a PDF, and otherwise the top one, with its script. */
export async function readerFrame(tab: Tab): Promise<Frame> {
  if (isAmong(await sitesOff.get(), tab.url))
    throw new Refusal('ARGUS is off for this site. Switch it on in the panel.');
  const [frameId] = await readersIn(tab.id);
  const top = { tabId: tab.id, frameId: 0 };
  if (frameId !== undefined && (isOwnUrl(tab.url) || !(await hasText(top)))) return { tabId: tab.id, frameId };
  if ((await builtInViewersIn(tab)).includes(tab.url)) {
    throw new Refusal('The browser’s own viewer does not share its text. Open this PDF in the ARGUS reader.');
  }
  try {
    await askFrame(top, ['/findings.js'], () => sendMessage('placeWords', [], top));
    return top;
  } catch (error) {
    throw isRefusal(error)
      ? error
      : new Refusal('The browser lets no extension read this page. Go to a chat, an article or a PDF.');
  }
}

async function hasText({ tabId }: Frame): Promise<boolean> {
  const func = (): boolean => document.contentType !== 'application/pdf' && !!document.body?.textContent.trim();
  const [top] = await browser.scripting
    .executeScript({ target: { tabId }, func, injectImmediately: true })
    .catch(() => []);
  return top?.result === true;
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
