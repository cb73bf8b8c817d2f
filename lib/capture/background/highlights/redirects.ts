import { browser } from 'wxt/browser';
import { storedValue } from '@/lib/browser/stored-value';
import { pageKey } from '@/lib/model/page-key';

/** Redirects come a few in a row at most. */
const MOST_HOPS = 5;

/** The address that each tab has set out for, and those that led to the page which it shows. */
const setOutFor = new Map<number, string>();
const trails = new Map<number, string[]>();

/** A page reports on its quotes seconds later, and the worker may have stopped by then. */
const keptTrail = (tabId: number) => storedValue<string[]>('session', `redirectedFrom ${tabId}`, []);

/** The addresses that sent a tab on to the page which it shows. */
export async function redirectedFrom(tabId: number): Promise<string[]> {
  return trails.get(tabId)?.slice(0, -1) ?? keptTrail(tabId).get();
}

/** Call it before any other listener of navigations is added. */
export function followRedirects(): void {
  const { onBeforeNavigate, onCommitted, onHistoryStateUpdated } = browser.webNavigation;
  onBeforeNavigate.addListener(({ tabId, frameId, url }) => void (frameId === 0 && setOutFor.set(tabId, url)));
  function arrive(tabId: number, earlier: string[], url: string): void {
    const from = [...new Set(earlier)].filter((address) => address !== url).slice(-MOST_HOPS);
    const wasRedirected = trails.get(tabId)?.length !== 1;
    trails.set(tabId, [...from, url]);
    if (from.length > 0) void keptTrail(tabId).set(from);
    else if (wasRedirected) void browser.storage.session.remove(`redirectedFrom ${tabId}`);
  }
  onCommitted.addListener(({ tabId, frameId, url, transitionQualifiers }) => {
    if (frameId !== 0) return;
    const byPage = transitionQualifiers.includes('client_redirect') ? (trails.get(tabId) ?? []) : [];
    const byServer = transitionQualifiers.includes('server_redirect') ? (setOutFor.get(tabId) ?? []) : [];
    arrive(tabId, byPage.concat(byServer), url);
  });
  // Quotes that an application shows at its next address have not moved there.
  onHistoryStateUpdated.addListener(({ tabId, frameId, url }) => {
    const shown = trails.get(tabId)?.at(-1) ?? '';
    if (frameId === 0 && pageKey(shown) !== pageKey(url)) arrive(tabId, [], url);
  });
  browser.tabs.onRemoved.addListener((tabId) => {
    setOutFor.delete(tabId);
    trails.delete(tabId);
    void browser.storage.session.remove(`redirectedFrom ${tabId}`);
  });
}
