import { browser } from 'wxt/browser';
import { type SoughtInCopy, soughtInCopy } from '@/lib/browser/sought-in-copy';
import { pageCopyOf } from '@/lib/documents/files/store/source-copies';
import type { Capture } from '@/lib/model/capture';
import { siteOf } from '@/lib/model/page-key';
import { fold } from '@/lib/text/fold';
import { copyReaderUrl } from './copy-reader';

const POLL_MS = 200;
/** Longer than a browser waits for a server that does not answer. */
const MAX_WAIT_MS = 150_000;
/** Some applications are served with the status 404, and draw their page a moment later. */
const DRAWING_MS = 1000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Nothing where no script can run, as on the browser's own page for an error. */
async function lookAt(tabId: number): Promise<{ isGone: boolean; text: string } | undefined> {
  const func = (): { isGone: boolean; text: string } => {
    const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const isGone = [404, 410].includes(entry?.responseStatus ?? 0);
    return { isGone, text: isGone ? (document.body?.textContent ?? '') : '' };
  };
  const [top] = await browser.scripting.executeScript({ target: { tabId }, func }).catch(() => []);
  return top?.result ?? undefined;
}

/** Waits until a tab has loaded, and says what is wrong with its page. It rejects if the tab is closed. */
async function fateOf(tabId: number, { anchor, text, url }: Capture): Promise<SoughtInCopy['pageIs']> {
  for (let waited = 0; (await browser.tabs.get(tabId)).status !== 'complete'; waited += POLL_MS) {
    if (waited > MAX_WAIT_MS) return undefined;
    await pause(POLL_MS);
  }
  // The user may have gone to another site while this one did not answer.
  if (siteOf((await browser.tabs.get(tabId)).url ?? '') !== siteOf(url)) return undefined;
  const first = await lookAt(tabId);
  if (!first) {
    const frame = await browser.webNavigation.getFrame({ tabId, frameId: 0 });
    return frame?.errorOccurred ? 'unreachable' : undefined;
  }
  if (!first.isGone) return undefined;
  await pause(DRAWING_MS);
  const later = await lookAt(tabId);
  return later?.isGone && !fold(later.text).text.includes(fold(anchor?.exact || text).text) ? 'gone' : undefined;
}

/** "Open source" never ends at a page that is gone or out of reach, as long as there is a copy. Back leads to the page. */
export async function fallBackOnPageCopy(tabId: number, capture: Capture): Promise<void> {
  const pageIs = await fateOf(tabId, capture).catch(() => undefined);
  const copy = pageIs && (await pageCopyOf(capture));
  if (!copy) return;
  await soughtInCopy(tabId).set({ captureId: capture.id, pageIs });
  await browser.tabs.update(tabId, { url: copyReaderUrl(copy.hash) });
}
