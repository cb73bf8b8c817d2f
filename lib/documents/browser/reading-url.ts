import { browser } from 'wxt/browser';
import { isPanelUrl, readingTab, type Tab, toTab } from '@/lib/browser/tabs';

/** A side panel goes by its own window. In a window or tab of its own, it goes by the tab that was read last. */
export async function tabBeside(): Promise<Tab | undefined> {
  const [beside] = await browser.tabs.query({ active: true, currentWindow: true });
  return beside && !isPanelUrl(beside.url) ? toTab(beside) : readingTab();
}

/** Calls back with the tab being read, now and whenever that may have changed. */
export function watchReadingTab(listener: (tab: Tab | undefined) => void): () => void {
  const update = (): void => void tabBeside().then(listener);
  const events = [browser.tabs.onActivated, browser.tabs.onUpdated, browser.windows.onFocusChanged];
  for (const event of events) event.addListener(update);
  update();
  return () => {
    for (const event of events) event.removeListener(update);
  };
}

export function watchReadingUrl(listener: (url: string | undefined) => void): () => void {
  return watchReadingTab((tab) => listener(tab?.url));
}
