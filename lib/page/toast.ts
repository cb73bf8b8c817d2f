import { WEIGHT_SHAPES, type Weight } from '@/lib/model/weight';
import type { PanelIntent, Toast } from '@/lib/protocol/notice';
import styles from './toast.css?inline';

const SVG = 'http://www.w3.org/2000/svg';
const HTML = 'http://www.w3.org/1999/xhtml';

let dismissCurrent: (() => void) | undefined;

/** Built node by node, since a page with Trusted Types refuses markup. */
function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElementNS(HTML, tag);
  made.className = className;
  made.append(...children);
  return made;
}

function weightMark(weight: Weight): SVGElement {
  const mark = document.createElementNS(SVG, 'svg');
  mark.setAttribute('viewBox', '0 0 16 16');
  mark.setAttribute('class', weight);
  mark.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', WEIGHT_SHAPES[weight]);
  return mark;
}

function offerButton(label: string, accept: () => void): HTMLElement {
  const button = element('button', '', label);
  button.tabIndex = -1;
  // Keeps the focus and the selection where the reader has them.
  button.addEventListener('mousedown', (event) => event.preventDefault());
  button.addEventListener('click', (event) => event.isTrusted && accept());
  return button;
}

/** Shows one toast at a time, above everything on the page, without taking the focus or a click. */
export function showToast(toast: Toast, onOffer: (intent: PanelIntent) => void): void {
  const { title, detail, weight, offer, frameUrl } = toast;
  const words = element('div', '', element('div', 'title', title), element('div', 'detail', detail ?? ''));
  const row = element('div', 'row', ...(weight ? [weightMark(weight)] : []), words);
  const box = element('div', toast.failed ? 'toast failed' : 'toast', row);
  box.popover = 'manual';
  box.role = toast.failed ? 'alert' : 'status';
  if (frameUrl)
    box.append(Object.assign(element('iframe', ''), { src: frameUrl, title: 'Last capture', tabIndex: -1 }));

  const host = element('argus-toast', '');
  const shadow = host.attachShadow({ mode: 'closed' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(box);

  dismissCurrent?.();
  const dismiss = (): void => host.remove();
  dismissCurrent = dismiss;
  if (offer) {
    row.append(
      offerButton(offer.label, () => {
        onOffer(offer.intent);
        dismiss();
      }),
    );
  }
  // Outside the body, so that the page's own text and layout stay as they are.
  document.documentElement.append(host);
  box.showPopover();
  setTimeout(dismiss, toast.durationMs);
}
