interface ContentScriptGlobals {
  chrome?: { dom?: { openOrClosedShadowRoot(element: Element): ShadowRoot | null } };
}

/** Closed roots too, which Firefox and Chromium each show to a content script in their own way. ARGUS's words are not the page's. */
export function shadowRootOf(element: Element): ShadowRoot | null {
  if (!(element instanceof HTMLElement) || /^argus-(bar|toast)$/.test(element.localName)) return null;
  return (
    element.shadowRoot ??
    (element as { openOrClosedShadowRoot?: ShadowRoot | null }).openOrClosedShadowRoot ??
    (globalThis as ContentScriptGlobals).chrome?.dom?.openOrClosedShadowRoot(element) ??
    null
  );
}

let confinedTo: Element | undefined;

/** For a reader of ARGUS's, whose own controls are no part of the document that it shows. */
export function confineTextTo(element: Element): void {
  confinedTo = element;
}

/** The element that holds a document's text. An XML or SVG document has no body. */
export function textRoot(): Element {
  return confinedTo ?? document.body ?? document.documentElement;
}
