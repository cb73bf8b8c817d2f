import { browser } from 'wxt/browser';
import { storedValue } from '@/lib/browser/stored-value';

const PDF = 'application/pdf';

export const keepsPdfs = storedValue('local', 'keepsPdfs', true);

/** How long a site may send nothing of a PDF of which there is a copy. */
export const PATIENCE_WITH_COPY_MS = 6000;

export interface SoughtInPdf {
  tabId: number;
  captureId: string;
  /** The copy to open if the PDF does not come. */
  kept?: string;
}

/** The capture that "Open source" is on its way to, until the reader in that tab takes it. */
export const soughtInPdf = storedValue<SoughtInPdf | null>('session', 'soughtInPdf', null);

/** The reader in a tab of its own: on an address, on a kept copy, or asking for a file. */
export function readerUrl(what?: { url: string } | { kept: string }): string {
  return browser.runtime.getURL(what ? `/reader.html?${new URLSearchParams(what)}` : '/reader.html');
}

/** Whether the browser gives its PDFs to the reader. Nothing where it cannot, as before Chromium 151. */
export async function isReaderOn(): Promise<boolean | undefined> {
  return (await browser.mimeHandler?.getMimeHandlerOptions(PDF))?.enabled;
}

export function switchReader(enabled: boolean): Promise<void> {
  return browser.mimeHandler.setMimeHandlerOptions(PDF, { enabled });
}

/** The frames of a tab that show the reader. */
export async function readersIn(tabId: number): Promise<number[]> {
  const contexts = await browser.runtime.getContexts({ tabIds: [tabId] });
  return contexts.filter(({ documentUrl }) => documentUrl?.startsWith(readerUrl())).map(({ frameId }) => frameId);
}

/** The addresses that a tab shows in the browser's own PDF viewer. Where no script may ask, its own has to tell. */
export function builtInViewersIn({ id, url }: { id: number; url: string }): Promise<string[]> {
  const func = (type: string): string | false => document.contentType === type && location.href;
  return browser.scripting
    .executeScript({ target: { tabId: id, allFrames: true }, injectImmediately: true, args: [PDF], func })
    .then((frames) => frames.flatMap(({ result }) => result || []))
    .catch(() => (/^file:[^?#]*\.pdf([?#]|$)/i.test(url) ? [url] : []));
}
