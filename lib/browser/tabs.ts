import { type Browser, browser } from 'wxt/browser';

export interface Tab {
  id: number;
  windowId: number;
  url: string;
  title: string;
}

export function toTab(tab: Browser.tabs.Tab | undefined): Tab | undefined {
  return tab?.id === undefined
    ? undefined
    : { id: tab.id, windowId: tab.windowId, url: tab.url ?? '', title: tab.title ?? '' };
}

export function isOwnUrl(url: string | undefined): boolean {
  return url?.startsWith(browser.runtime.getURL('')) ?? false;
}

export function isPanelUrl(url: string | undefined): boolean {
  return url?.startsWith(browser.runtime.getURL('/sidepanel.html')) ?? false;
}

export function isComposerUrl(url: string | undefined): boolean {
  return url?.startsWith(browser.runtime.getURL('/composer.html')) ?? false;
}

/** The panel and the composer are never what the user is reading, also in a window of their own. */
export function isBesideReading(url: string | undefined): boolean {
  return isPanelUrl(url) || isComposerUrl(url);
}

/** The tab that the user is reading, or read last. */
export async function readingTab(): Promise<Tab | undefined> {
  const [focused] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
  if (focused && !isBesideReading(focused.url)) return toTab(focused);
  const others = (await browser.tabs.query({})).filter(({ url }) => !isBesideReading(url));
  const shown = others.filter(({ active }) => active);
  return toTab((shown.length > 0 ? shown : others).sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0]);
}

/** The site or reader that was in front last, for a screen that is itself in front. */
export async function lastReadTab(): Promise<Tab | undefined> {
  const tabs = (await browser.tabs.query({})).filter(({ url }) => isReadingMatter(url));
  return toTab(tabs.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0]);
}

export function isReadingMatter(url: string | undefined): boolean {
  const readers = ['/reader.html', '/copy.html'] as const;
  return !isOwnUrl(url) || readers.some((reader) => url?.startsWith(browser.runtime.getURL(reader)));
}

export async function browserHasFocus(): Promise<boolean> {
  return (await browser.windows.getAll()).some(({ focused }) => focused);
}

/** Goes to the tab that shows one of the extension's pages, or opens one. */
export async function showOwnPage(url: string): Promise<void> {
  const [page] = url.split('#');
  const tabs = [await browser.tabs.getCurrent(), ...(await browser.tabs.query({}))];
  const tab = toTab(tabs.find((open) => open?.url?.split('#')[0] === page));
  if (!tab) {
    await browser.tabs.create({ url });
    return;
  }
  await browser.tabs.update(tab.id, { active: true, ...(tab.url !== url && url !== page && { url }) });
  await browser.windows.update(tab.windowId, { focused: true });
}
