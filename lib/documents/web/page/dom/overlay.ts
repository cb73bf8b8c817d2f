const HTML = 'http://www.w3.org/1999/xhtml';
const SVG = 'http://www.w3.org/2000/svg';

/** Listed in full, since a site may have elements of its own that begin so. */
const OVERLAY_TAGS = [
  'argus-bar',
  'argus-composer',
  'argus-finding',
  'argus-findings',
  'argus-note',
  'argus-region',
  'argus-toast',
] as const;
export type OverlayTag = (typeof OVERLAY_TAGS)[number];

export const isOverlay = ({ nodeName }: Node): boolean => OVERLAY_TAGS.some((tag) => tag === nodeName.toLowerCase());

/** Built node by node, since a page with Trusted Types refuses markup. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElementNS(HTML, tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** An element for a site's page, whose content the site can neither read nor style, under any CSP. */
export function closedHost(tag: OverlayTag, styles: string, content: HTMLElement): HTMLElement {
  const host = element(tag, '');
  const shadow = host.attachShadow({ mode: 'closed' });
  const sheet = new CSSStyleSheet();
  // Only an important rule from inside outranks the site's own. In the flow, the host would take a gap in a grid.
  const unstyled = ':host { all: initial !important; position: fixed !important }';
  sheet.replaceSync(`${unstyled} :host([hidden]) > * { visibility: hidden } ${styles}`);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(content);
  return host;
}

/** A drawing on a 16 by 16 grid. */
export function pictogram(className: string, path: string): SVGElement {
  const drawing = document.createElementNS(SVG, 'svg');
  drawing.setAttribute('viewBox', '0 0 16 16');
  drawing.setAttribute('class', className);
  drawing.setAttribute('aria-hidden', 'true');
  drawing.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  return drawing;
}

/** It obeys only a real click, and leaves the focus and the selection where the reader has them. */
export function unfocusedButton(onClick: () => void, ...children: (Node | string)[]): HTMLElement {
  const button = element('button', '', ...children);
  button.tabIndex = -1;
  button.addEventListener('mousedown', (event) => event.preventDefault());
  button.addEventListener('click', (event) => event.isTrusted && onClick());
  return button;
}

/** Outside the body, so that the page's text and layout stay as they are. A modal dialog makes all outside it inert. */
export function overlayParent(): Element {
  return [...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement;
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

/** Shows a host's popover above all of the page, in the window's own pixels whatever `zoom` the site has set. */
export function showOverlay(host: HTMLElement, popover: HTMLElement): void {
  const parent = overlayParent();
  popover.popover = 'manual';
  popover.style.zoom = String(1 / parent.currentCSSZoom);
  parent.append(host);
  popover.showPopover();
}
