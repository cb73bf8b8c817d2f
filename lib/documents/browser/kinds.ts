// The part of a kind that deals with tabs, from a screen or from the worker.
import { browser } from 'wxt/browser';
import { type Frame, withinTime } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { showInReader, type WordsInCopy } from '@/lib/browser/sought-in-copy';
import type { Tab } from '@/lib/browser/tabs';
import { getCopy, pageCopyOf } from '@/lib/documents/files/store/source-copies';
import { passageLink } from '@/lib/documents/kinds';
import { keptPdfUrl, openPdfCopy, openPdfSource } from '@/lib/documents/pdf/browser/open-pdf-source';
import { pdfFillingTab, pdfShownAt } from '@/lib/documents/pdf/browser/pdf-in-tab';
import { readersIn, readerUrl } from '@/lib/documents/pdf/browser/pdf-reader';
import { copyReadersIn, copyReaderUrl, pageShownAt, refuseWholeCopy } from '@/lib/documents/web/browser/copy-reader';
import { canOpenPage, openPage, openPageCopy } from '@/lib/documents/web/browser/open-page';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import type { Capture, Quote } from '@/lib/model/capture';
import type { Copy } from '@/lib/model/copy';
import type { Locator } from '@/lib/model/locator';
import type { Passage } from '@/lib/model/passage';
import type { Source } from '@/lib/model/source';
import { getSource } from '@/lib/store/queries/sources';

/** A page of the extension's own that shows one kind of document. Each question gives nothing for any other. */
interface Reader {
  framesIn(tabId: number): Promise<number[]>;
  /** The frame that has the tab's whole text. */
  fillingTab(tab: Tab): Promise<Frame | undefined>;
  /** The address of the document that it shows, in a tab with an address of the reader's. */
  shownAt(tabUrl: string): Promise<string | undefined>;
  /** Its address on the kept copy of a work. */
  keptCopyUrl?(source: Source, locator: Locator): Promise<string | undefined>;
}

interface TabKind {
  canOpen(capture: Capture): boolean;
  /** `link` is the capture's own, where it has one. */
  open(capture: Capture, link: string | undefined): Promise<void>;
  /** The kept copy that holds a capture. */
  copyOf(capture: Capture): Promise<{ isHere: boolean } | undefined>;
  /** Shows it there, or says that there is none. */
  openCopy(capture: Capture): Promise<void>;
  reader?: Reader;
}

const SITE_PAGE: TabKind = { canOpen: canOpenPage, open: openPage, copyOf: pageCopyOf, openCopy: openPageCopy };

const KINDS: Record<Locator['kind'], TabKind | null> = {
  web: { ...SITE_PAGE, reader: { framesIn: copyReadersIn, fillingTab: refuseWholeCopy, shownAt: pageShownAt } },
  chat: SITE_PAGE,
  pdf: {
    canOpen: ({ url, anchor }) => isOpenable(url) || !!anchor?.fingerprint,
    open: openPdfSource,
    copyOf: ({ anchor }) => getCopy(anchor?.fingerprint ?? ''),
    openCopy: openPdfCopy,
    reader: { framesIn: readersIn, fillingTab: pdfFillingTab, shownAt: pdfShownAt, keptCopyUrl: keptPdfUrl },
  },
  none: null,
};

const READERS = Object.values(KINDS).flatMap((kind) => kind?.reader ?? []);

async function firstAnswer<Answer>(ask: (reader: Reader) => Promise<Answer | undefined>): Promise<Answer | undefined> {
  return (await Promise.all(READERS.map(ask))).find((answer) => answer !== undefined);
}

export const canOpen = (capture: Capture): boolean => KINDS[capture.locator.kind]?.canOpen(capture) ?? false;

/** Shows a capture in its place, in a tab that has its document open if there is one. */
export async function openSource(capture: Capture): Promise<void> {
  if (canOpen(capture)) await KINDS[capture.locator.kind]?.open(capture, passageLink(capture));
}

export const mayHaveCopy = ({ locator, sourceId }: Capture): boolean => !!KINDS[locator.kind] && !!sourceId;

/** Whether a copy that holds a capture is in this browser. */
export async function hasCopy(capture: Capture): Promise<boolean> {
  return !!(await KINDS[capture.locator.kind]?.copyOf(capture))?.isHere;
}

/** Shows a capture in its kept copy, whatever has become of its address. */
export async function openCaptureInCopy(capture: Capture): Promise<void> {
  await KINDS[capture.locator.kind]?.openCopy(capture);
}

const READER_OF_COPY: Record<Copy['type'], (hash: string) => string> = {
  'application/pdf': (kept) => readerUrl({ kept }),
  'text/html': copyReaderUrl,
};

/** Shows a kept copy, in a tab that has it open if there is one. `words` are selected, so that one key captures them. */
export async function openInCopy({ hash, type }: Pick<Copy, 'hash' | 'type'>, words?: WordsInCopy): Promise<void> {
  await showInReader(READER_OF_COPY[type](hash), words && { words });
}

/** Whether a reader of ARGUS's took the quote, and so shows it again, with controls of its own. */
export function opensInReader({ locator, anchor }: Capture): boolean {
  return !!KINDS[locator.kind]?.reader && !!anchor?.fingerprint;
}

/** Opens a passage in its work: the kept copy at its page, or its address. Nothing where there is neither. */
export async function passageOpener({
  sourceId,
  text,
  locator,
  modelWritten,
}: Passage): Promise<(() => unknown) | undefined> {
  const source = await getSource(sourceId);
  if (!source) return undefined;
  const url =
    (await firstAnswer(async (reader) => reader.keptCopyUrl?.(source, locator))) ??
    passageLink({ kind: modelWritten ? 'note' : 'quote', text, locator, url: source.urls[0] ?? '' });
  return url ? () => browser.tabs.create({ url }) : undefined;
}

export async function readerFramesIn(tabId: number): Promise<number[]> {
  return (await Promise.all(READERS.map((reader) => reader.framesIn(tabId)))).flat();
}

/** The work that a tab's reader shows, with no words. */
export async function workInReader({ id: tabId }: Tab): Promise<Quote | undefined> {
  const [frameId] = await readerFramesIn(tabId);
  if (frameId === undefined) return undefined;
  const nowhere = { left: 0, top: 0, right: 0, bottom: 0 };
  return (await withinTime(sendMessage('placeRegion', nowhere, { tabId, frameId }))) ?? undefined;
}

export const readerFillingTab = (tab: Tab): Promise<Frame | undefined> =>
  firstAnswer((reader) => reader.fillingTab(tab));

/** The address under which a tab's captures are filed. */
export async function shownUrl(tabUrl: string): Promise<string> {
  return (await firstAnswer((reader) => reader.shownAt(tabUrl))) ?? tabUrl;
}
