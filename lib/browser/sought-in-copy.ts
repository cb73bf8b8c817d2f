import { browser } from 'wxt/browser';
import type { Anchor } from '@/lib/model/anchor';
import type { Locator } from '@/lib/model/locator';
import { type StoredValue, storedValue } from './stored-value';

/** Some words of a copy's whole text, which writes them as a quote would. */
export interface WordsInCopy {
  anchor: Pick<Anchor, 'exact' | 'prefix' | 'suffix'>;
  locator: Locator;
}

export interface SoughtInCopy {
  words?: WordsInCopy;
  captureId?: string;
  /** Why the copy is shown in place of its page. */
  pageIs?: 'gone' | 'unreachable';
}

/** What the reader in a tab is to show, until it takes it. An address would leave the words in the browser's history. */
export function soughtInCopy(tabId: number): StoredValue<SoughtInCopy | null> {
  return storedValue<SoughtInCopy | null>('session', `soughtInCopy ${tabId}`, null);
}

/** For the reader: calls back once with each thing that its tab is asked to show. */
export function takeSought(show: (sought: SoughtInCopy) => void, signal: AbortSignal): void {
  void browser.tabs.getCurrent().then((tab) => {
    if (tab?.id === undefined || signal.aborted) return;
    const waiting = soughtInCopy(tab.id);
    const stop = waiting.watch((sought) => sought && void waiting.set(null).then(() => show(sought)));
    signal.addEventListener('abort', stop);
  });
}

/** Goes to the tab that shows a reader's address, or opens one. Answers with its id. */
export async function showInReader(url: string, sought?: SoughtInCopy): Promise<number> {
  const open = (await browser.tabs.query({})).find((tab) => (tab.pendingUrl ?? tab.url)?.split('#')[0] === url);
  const { id = -1, windowId } = open ?? (await browser.tabs.create({ url }));
  if (open) await browser.tabs.update(id, { active: true });
  await browser.windows.update(windowId, { focused: true });
  if (sought) await soughtInCopy(id).set(sought);
  return id;
}
