// After a capture, the worker takes a snapshot from its page at once, since the tab may be closed the next moment. The
// hidden page then makes the copy in its own time. Whatever keeps a copy from being made is noted for its source.
import pLimit, { type LimitFunction } from 'p-limit';
import { type Browser, browser } from 'wxt/browser';
import { askFrame, type Frame, isRefusal, withinTime } from '@/lib/browser/frames';
import { withHiddenPage } from '@/lib/browser/hidden-page';
import { keepAwake } from '@/lib/browser/keep-awake';
import { answerScreens } from '@/lib/browser/listen';
import { sendMessage } from '@/lib/browser/messages';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { isOwnUrl } from '@/lib/browser/tabs';
import { locatorFields } from '@/lib/model/locator-fields';
import { pageKey, siteOf } from '@/lib/model/page-key';
import { now } from '@/lib/model/time';
import type { CopyCause, CopyRequest, Snapshot, SnapshotToken } from '@/lib/protocol/snapshot';
import { digest } from '@/lib/text/digest';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { keepsPages, sitesNotCopied } from '../browser/copy-switches';
import {
  copiesOfPage,
  forgetMissingCopy,
  giveUpUnfinishedCopies,
  noteMissingCopy,
  quotesBeyond,
} from '../store/page-copies';

type Causes = CopyRequest['causes'];

/** The toast comes first. */
const DELAY_MS = 80;
/** Making a long page's copy would slow the next press, so it waits for a pause of this length, or a minute at most. */
const PAUSE_MS = 700;
const LONGEST_WAIT_MS = 60_000;
const MAKING_TIMEOUT_MS = 120_000;
/** Many times what the longest page gives. */
const MAX_PARTS = 2000;

const WAS_LEFT = 'The page was closed or left before it could be read. Capture there again to keep one.';
const WAS_STOPPED = 'The browser was closed before the copy was made. Capture there again to keep one.';
const IS_BUSY = 'The page was not responding. Capture there again to keep one.';

/** By page: the captures that its next snapshot is for. */
const waiting = new Map<string, Causes>();
/** By page: its latest snapshot, while that waits for a pause. */
const held = new Map<string, { request: CopyRequest; tabId: number }>();
let lastCauseAt = 0;
/** By page: how many copies are under way. */
const underWay = new Map<string, number>();
/** By page: the words and the tab of its last snapshot, and its latest copy then. */
const lastSeen = new Map<string, { words: string; tabId: number; copyId?: string }>();
/** By tab, since a page takes one snapshot at a time. */
const turns = new Map<number, LimitFunction>();
const oneCopyAtATime = pLimit(1);

/** Nothing for a chat. */
async function takeSnapshot(frame: Frame, url: string): Promise<Snapshot | undefined> {
  const tokens: SnapshotToken[] = [];
  let part = await askFrame(frame, ['/snapshot.js'], () => sendMessage('snapshotPart', { url, isFirst: true }, frame));
  for (let count = 0; part && count < MAX_PARTS; count++) {
    for (const token of part.tokens) tokens.push(token);
    if (part.end) return { ...part.end, url, tokens };
    part = await withinTime(sendMessage('snapshotPart', { url }, frame));
  }
  return undefined;
}

