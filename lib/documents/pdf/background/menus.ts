import { browser } from 'wxt/browser';
import { readerUrl } from '@/lib/documents/pdf/browser/pdf-reader';

const OPEN_IN_READER = 'open_in_reader';
const PDF_ADDRESSES = [
  '*://*/*.pdf*',
  '*://*/*.PDF*',
  '*://*/pdf/*',
  '*://*/*/pdf*',
  'file:///*.pdf*',
  'file:///*.PDF*',
];

export function createPdfMenus(): void {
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

export function answerPdfMenus(): void {
  browser.contextMenus.onClicked.addListener(({ menuItemId, linkUrl, frameUrl, pageUrl }, tab) => {
    const url = [linkUrl, frameUrl, pageUrl, tab?.url].find((address) => /^(https?|file):/.test(address ?? ''));
    if (url && String(menuItemId).startsWith(OPEN_IN_READER)) void browser.tabs.create({ url: readerUrl({ url }) });
  });
}
