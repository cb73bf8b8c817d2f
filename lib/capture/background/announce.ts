import { browser } from 'wxt/browser';
import { askFrame, withinTime } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { effectiveConfig } from '@/lib/browser/settings';
import type { Toast } from '@/lib/protocol/notice';
import type { Outcome, Situation } from './press';

/** A failure, or an offer, needs time to be read and acted on. */
export const LINGER_MS = 5000;

/** A page that shows an alert, or is busy, shows no toast until that ends. */
const TOAST_PATIENCE_MS = 1500;

let badgeTimer: ReturnType<typeof setTimeout> | undefined;

async function toast(tabId: number, shown: Toast): Promise<void> {
  const top = { tabId, frameId: 0 };
  await askFrame(top, ['/toast.js'], () => sendMessage('showToast', shown, top));
}

/** For a press that has no toast of its own. The last one would seem to be about it, and its Undo too. */
export async function withdrawToast(tabId: number | undefined): Promise<void> {
  // Nobody answers where no toast has been.
  if (tabId !== undefined) await sendMessage('dismissToast', undefined, { tabId, frameId: 0 }).catch(() => undefined);
}

/** The badge is there for a system that shows no notifications. */
async function notify({ title, detail, privateDetail, failed }: Outcome, durationMs: number): Promise<void> {
  void browser.action.setBadgeBackgroundColor({ color: failed ? '#c4362e' : '#1f7a4d' });
  void browser.action.setBadgeText({ text: failed ? '!' : '✓' });
  clearTimeout(badgeTimer);
  badgeTimer = setTimeout(() => void browser.action.setBadgeText({ text: '' }), durationMs);

  const message = [privateDetail, detail].filter(Boolean).join('\n');
  await browser.notifications.create('outcome', {
    type: 'basic',
    iconUrl: '/icon/128.png',
    title,
    message,
    ...(import.meta.env.FIREFOX ? {} : { silent: true }),
  });
}

/** Tells the user how a press ended: on the page where they can see one, and through the system otherwise. */
export async function announce(outcome: Outcome, { tab, isAway }: Pick<Situation, 'tab' | 'isAway'>): Promise<void> {
  const { privateDetail, ...notice } = outcome;
  const usual = (await effectiveConfig.get()).toast_duration_ms;
  // A hand on a mouse needs longer to reach Undo or Hide than one on the pad does to press on.
  const isOffer = notice.offer || notice.pageOffers?.some(({ does }) => does !== 'note');
  const durationMs = notice.durationMs ?? (notice.failed || isOffer ? Math.max(usual, LINGER_MS) : usual);
  const isShown = tab
    ? withinTime(toast(tab.id, { ...notice, durationMs }), TOAST_PATIENCE_MS).then(
        () => true,
        () => false,
      )
    : false;
  if (isAway || !(await isShown)) await notify(outcome, durationMs);
}
