import { browser } from 'wxt/browser';
import type { Frame } from '@/lib/browser/frames';
import { isOwnUrl, type Tab } from '@/lib/browser/tabs';
import { getKeptPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import { Refusal } from '@/lib/text/refusal';
import { builtInViewersIn, readersIn, readerUrl } from './pdf-reader';

async function hasText(tabId: number): Promise<boolean> {
  const func = (): boolean => document.contentType !== 'application/pdf' && !!document.body?.textContent.trim();
  const [top] = await browser.scripting
    .executeScript({ target: { tabId }, func, injectImmediately: true })
    .catch(() => []);
  return top?.result === true;
}

/** The reader's frame where the tab is a PDF, and not a page that embeds one. */
export async function pdfFillingTab(tab: Tab): Promise<Frame | undefined> {
  const [frameId] = await readersIn(tab.id);
  if (frameId !== undefined && (isOwnUrl(tab.url) || !(await hasText(tab.id)))) return { tabId: tab.id, frameId };
  if (!(await builtInViewersIn(tab)).includes(tab.url)) return undefined;
  throw new Refusal('The browser’s own viewer does not share its text. Open this PDF in the ARGUS reader.');
}

/** The reader in a tab of its own shows a PDF from elsewhere, and files its captures under that address. */
export async function pdfShownAt(tabUrl: string): Promise<string | undefined> {
  if (!tabUrl.startsWith(readerUrl())) return undefined;
  const query = new URL(tabUrl).searchParams;
  return (await getKeptPdf(query.get('kept') ?? ''))?.url || query.get('url') || tabUrl;
}
