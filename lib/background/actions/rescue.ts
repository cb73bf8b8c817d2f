import { browser } from 'wxt/browser';
import { holdNow } from '../current/hold';
import type { Outcome, Press } from '../press';

/**
 * A page can be left or closed between a press and the reading of its quote. What came with the press is only raw
 * text, with any footnote markers in it, so it waits in the panel for the user to look at.
 */
export async function rescue({ tab, frameId = 0, glimpse, documentId }: Press): Promise<Outcome | undefined> {
  if (!tab || !glimpse) return undefined;
  const frame = await browser.webNavigation.getFrame({ tabId: tab.id, frameId }).catch(() => null);
  if (frame && frame.documentId === documentId) return undefined;
  const { text, url, title } = glimpse;
  await holdNow({ quote: { text, sighting: { kind: 'web', url, title } } });
  return {
    title: 'Not saved yet',
    detail: 'The page was gone before ARGUS had read it. Your selection waits in the panel.',
    failed: true,
    offer: { label: 'Show it', intent: { show: 'current' } },
  };
}
