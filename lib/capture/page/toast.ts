import { closedHost, element, pictogram, showOverlay, unfocusedButton } from '@/lib/documents/web/page/dom/overlay';
import { WEIGHT_SHAPES } from '@/lib/model/weight';
import type { PageOffer, PanelIntent, Toast } from '@/lib/protocol/notice';
import styles from './toast.css?inline';

const LABELS: Record<PageOffer['does'], string> = {
  region: 'Capture region',
  note: 'Note',
  undo: 'Undo',
  'hide-bar': 'Hide the bar',
};

/** In letters. Longer labels stand one above the other. */
const ROOM_IN_A_ROW = 12;
const HOVER_CHECK_MS = 500;

let dismissCurrent: (() => void) | undefined;

export const dismissToast = (): void => dismissCurrent?.();

/** Shows one toast at a time, above everything on the page, without taking the focus or a click. */
export function showToast(
  toast: Toast,
  onIntent: (intent: PanelIntent) => void,
  onOffer: (offer: PageOffer) => void,
): void {
  const { title, detail, weight, offer, pageOffers = [], frameUrl } = toast;
  const words = element('div', '', element('div', 'title', title), element('div', 'detail', detail ?? ''));
  const row = element('div', 'row', ...(weight ? [pictogram(weight, WEIGHT_SHAPES[weight])] : []), words);
  const box = element('div', `surface toast ${toast.failed ? 'failed' : ''}`, row);
  box.role = toast.failed ? 'alert' : 'status';
  if (frameUrl)
    box.append(Object.assign(element('iframe', ''), { src: frameUrl, title: 'Last capture', tabIndex: -1 }));

  const host = closedHost('argus-toast', styles, box);

  dismissToast();
  const dismiss = (): void => host.remove();
  dismissCurrent = dismiss;
  const button = (label: string, accept: () => void): HTMLElement =>
    unfocusedButton(() => {
      accept();
      dismiss();
    }, label);
  const offers = element('div', 'offers');
  if (offer) offers.append(button(offer.label, () => onIntent(offer.intent)));
  for (const each of pageOffers) offers.append(button(LABELS[each.does], () => onOffer(each)));
  offers.classList.toggle('stacked', offers.textContent.length > ROOM_IN_A_ROW);
  if (offers.hasChildNodes()) row.append(offers);
  showOverlay(host, box);
  // On a page with no doctype, a bare `:hover` matches only links.
  const expire = (): void => void (offers.matches('div:hover') ? setTimeout(expire, HOVER_CHECK_MS) : dismiss());
  setTimeout(expire, toast.durationMs);
  if (!box.checkVisibility()) throw new Error('This document shows no HTML, as a drawing does not.');
}
