/** A capture's card, if this page has drawn it. */
export function cardOf(id: string): HTMLElement | null {
  return document.querySelector(`.card[data-capture-id="${CSS.escape(id)}"]`);
}
