import { browser } from 'wxt/browser';
import { sendMessage } from '@/lib/browser/messages';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { showInReader } from '@/lib/browser/sought-in-copy';
import { toTab } from '@/lib/browser/tabs';
import { pageCopyOf } from '@/lib/documents/files/store/source-copies';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import type { Capture } from '@/lib/model/capture';
import { pageKey } from '@/lib/model/page-key';
import { currentFiling } from '@/lib/store/queries/filing';
import { Refusal } from '@/lib/text/refusal';
import { copyReaderUrl } from './copy-reader';
import { fallBackOnPageCopy } from './dead-page';

export function canOpenPage({ url }: Capture): boolean {
  return isOpenable(url) || url.startsWith(browser.runtime.getURL('/welcome.html'));
}

/** Goes to a tab that has the page open, or opens one. With `captureId`, ARGUS scrolls to that highlight. */
export async function showPage(url: string, capture: Capture, captureId?: string): Promise<void> {
  const key = pageKey(url);
  const open = toTab((await browser.tabs.query({})).find((tab) => pageKey(tab.url ?? '') === key));
  const tab = open ?? toTab(await browser.tabs.create({ url }));
  if (!tab) return;
  if (captureId) void sendMessage('seekPassage', { tabId: tab.id, captureId });
  if (open) await browser.tabs.update(tab.id, { active: true, ...(url !== capture.url && { url }) });
  await browser.windows.update(tab.windowId, { focused: true });
  void fallBackOnPageCopy(tab.id, capture);
}

/** Where ARGUS will not paint the passage, the browser finds it by `link`. */
export async function openPage(capture: Capture, link = capture.url): Promise<void> {
  const [sites, activeFiling] = await Promise.all([sitesOff.get(), currentFiling()]);
  const isPainted =
    capture.kind === 'quote' && capture.sessionId === activeFiling?.session.id && !isAmong(sites, capture.url);
  return isPainted ? showPage(capture.url, capture, capture.id) : showPage(link, capture);
}

/** Shows a capture in the copy of its page. */
export async function openPageCopy(capture: Capture): Promise<void> {
  const copy = await pageCopyOf(capture);
  if (!copy) throw new Refusal('No kept copy of this page holds these words.');
  await showInReader(copyReaderUrl(copy.hash), { captureId: capture.id });
}
