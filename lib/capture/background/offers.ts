// What a toast or the bar offers to do on the page, and when.
import type { Browser } from 'wxt/browser';
import { answerPages } from '@/lib/browser/listen';
import { storedValue } from '@/lib/browser/stored-value';
import { toTab } from '@/lib/browser/tabs';
import { siteOf } from '@/lib/model/page-key';
import type { PageOffer } from '@/lib/protocol/notice';
import { undo } from '@/lib/store/history';
import { Refusal } from '@/lib/text/refusal';
import { isBarHiddenAt, switchBar } from '../browser/bar-choice';
import { LINGER_MS } from './announce';
import { report } from './hold';
import { openNote, tellFramesOfNote } from './note';
import { KEY_TRIGGERS, type Outcome, type Situation } from './press';
import { enqueue } from './queue';
import { startRegion } from './region';

/** After so many captures by key with no click in the bar, hiding it is offered. A toast is easily missed, so twice. */
const OFFERED_AT = [3, 20];

const keyCapturesInARow = storedValue('local', 'keyCapturesInARow', 0);

export async function withBarOffer(outcome: Outcome, { action, trigger, tab }: Situation): Promise<Outcome> {
  const isByKey = KEY_TRIGGERS.includes(trigger);
  if (!(isByKey || trigger === 'bar') || !action.startsWith('capture_') || outcome.failed) return outcome;
  const before = await keyCapturesInARow.get();
  if (before >= Math.max(...OFFERED_AT)) return outcome;
  const count = isByKey ? before + 1 : 0;
  if (count !== before) void keyCapturesInARow.set(count);
  if (!OFFERED_AT.includes(count) || (await isBarHiddenAt(tab?.url ?? ''))) return outcome;
  return { ...outcome, pageOffers: [...(outcome.pageOffers ?? []), { does: 'hide-bar' }], durationMs: LINGER_MS };
}

async function accept(offer: PageOffer, sender: Browser.runtime.MessageSender): Promise<Outcome | undefined> {
  const tab = toTab(sender.tab);
  switch (offer.does) {
    case 'region':
      return startRegion(tab);
    case 'note':
      void tellFramesOfNote(tab?.id, 'coming');
      await openNote(offer.captureId, { tab, frameId: sender.frameId, isAway: false });
      return undefined;
    case 'undo':
      // With no id, the latest step would be undone, whatever it was.
      if (!offer.groupId || !(await enqueue(() => undo(offer.groupId)))) throw new Refusal('That is undone already.');
      return { title: 'Undone' };
    case 'hide-bar': {
      const site = offer.onlyHere ? siteOf(tab?.url ?? '') : undefined;
      if (offer.onlyHere && !site) throw new Refusal('This page belongs to no site.');
      await switchBar('off', site);
      const detail = 'Keys and the right-click menu still work. Settings brings the bar back.';
      return { title: site ? `The bar is hidden on ${site}` : 'The bar is hidden', detail, durationMs: LINGER_MS };
    }
  }
}

export function answerOffers(): void {
  answerPages({ acceptOffer: (offer, sender) => report(toTab(sender.tab), accept(offer, sender), 'Nothing done') });
}
