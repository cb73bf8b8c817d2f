const HTML = 'http://www.w3.org/1999/xhtml';

/** Built node by node, since a page with Trusted Types refuses markup. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElementNS(HTML, tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** An element for a site's page, whose content the site can neither read nor style, under any CSP. */
export function closedHost(tag: `argus-${string}`, styles: string, content: HTMLElement): HTMLElement {
  const host = element(tag, '');
  const shadow = host.attachShadow({ mode: 'closed' });
  const sheet = new CSSStyleSheet();
  // Only an important rule from inside outranks the site's own.
  sheet.replaceSync(`:host { all: initial !important } :host([hidden]) > * { visibility: hidden } ${styles}`);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(content);
  return host;
}
