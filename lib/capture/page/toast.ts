import { closedHost, element } from '@/lib/documents/web/page/dom/overlay';
import { WEIGHT_SHAPES, type Weight } from '@/lib/model/weight';
import type { PanelIntent, Toast } from '@/lib/protocol/notice';
import styles from './toast.css?inline';

const SVG = 'http://www.w3.org/2000/svg';

let dismissCurrent: (() => void) | undefined;

function weightMark(weight: Weight): SVGElement {
  const mark = document.createElementNS(SVG, 'svg');
  mark.setAttribute('viewBox', '0 0 16 16');
  mark.setAttribute('class', weight);
  mark.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', WEIGHT_SHAPES[weight]);
  return mark;
}

function offerButton(label: string, accept: () => void, dismiss: () => void): HTMLElement {
  const button = element('button', '', label);
  button.tabIndex = -1;
  // Keeps the focus and the selection where the reader has them.
  button.addEventListener('mousedown', (event) => event.preventDefault());
  button.addEventListener('click', (event) => {
    if (!event.isTrusted) return;
    accept();
    dismiss();
  });
  return button;
}

/** Shows one toast at a time, above everything on the page, without taking the focus or a click. */
export function showToast(toast: Toast, onOffer: (intent: PanelIntent) => void, onRegion: () => void): void {
  const { title, detail, weight, offer, frameUrl } = toast;
  const words = element('div', '', element('div', 'title', title), element('div', 'detail', detail ?? ''));
  const row = element('div', 'row', ...(weight ? [weightMark(weight)] : []), words);
  const box = element('div', toast.failed ? 'toast failed' : 'toast', row);
  box.popover = 'manual';
  box.role = toast.failed ? 'alert' : 'status';
  if (frameUrl)
    box.append(Object.assign(element('iframe', ''), { src: frameUrl, title: 'Last capture', tabIndex: -1 }));

  const host = closedHost('argus-toast', styles, box);

  dismissCurrent?.();
  const dismiss = (): void => host.remove();
  dismissCurrent = dismiss;
  const offers = element('div', 'offers');
  if (offer) offers.append(offerButton(offer.label, () => onOffer(offer.intent), dismiss));
  if (toast.offersRegion) offers.append(offerButton('Capture region', onRegion, dismiss));
  if (offers.hasChildNodes()) row.append(offers);
  // Outside the body, so that the page's own text and layout stay as they are.
  document.documentElement.append(host);
  box.showPopover();
  setTimeout(dismiss, toast.durationMs);
  if (!box.checkVisibility()) throw new Error('This document shows no HTML, as a drawing does not.');
}
