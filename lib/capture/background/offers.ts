// Carries out what a toast or the bar has offered on the page.
import type { Browser } from 'wxt/browser';
import { answerPages } from '@/lib/browser/listen';
import { toTab } from '@/lib/browser/tabs';
import { siteOf } from '@/lib/model/page-key';
import type { PageOffer } from '@/lib/protocol/notice';
import { undo } from '@/lib/store/history';
import { Refusal } from '@/lib/text/refusal';
import { switchBar } from '../browser/bar-choice';
import { LINGER_MS } from './announce';
import { report } from './hold';
import { openNote, tellFramesOfNote } from './note';
import type { Outcome } from './press';
import { enqueue } from './queue';
import { startRegion } from './region';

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
