import { browser } from 'wxt/browser';
import type { Pointing } from '@/lib/browser/pointing';
import type { Tab } from '@/lib/browser/tabs';
import { readSelection, type SelectionReading } from '@/lib/documents/background/read-selection';
import { shownUrl } from '@/lib/documents/browser/kinds';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { newCaptureId } from '@/lib/model/ids';
import { locatorAt } from '@/lib/model/locator-fields';
import { now } from '@/lib/model/time';
import { messageOf } from '@/lib/text/refusal';
import { hold } from '../store/current-captures';
import { announce } from './announce';
import type { Outcome, Press } from './press';

export function holdNow(taken: Pick<CurrentCapture, 'quote' | 'picture'>): Promise<boolean> {
  const createdAt = now();
  return hold({ ...taken, id: newCaptureId(createdAt), createdAt });
}

/** Makes a tab's selection a current capture, if it has one. */
export async function holdSelection(
  where: Omit<Pointing, 'pressedAt'>,
): Promise<SelectionReading & { isNew: boolean }> {
  const reading = await readSelection({ ...where, pressedAt: Date.now() });
  return { ...reading, isNew: !!reading.quote && (await holdNow({ quote: reading.quote })) };
}

/** Tells the user on the page what came of something, or why it failed. */
export async function report(
  tab: Tab | undefined,
  work: Promise<Outcome | undefined>,
  title = 'Nothing captured',
): Promise<void> {
  const outcome = await work.catch((error) => ({ title, detail: messageOf(error), failed: true }));
  if (outcome) await announce(outcome, { tab, isAway: false });
}

/**
 * A page can be left or closed between a press and the reading of its quote. What came with the press is only raw
 * text, with any footnote markers in it, so it waits in the panel for the user to look at.
 */
export async function rescue({ tab, frameId = 0, plainSelection, documentId }: Press): Promise<Outcome | undefined> {
  if (!tab || !plainSelection) return undefined;
  const frame = await browser.webNavigation.getFrame({ tabId: tab.id, frameId }).catch(() => null);
  if (frame && frame.documentId === documentId) return undefined;
  // The browser lists the extension's own pages apart from those of sites.
  const own = await browser.runtime.getContexts({ tabIds: [tab.id] });
  if (documentId && own.some((context) => context.documentId === documentId)) return undefined;
  const { text, title } = plainSelection;
  const url = await shownUrl(plainSelection.url);
  await holdNow({ quote: { text, locator: locatorAt(url), metadata: { kind: 'web', url, title } } });
  return {
    title: 'Not saved yet',
    detail: 'The page was gone before ARGUS had read it. Your selection waits in the panel.',
    failed: true,
    offer: { label: 'Show it', intent: { show: 'current' } },
  };
}