async function takeSnapshots(tabId: number, causes: Causes): Promise<CopyRequest['snapshots'] | undefined> {
  const page = await takeSnapshot({ tabId, frameId: 0 }, causes[0].url).catch((error: unknown) => {
    throw new Refusal(isRefusal(error) ? IS_BUSY : WAS_LEFT);
  });
  if (!page) return undefined;
  const quoted = new Set(causes.map(({ locator }) => locatorFields(locator).frameUrl));
  const snapshots: CopyRequest['snapshots'] = [page];
  for (const { frameId, url } of (await browser.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? []) {
    if (frameId === 0 || !quoted.delete(url)) continue;
    // A quote from a frame that has gone is added as it was captured.
    const snapshot = await takeSnapshot({ tabId, frameId }, url).catch(() => undefined);
    if (snapshot) snapshots.push(snapshot);
  }
  return snapshots;
}

/** The id of the page's latest copy, if its copies hold all these quotes. */
async function copyHolding(causes: Causes): Promise<string | undefined> {
  const copies = await copiesOfPage(causes[0].sourceId ?? '', causes[0].url);
  const quotes = causes.map(({ text }) => text);
  return (await quotesBeyond(copies, quotes)).length === 0 ? copies[0]?.id : undefined;
}

async function keep(request: CopyRequest, tabId: number): Promise<void> {
  const key = pageKey(request.causes[0].url);
  const words = digest(request.snapshots[0].tokens.filter((token) => typeof token === 'string'));
  const last = lastSeen.get(key);
  lastSeen.delete(key);
  const isSame = last?.words === words && last.copyId && last.copyId === (await copyHolding(request.causes));
  const make = (): Promise<string | undefined> => withinTime(sendMessage('makeCopy', request), MAKING_TIMEOUT_MS);
  lastSeen.set(key, { words, tabId, copyId: isSame ? last.copyId : await withHiddenPage(make) });
}

/** A snapshot tells nothing of what a frame shows now. */
async function isAsInSnapshot(tabId: number, causes: Causes): Promise<boolean> {
  const asking = sendMessage('isAsInSnapshot', undefined, { tabId, frameId: 0 });
  return (
    (await withinTime(asking).catch(() => false)) && !causes.some(({ locator }) => locatorFields(locator).frameUrl)
  );
}

/** Gives the request for a new snapshot, or nothing where the captures have joined one that is waiting. */
async function requestFor(tabId: number, causes: Causes): Promise<CopyRequest | undefined> {
  const key = pageKey(causes[0].url);
  const earlier = held.get(key);
  if (earlier?.tabId === tabId && (await isAsInSnapshot(tabId, causes)) && held.get(key) === earlier) {
    earlier.request.causes.push(...causes);
    return undefined;
  }
  const snapshots = await takeSnapshots(tabId, causes);
  const request = snapshots && { causes, snapshots };
  if (request) held.set(key, { request, tabId });
  return request;
}

async function keepAfterPause(request: CopyRequest, tabId: number): Promise<void> {
  const [key, latest] = [pageKey(request.causes[0].url), Date.now() + LONGEST_WAIT_MS];
  const left = (): number => Math.min(lastCauseAt + PAUSE_MS, latest) - Date.now();
  while (left() > 0) await new Promise((resolve) => setTimeout(resolve, left()));
  if (held.get(key)?.request === request) held.delete(key);
  await oneCopyAtATime(() => keep(request, tabId));
}

/** Whether the tab's last snapshot has given a copy that still stands and holds the quotes. It spares a long page a second. */
async function isCopiedAlready(tabId: number, causes: Causes): Promise<boolean> {
  const last = lastSeen.get(pageKey(causes[0].url));
  if (!last?.copyId || last.tabId !== tabId) return false;
  return (await isAsInSnapshot(tabId, causes)) && last.copyId === (await copyHolding(causes));
}

async function isWanted({ url }: CopyCause): Promise<boolean> {
  const [keeps, notCopied, off] = await Promise.all([keepsPages.get(), sitesNotCopied.get(), sitesOff.get()]);
  return keeps && !isAmong([...notCopied, ...off], url);
}

/** A capture that has waited for Save does not know its tab. */
async function tabOf({ url }: CopyCause, tabId?: number): Promise<Browser.tabs.Tab | undefined> {
  if (tabId !== undefined) return browser.tabs.get(tabId).catch(() => undefined);
  const showing = (await browser.tabs.query({})).filter((tab) => pageKey(tab.url ?? '') === pageKey(url));
  return showing.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
}

async function copy(causes: Causes, tabId?: number): Promise<void> {
  const [first] = causes;
  const { url, sourceId = '' } = first;
  const key = pageKey(url);
  const takeCauses = (): void => void (waiting.get(key) === causes && waiting.delete(key));
  await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
  const [tab, wanted] = await Promise.all([tabOf(first, tabId), isWanted(first)]);
  if (!wanted || tab?.incognito || isOwnUrl(tab?.url)) return takeCauses();
  const count = causes.length;
  // A capture that joins meanwhile has not been looked for.
  if (tab?.id !== undefined && (await isCopiedAlready(tab.id, causes)) && causes.length === count) return takeCauses();

  underWay.set(key, (underWay.get(key) ?? 0) + 1);
  const noted = noteMissingCopy(sourceId, url).catch(console.error);
  let problem: string | undefined;
  try {
    const id = tab?.id;
    if (id === undefined) throw new Refusal(WAS_LEFT);
    if (!turns.has(id)) turns.set(id, pLimit(1));
    const request = await turns.get(id)?.(() => {
      takeCauses();
      return requestFor(id, causes);
    });
    if (request) await keepAfterPause(request, id);
  } catch (error) {
    takeCauses();
    // As far as anyone can tell, a page that is gone has not changed since its last copy.
    if (messageOf(error) !== WAS_LEFT || !(await copyHolding(causes))) problem = messageOf(error);
  }
  underWay.set(key, (underWay.get(key) as number) - 1);
  await noted;
  if (problem) await noteMissingCopy(sourceId, url, problem);
  else if (underWay.get(key) === 0) await forgetMissingCopy(url);
}

/** Returns at once. What was taken from a chat, a PDF or a kept copy gets none. */
export function copyPageOf(cause: CopyCause, tabId?: number): void {
  const { locator, anchor, modelWritten, sourceId, url } = cause;
  if (locator.kind !== 'web' || anchor?.fingerprint || modelWritten || !sourceId || !siteOf(url)) return;
  const key = pageKey(url);
  lastCauseAt = Date.now();
  if (waiting.get(key)?.push(cause)) return;
  const causes: Causes = [cause];
  waiting.set(key, causes);
  keepAwake(() => copy(causes, tabId)).catch(console.error);
}

export function copyPagesForScreens(): void {
  giveUpUnfinishedCopies(now(), WAS_STOPPED).catch(console.error);
  answerScreens({
    copyPages(causes) {
      for (const cause of causes) copyPageOf(cause);
    },
  });
}
