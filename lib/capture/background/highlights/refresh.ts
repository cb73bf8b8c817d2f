import { browser } from 'wxt/browser';
import { askFrame } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { sitesOff } from '@/lib/browser/sites-off';
import { soughtPassage } from '@/lib/browser/sought-passage';
import { createStraySweeper } from '@/lib/capture/store/strays';
import { onLibraryChange } from '../library';
import { capturesByFrame, pageCaptures } from './frame-captures';
import { followRedirects, redirectedFrom } from './redirects';

/** Commits come in bursts, and the toast of a key press goes first. */
const SETTLE_MS = 60;

/** Has a tab's frames, or one of them, ask for their highlights. Only a frame that has some gets the script. */
export async function refreshTab(tabId: number, onlyFrameId?: number): Promise<void> {
  const [frames, sought] = await Promise.all([capturesByFrame(tabId), soughtPassage.get()]);
  const chosen = frames.filter(({ frameId }) => onlyFrameId === undefined || frameId === onlyFrameId);
  // A frame that allows no script, or has gone, has nothing to paint.
  await Promise.allSettled(
    chosen.map(async ({ frameId, captures }) => {
      const isSought = sought?.tabId === tabId && captures.some(({ id }) => id === sought.captureId);
      const ask = (): Promise<true> =>
        sendMessage('refreshHighlights', isSought ? sought.captureId : null, { tabId, frameId });
      if (isSought) await soughtPassage.set(null);
      await (captures.length > 0 ? askFrame({ tabId, frameId }, ['/highlights.js'], ask) : ask());
    }),
  );
}

/** What each tab was last told, to spare those that a commit leaves as they are. Losing it costs one needless round. */
const told = new Map<number, string>();

async function refreshChangedTabs(): Promise<void> {
  for (const { id, url } of await browser.tabs.query({ discarded: false })) {
    if (id === undefined || !url) continue;
    const summary = (await pageCaptures(url, await redirectedFrom(id)))
      .map(({ id, weight, correction }) => id + weight + correction?.at)
      .join();
    if (told.get(id) !== summary) void refreshTab(id);
    told.set(id, summary);
  }
}

export function keepHighlightsFresh(): void {
  followRedirects();
  const sweepStrays = createStraySweeper();
  let [isDue, running] = [false, Promise.resolve()];
  const refreshSoon = (): void => {
    if (isDue) return;
    isDue = true;
    running = running
      .then(async () => {
        await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
        isDue = false;
        await refreshChangedTabs();
        await sweepStrays();
      })
      .catch(console.error);
  };
  onLibraryChange(refreshSoon);
  sitesOff.watch(refreshSoon);

  const { onCommitted, onHistoryStateUpdated, onReferenceFragmentUpdated } = browser.webNavigation;
  for (const event of [onCommitted, onHistoryStateUpdated, onReferenceFragmentUpdated]) {
    event.addListener(({ tabId, frameId }) => {
      told.delete(tabId);
      void refreshTab(tabId, frameId === 0 ? undefined : frameId);
    });
  }
  browser.tabs.onRemoved.addListener((tabId) => told.delete(tabId));
}
