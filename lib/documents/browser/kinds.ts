// The part of a kind that deals with tabs, from a screen or from the worker.
import { browser } from 'wxt/browser';
import type { Frame } from '@/lib/browser/frames';
import type { Tab } from '@/lib/browser/tabs';
import { passageLink } from '@/lib/documents/kinds';
import { keptPdfUrl, openPdfSource } from '@/lib/documents/pdf/browser/open-pdf-source';
import { pdfFillingTab, pdfShownAt } from '@/lib/documents/pdf/browser/pdf-in-tab';
import { readersIn } from '@/lib/documents/pdf/browser/pdf-reader';
import { canOpenPage, openPage } from '@/lib/documents/web/browser/open-page';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import type { Capture } from '@/lib/model/capture';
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
  keptCopyUrl(source: Source, locator: Locator): Promise<string | undefined>;
}

interface TabKind {
  canOpen(capture: Capture): boolean;
  /** `link` is the capture's own, where it has one. */
  open(capture: Capture, link: string | undefined): Promise<void>;
  reader?: Reader;
}

const SITE_PAGE: TabKind = { canOpen: canOpenPage, open: openPage };

const KINDS: Record<Locator['kind'], TabKind | null> = {
  web: SITE_PAGE,
  chat: SITE_PAGE,
  pdf: {
    canOpen: ({ url, anchor }) => isOpenable(url) || !!anchor?.fingerprint,
    open: openPdfSource,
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
    (await firstAnswer((reader) => reader.keptCopyUrl(source, locator))) ??
    passageLink({ kind: modelWritten ? 'note' : 'quote', text, locator, url: source.urls[0] ?? '' });
  return url ? () => browser.tabs.create({ url }) : undefined;
}

export async function readerFramesIn(tabId: number): Promise<number[]> {
  return (await Promise.all(READERS.map((reader) => reader.framesIn(tabId)))).flat();
}

export const readerFillingTab = (tab: Tab): Promise<Frame | undefined> =>
  firstAnswer((reader) => reader.fillingTab(tab));

/** The address under which a tab's captures are filed. */
export async function shownUrl(tabUrl: string): Promise<string> {
  return (await firstAnswer((reader) => reader.shownAt(tabUrl))) ?? tabUrl;
}
