import { browser } from 'wxt/browser';
import type { Tab } from '@/lib/browser/tabs';
import { getCopy } from '@/lib/documents/files/store/source-copies';
import { Refusal } from '@/lib/text/refusal';

/** The reader on a page's kept copy. */
export const copyReaderUrl = (hash: string): string => browser.runtime.getURL(`/copy.html?kept=${hash}`);

export const showsCopy = (tabUrl = ''): boolean => tabUrl.startsWith(copyReaderUrl(''));

export async function copyReadersIn(tabId: number): Promise<number[]> {
  return showsCopy((await browser.tabs.get(tabId)).url) ? [0] : [];
}

/** The address of the page whose copy a tab shows. */
export async function pageShownAt(tabUrl: string): Promise<string | undefined> {
  return showsCopy(tabUrl) ? (await getCopy(new URL(tabUrl).searchParams.get('kept') ?? ''))?.url : undefined;
}

/** A copy may be of someone's mail, so its whole text is given to no model by way of its tab. */
export async function refuseWholeCopy({ url }: Tab): Promise<undefined> {
  if (showsCopy(url)) throw new Refusal('A kept copy is not read as a whole here. Open its live page instead.');
}
