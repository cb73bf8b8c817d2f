import { browser } from 'wxt/browser';
import { getKeptPdf } from '@/lib/store/kept-pdfs';
import { readerUrl } from './pdf-reader';
import { isPanelUrl, readingTab } from './tabs';

/** The reader in a tab of its own shows a PDF from elsewhere, and files its captures under that address. */
export async function shownUrl(tabUrl: string): Promise<string> {
  if (!tabUrl.startsWith(readerUrl())) return tabUrl;
  const query = new URL(tabUrl).searchParams;
  return (await getKeptPdf(query.get('kept') ?? ''))?.url || query.get('url') || tabUrl;
}

/** A side panel goes by its own window. In a window or tab of its own, it goes by the tab that was read last. */
async function readingUrl(): Promise<string | undefined> {
  const [beside] = await browser.tabs.query({ active: true, currentWindow: true });
  return beside && !isPanelUrl(beside.url) ? beside.url : (await readingTab())?.url;
}

/** Calls back with the address of the page being read, now and whenever that may have changed. */
export function watchReadingUrl(listener: (url: string | undefined) => void): () => void {
  const update = (): void => void readingUrl().then(listener);
  const events = [browser.tabs.onActivated, browser.tabs.onUpdated, browser.windows.onFocusChanged];
  for (const event of events) event.addListener(update);
  update();
  return () => {
    for (const event of events) event.removeListener(update);
  };
}
