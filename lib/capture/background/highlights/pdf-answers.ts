import { browser } from 'wxt/browser';
import { answerScreens } from '@/lib/browser/listen';
import { type ReaderHighlight, sendMessage } from '@/lib/browser/messages';
import { recordChecks } from '@/lib/capture/store/drifts';
import { quotesOfWork } from '@/lib/capture/store/work-quotes';
import { keepPdfPart } from '@/lib/documents/pdf/background/keep';
import { readerUrl } from '@/lib/documents/pdf/browser/pdf-reader';
import { pageKey } from '@/lib/model/page-key';
import type { SourceMetadata } from '@/lib/model/source';
import { now } from '@/lib/model/time';
import { getKeptPdf } from '@/lib/store/kept-pdfs';
import { getCaptures } from '@/lib/store/queries/captures';
import { onLibraryChange } from '../library';
import { offerCard } from './answers';

const OPEN_IN_READER = 'open_in_reader';
const PDF_ADDRESSES = [
  '*://*/*.pdf*',
  '*://*/*.PDF*',
  '*://*/pdf/*',
  '*://*/*/pdf*',
  'file:///*.pdf*',
  'file:///*.PDF*',
];

/** Commits come in bursts, and the toast of a key press goes first. */
const SETTLE_MS = 40;

/** A capture that is sought is shown even if it belongs to another session. */
async function pdfHighlights({
  metadata,
  soughtId = '',
}: {
  metadata: SourceMetadata;
  soughtId?: string;
}): Promise<ReaderHighlight[]> {
  const [quotes, sought] = await Promise.all([quotesOfWork(metadata), getCaptures([soughtId])]);
  return [...quotes.filter(({ id }) => id !== soughtId), ...sought.filter(({ kind }) => kind === 'quote')].map(
    ({ id, weight, anchor, text, url }) => ({
      id,
      weight,
      pageKey: pageKey(url),
      anchor: anchor ?? { exact: text },
    }),
  );
}

export function createReaderMenus(): void {
  const title = 'Open in ARGUS reader';
  browser.contextMenus.create({
    id: `${OPEN_IN_READER} link`,
    title,
    contexts: ['link'],
    targetUrlPatterns: PDF_ADDRESSES,
  });
  browser.contextMenus.create({
    id: `${OPEN_IN_READER} page`,
    title,
    contexts: ['page', 'frame'],
    documentUrlPatterns: PDF_ADDRESSES,
  });
}

/** The reader asks the worker for all that is stored, since its frame may be denied IndexedDB. */
export function answerReaders(): void {
  answerScreens({
    pdfHighlights,
    keepPdfPart: (part, { documentId }) => keepPdfPart(part, documentId),
    isPdfKept: async (fingerprint) => (await getKeptPdf(fingerprint)) !== undefined,
    reportPdfChecks: (checks) => recordChecks(checks, now()),
    pdfHighlightClicked: ({ id, weight }, { tab }) => offerCard(id, weight, tab?.id),
  });

  let timer: ReturnType<typeof setTimeout> | undefined;
  onLibraryChange(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // Nobody answers where no reader is open.
      sendMessage('capturesChanged').catch(() => undefined);
    }, SETTLE_MS);
  });

  browser.contextMenus.onClicked.addListener(({ menuItemId, linkUrl, frameUrl, pageUrl }, tab) => {
    const url = [linkUrl, frameUrl, pageUrl, tab?.url].find((address) => /^(https?|file):/.test(address ?? ''));
    if (url && String(menuItemId).startsWith(OPEN_IN_READER)) void browser.tabs.create({ url: readerUrl({ url }) });
  });
}
