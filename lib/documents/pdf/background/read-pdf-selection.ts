import { browser } from 'wxt/browser';
import { withinTime } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import type { Pointing } from '@/lib/browser/pointing';
import type { Tab } from '@/lib/browser/tabs';
import type { Quote } from '@/lib/model/capture';
import type { Box } from '@/lib/model/region';
import { builtInViewersIn, readersIn } from '../browser/pdf-reader';
import { fileNameOf } from '../file-name';
import { plainLetters } from '../text/scripts';

/** When a selection that still stands in one of the site's own frames was made. */
async function siteTouchedAt(tabId: number, pressedAt: number): Promise<number> {
  const frames = await browser.scripting
    .executeScript({
      target: { tabId, allFrames: true },
      injectImmediately: true,
      args: [pressedAt],
      func: (time: number) => globalThis.argusSelection?.state(time),
    })
    .catch(() => []);
  return Math.max(-1, ...frames.map(({ result }) => (result?.hasSelection ? result.touchedAt : -1)));
}

/** The reader that a press is meant for. A page may embed several, and have a selection of its own. */
async function findReader(tabId: number, { frameId, pressedAt }: Pointing): Promise<number | undefined> {
  const frameIds = await readersIn(tabId);
  if (frameIds.length === 0) return undefined;
  if (frameId !== undefined && frameIds.includes(frameId)) return frameId;
  const touches = frameIds.map((id) =>
    sendMessage('readerTouchedAt', undefined, { tabId, frameId: id }).catch(() => -1),
  );
  const times = await Promise.all([siteTouchedAt(tabId, pressedAt), ...touches]);
  return frameIds[times.indexOf(Math.max(...times)) - 1];
}

/** Nothing where the press was not meant for a reader. */
export async function readInReader(tab: Tab, press: Pointing): Promise<{ quote?: Quote } | undefined> {
  const frameId = await withinTime(findReader(tab.id, press));
  if (frameId === undefined) return undefined;
  return withinTime(sendMessage('readOwnQuote', press.pressedAt, { tabId: tab.id, frameId }));
}

/** The browser's own viewer shows its selection only to the right-click menu. Nothing where the press was not in it. */
export async function readInBuiltInViewer(
  tab: Tab,
  { menuText = '', menuUrl }: Pointing,
): Promise<{ quote?: Quote } | undefined> {
  const url = (await builtInViewersIn(tab)).find((shown) => shown === tab.url || shown === menuUrl);
  if (!url) return undefined;
  // It marks a hyphen at a line's end with a noncharacter or a control code.
  const text = plainLetters(menuText.replace(/\s+/g, ' ').replace(/[\ufffe\p{Cc}]/gu, '')).trim();
  const metadata = { kind: 'pdf' as const, url, title: url === tab.url ? tab.title : fileNameOf(url) };
  return text ? { quote: { text, locator: { kind: 'pdf' }, anchor: { exact: text, pages: [] }, metadata } } : {};
}

export async function placeRegionInReader(tab: Tab, box: Box): Promise<Quote | undefined> {
  for (const frameId of await readersIn(tab.id)) {
    const origin = await withinTime(sendMessage('placeRegion', box, { tabId: tab.id, frameId }));
    if (origin) return origin;
  }
  return undefined;
}
