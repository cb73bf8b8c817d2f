import { browser } from 'wxt/browser';
import { withinTime } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import type { Tab } from '@/lib/browser/tabs';
import { Refusal } from '@/lib/text/refusal';
import { hideOverlays } from '../page/region/hide-overlays';

/** The browser allows two screenshots a second. */
const PAUSE_MS = 550;

/** A frame that is stuck, such as an advertisement's, must not hold up the picture. */
const HIDE_TIMEOUT_MS = 2000;

/** A script reaches the site's frames, and a message the extension's own. */
function setAside(tabId: number, isHidden: boolean): Promise<unknown> {
  const target = { tabId, allFrames: true };
  const asked = [
    browser.scripting.executeScript({ target, injectImmediately: true, func: hideOverlays, args: [isHidden] }),
    sendMessage('hideOverlays', isHidden, tabId),
  ];
  return Promise.allSettled(asked.map((answer) => withinTime<unknown>(answer, HIDE_TIMEOUT_MS)));
}

async function shoot({ id, windowId, url }: Tab): Promise<string> {
  const shot = await withinTime(browser.tabs.captureVisibleTab(windowId, { format: 'png' }));
  // It shows whichever tab is in front by then.
  const shown = await browser.tabs.get(id);
  if (!shown.active || shown.url !== url)
    throw new Refusal('The page changed before the picture was taken. Try again.');
  return shot;
}

/** What a tab shows, without ARGUS's toast, composer and highlights. */
export function screenshotOf(tab: Tab): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  void navigator.locks.request('screenshot', async () => {
    await setAside(tab.id, true);
    await shoot(tab)
      .finally(() => setAside(tab.id, false))
      .then(resolve, reject);
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  });
  return promise;
}
