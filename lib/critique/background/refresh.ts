import { browser } from 'wxt/browser';
import { askFrame } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { alteredCount, type Critique, standingFindings } from '@/lib/model/critique/critique';
import { pageKey } from '@/lib/model/page-key';
import { watchedSites } from '../browser/watch-settings';
import { getCritique } from '../store/critiques';

const BADGE_COLOUR = '#3d4bb8';

/** Nothing is painted or watched on a site that is switched off. */
export async function stateOf(url = ''): Promise<{ critique?: Critique; isWatched: boolean }> {
  if (isAmong(await sitesOff.get(), url)) return { isWatched: false };
  return { critique: await getCritique(pageKey(url)), isWatched: isAmong(await watchedSites.get(), url) };
}

async function refreshTab(tabId: number): Promise<void> {
  const { critique, isWatched } = await stateOf((await browser.tabs.get(tabId)).url);
  const { length } = standingFindings(critique);
  const count = length + alteredCount(critique);
  // Null, unlike an empty text, lets the badge of all tabs show through again.
  const text = (count > 0 ? String(count) : null) as string;
  await browser.action.setBadgeText({ tabId, text });
  if (count > 0) await browser.action.setBadgeBackgroundColor({ tabId, color: BADGE_COLOUR });
  // To every frame, since a reader is not always the top one. Only a page that has use for the script gets it.
  const ask = (): Promise<boolean> => sendMessage('refreshFindings', undefined, tabId);
  await (length > 0 || isWatched ? askFrame({ tabId, frameId: 0 }, ['/findings.js'], ask) : ask());
}

/** A tab that allows no script, or has gone, has nothing to paint. */
export const refreshFindings = (tabId: number): Promise<void> => refreshTab(tabId).catch(() => undefined);

export function keepFindingsFresh(): void {
  const { onDOMContentLoaded, onHistoryStateUpdated, onReferenceFragmentUpdated } = browser.webNavigation;
  for (const event of [onDOMContentLoaded, onHistoryStateUpdated, onReferenceFragmentUpdated]) {
    event.addListener(({ tabId, frameId }) => void (frameId === 0 && refreshFindings(tabId)));
  }
  browser.storage.local.onChanged.addListener(async (changes) => {
    if (!('watchedSites' in changes || 'sitesOff' in changes || 'watchLimit' in changes)) return;
    for (const { id } of await browser.tabs.query({ discarded: false })) if (id !== undefined) void refreshFindings(id);
  });
}
