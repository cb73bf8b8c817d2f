/** The element that holds a document's text. An XML or SVG document has no body. */
export function textRoot(): Element {
  return document.body ?? document.documentElement;
}
