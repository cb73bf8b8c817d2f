import type { Tab } from '@/lib/browser/tabs';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { newCaptureId } from '@/lib/model/ids';
import { messageOf } from '@/lib/model/refusal';
import { now } from '@/lib/model/time';
import { hold } from '@/lib/store/current-captures';
import { announce } from '../announce';
import type { Outcome, Pointing } from '../press';
import { type Reading, readSelection } from '../read-selection';

export function holdNow(taken: Pick<CurrentCapture, 'quote' | 'picture'>): Promise<boolean> {
  const createdAt = now();
  return hold({ ...taken, id: newCaptureId(createdAt), createdAt });
}

/** Makes a tab's selection a current capture, if it has one. */
export async function holdSelection(where: Omit<Pointing, 'pressedAt'>): Promise<Reading & { isNew: boolean }> {
  const reading = await readSelection({ ...where, pressedAt: Date.now() });
  return { ...reading, isNew: !!reading.quote && (await holdNow({ quote: reading.quote })) };
}

/** Tells the user on the page what came of something, or why it failed. */
export async function report(tab: Tab | undefined, work: Promise<Outcome | undefined>): Promise<void> {
  const outcome = await work.catch((error) => ({ title: 'Nothing captured', detail: messageOf(error), failed: true }));
  if (outcome) await announce(outcome, { tab, isAway: false });
}
