import { browser } from 'wxt/browser';
import { askFrame, type Frame, withinTime } from '@/lib/browser/frames';
import { type FrameCalls, sendMessage } from '@/lib/browser/messages';
import type { Pointing } from '@/lib/browser/pointing';
import type { Tab } from '@/lib/browser/tabs';
import type { Quote } from '@/lib/model/capture';
import { locatorAt } from '@/lib/model/locator-fields';
import type { SourceMetadata } from '@/lib/model/source';
import type { FrameState } from '@/lib/protocol/pad';

/** The content script comes along for a frame that was open before ARGUS was installed or updated. */
const SCRIPTS = ['/every-frame.js', '/quote.js'] as const;

function readFrame(frame: Frame, pressedAt: number): Promise<ReturnType<FrameCalls['readQuote']>> {
  return askFrame(frame, [...SCRIPTS], () => sendMessage('readQuote', pressedAt, frame));
}

/** A frame keeps its selection when the user moves on, so only one made since then counts. */
async function findSelectingFrame(tabId: number, pressedAt: number): Promise<number | undefined> {
  const results = await withinTime(
    browser.scripting.executeScript({
      target: { tabId, allFrames: true },
      injectImmediately: true,
      args: [pressedAt],
      func: (time: number) => globalThis.argusSelection?.state(time),
    }),
  );
  const frames = results.flatMap(({ frameId, result }) => (result ? [{ frameId, ...(result as FrameState) }] : []));
  const [latest] = frames
    .filter(({ hasSelection, focusIsInChild }) => hasSelection || !focusIsInChild)
    .sort((a, b) => b.touchedAt - a.touchedAt);
  return latest?.hasSelection ? latest.frameId : undefined;
}

/** The page that the user sees. A quote from one of its frames is filed under it. */
export async function topMetadata({ id, url, title }: Tab): Promise<SourceMetadata> {
  const top = { tabId: id, frameId: 0 };
  const metadata = await askFrame(top, [...SCRIPTS], () => sendMessage('readMetadata', undefined, top)).catch(() => ({
    kind: 'web' as const,
  }));
  return { ...metadata, url, title };
}

export async function readSite(tab: Tab, { frameId = 0, pressedAt }: Pointing): Promise<Quote | undefined> {
  const asked = await readFrame({ tabId: tab.id, frameId }, pressedAt);
  const isMeant = asked.quote && !asked.frame.focusIsInChild;
  const holderId = isMeant ? frameId : await findSelectingFrame(tab.id, pressedAt);
  if (holderId === undefined) return undefined;
  const { quote } = holderId === frameId ? asked : await readFrame({ tabId: tab.id, frameId: holderId }, pressedAt);
  return quote && holderId !== 0
    ? { ...quote, locator: locatorAt(tab.url, quote.metadata.url), metadata: await topMetadata(tab) }
    : quote;
}
