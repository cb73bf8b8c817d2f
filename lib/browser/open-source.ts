import { browser } from 'wxt/browser';
import type { Capture } from '@/lib/model/capture';
import { isPaintedOnPage } from '@/lib/model/highlight';
import { pageKey } from '@/lib/model/page-key';
import { isOpenable, passageLink } from '@/lib/model/passage-link';
import { currentDesk } from '@/lib/store/queries/filing';
import { sendMessage } from './messages';
import { openPdfSource } from './open-pdf-source';
import { isAmong, sitesOff } from './sites-off';
import { toTab } from './tabs';

export function canOpen({ url, anchor }: Capture): boolean {
  return isOpenable(url) || !!anchor?.fingerprint || url.startsWith(browser.runtime.getURL('/welcome.html'));
}

/** Shows a capture in its place, in a tab that has its page open if there is one. */
export async function openSource(capture: Capture): Promise<void> {
  if (!canOpen(capture)) return;
  if (capture.anchor?.pages) return openPdfSource(capture);
  const [tabs, sites, desk] = await Promise.all([browser.tabs.query({}), sitesOff.get(), currentDesk()]);
  const isPainted = isPaintedOnPage(capture) && capture.sessionId === desk?.session.id && !isAmong(sites, capture.url);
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
