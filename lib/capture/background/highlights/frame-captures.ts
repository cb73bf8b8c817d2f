import { type Browser, browser } from 'wxt/browser';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { movedTo } from '@/lib/capture/store/moved-pages';
import { isPaintedOnPage } from '@/lib/documents/kinds';
import type { Capture } from '@/lib/model/capture';
import { locatorFields } from '@/lib/model/locator-fields';
import { pageKey } from '@/lib/model/page-key';
import { proxyClaimOf } from '@/lib/sources/proxy';
import { publisherUrl } from '@/lib/sources/store/confirmed-proxies';
import { findCaptures } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { redirectedFrom } from './redirects';

type FrameDetails = Browser.webNavigation.GetAllFrameResultDetails;

export interface FrameCaptures {
  frameId: number;
  documentId: string;
  captures: Capture[];
  /** The address of the tab's page. */
  pageUrl: string;
  /** Another frame has the same address, so a capture that is not here may be there. */
  hasDuplicate: boolean;
}

/**
 * The active session's quotes from the page at `url`, in any of its frames. Those of the addresses in `from`, which
 * redirected to it, come along.
 */
export async function pageCaptures(url: string, from: string[] = []): Promise<Capture[]> {
  const [activeFiling, sites, believed] = await Promise.all([currentFiling(), sitesOff.get(), publisherUrl(url)]);
  const claimed = proxyClaimOf(url)?.url ?? url;
  if (!activeFiling || !url || isAmong(sites, url) || isAmong(sites, claimed)) return [];
  const [own, publishers] = [pageKey(url), pageKey(believed)];
  const earlier = await Promise.all(from.map((address) => publisherUrl(address)));
  const keys = new Set([own, publishers, ...earlier.map(pageKey), ...(await movedTo(publishers))]);
  const found = await Promise.all(
    [...new Set([...keys, pageKey(claimed)])].map((key) => findCaptures(activeFiling.session.id, { pageKey: key })),
  );
  // An unconfirmed proxy gets only what was captured through it, at this very address.
  const isItsOwn = (capture: Capture): boolean => keys.has(capture.pageKey) || pageKey(capture.url) === own;
  return found
    .flat()
    .filter((capture) => isPaintedOnPage(capture) && isItsOwn(capture) && !isAmong(sites, capture.url));
}

/** `about:blank` and `about:srcdoc` name no content. Such a frame is the page's own unless another site made it. */
function isForeignBlank(frame: FrameDetails, frames: FrameDetails[]): boolean {
  const parent = frames.find(({ frameId }) => frameId === frame.parentFrameId);
  if (!parent || parent.frameId === 0 || !frame.url.startsWith('about:')) return false;
  return !parent.url.startsWith('about:') || isForeignBlank(parent, frames);
}

/** Each frame that a tab shows now, with the captures that were taken in it. */
export async function capturesByFrame(tabId: number): Promise<FrameCaptures[]> {
  const all = (await browser.webNavigation.getAllFrames({ tabId })) ?? [];
  // Firefox lists only the frames that are shown, and gives them no life cycle.
  const frames = all.filter(({ documentLifecycle = 'active' }) => documentLifecycle === 'active');
  const top = frames.find(({ frameId }) => frameId === 0);
  const captures = top && !top.errorOccurred ? await pageCaptures(top.url, await redirectedFrom(tabId)) : [];
  const homes = captures.map(({ locator }) => pageKey(locatorFields(locator).frameUrl ?? ''));
  const keys = frames.map(({ frameId, url }) => (frameId === 0 ? '' : pageKey(url)));
  return frames.map((frame, index) => ({
    frameId: frame.frameId,
    documentId: frame.documentId,
    pageUrl: top?.url ?? '',
    captures: isForeignBlank(frame, frames) ? [] : captures.filter((_, place) => homes[place] === keys[index]),
    hasDuplicate: keys.filter((key) => key === keys[index]).length > 1,
  }));
}

/** The frame that sent a message, as the browser knows it. Nothing if it has been left since. */
export async function frameOf({ tab, documentId }: Browser.runtime.MessageSender): Promise<FrameCaptures | undefined> {
  if (tab?.id === undefined) return undefined;
  return (await capturesByFrame(tab.id)).find((frame) => frame.documentId === documentId);
}
