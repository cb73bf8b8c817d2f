import { browser } from 'wxt/browser';
import { sendMessage } from '@/lib/browser/messages';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { toTab } from '@/lib/browser/tabs';
import type { Capture } from '@/lib/model/capture';
import { isPaintedOnPage } from '@/lib/model/highlight';
import { pageKey } from '@/lib/model/page-key';
import { currentFiling } from '@/lib/store/queries/filing';
import { openPdfSource } from '../pdf/browser/open-pdf-source';
import { isOpenable, passageLink } from '../web/passage-link';

export function canOpen({ url, anchor }: Capture): boolean {
  return isOpenable(url) || !!anchor?.fingerprint || url.startsWith(browser.runtime.getURL('/welcome.html'));
}

/** Shows a capture in its place, in a tab that has its page open if there is one. */
export async function openSource(capture: Capture): Promise<void> {
  if (!canOpen(capture)) return;
  if (capture.anchor?.pages) return openPdfSource(capture);
  const [tabs, sites, activeFiling] = await Promise.all([browser.tabs.query({}), sitesOff.get(), currentFiling()]);
  const isPainted =
    isPaintedOnPage(capture) && capture.sessionId === activeFiling?.session.id && !isAmong(sites, capture.url);
  // Where ARGUS will not paint the passage, the browser or the PDF reader finds it by the link.
  const url = isPainted ? capture.url : (passageLink(capture) ?? capture.url);
  const key = pageKey(url);
  const open = toTab(tabs.find((tab) => pageKey(tab.url ?? '') === key));
  const tab = open ?? toTab(await browser.tabs.create({ url }));
  if (!tab) return;
  if (isPainted) void sendMessage('seekPassage', { tabId: tab.id, captureId: capture.id });
  if (open) await browser.tabs.update(tab.id, { active: true, ...(url !== capture.url && { url }) });
  await browser.windows.update(tab.windowId, { focused: true });
}
