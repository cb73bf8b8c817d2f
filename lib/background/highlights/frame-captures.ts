import { type Browser, browser } from 'wxt/browser';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import type { Capture } from '@/lib/model/capture';
import { isPaintedOnPage } from '@/lib/model/highlight';
import { pageKey } from '@/lib/model/page-key';
import { findCaptures } from '@/lib/store/queries/captures';
import { currentDesk } from '@/lib/store/queries/filing';

type FrameDetails = Browser.webNavigation.GetAllFrameResultDetails;

export interface FrameCaptures {
  frameId: number;
  documentId: string;
  captures: Capture[];
  /** Another frame has the same address, so a capture that is not here may be there. */
  hasTwin: boolean;
}

/** The active session's quotes from the page at `url`, in any of its frames. */
export async function pageCaptures(url: string): Promise<Capture[]> {
  const [desk, sites] = await Promise.all([currentDesk(), sitesOff.get()]);
  if (!desk || !url || isAmong(sites, url)) return [];
  const captures = await findCaptures(desk.session.id, { pageKey: pageKey(url) });
  return captures.filter(isPaintedOnPage);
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
  const captures = top && !top.errorOccurred ? await pageCaptures(top.url) : [];
  const homes = captures.map(({ frameUrl }) => (frameUrl ? pageKey(frameUrl) : ''));
  const keys = frames.map(({ frameId, url }) => (frameId === 0 ? '' : pageKey(url)));
  return frames.map((frame, index) => ({
    frameId: frame.frameId,
    documentId: frame.documentId,
    captures: isForeignBlank(frame, frames) ? [] : captures.filter((_, place) => homes[place] === keys[index]),
    hasTwin: keys.filter((key) => key === keys[index]).length > 1,
  }));
}

/** The frame that sent a message, as the browser knows it. Nothing if it has been left since. */
export async function frameOf({ tab, documentId }: Browser.runtime.MessageSender): Promise<FrameCaptures | undefined> {
  if (tab?.id === undefined) return undefined;
  return (await capturesByFrame(tab.id)).find((frame) => frame.documentId === documentId);
}
