import { askRelation } from './connect-captures';
import type { LinkSurface } from './drag-link';

function scrollerOf(element: HTMLElement): HTMLElement {
  const parent = element.parentElement;
  if (!parent) return element;
  return /auto|scroll/.test(getComputedStyle(parent).overflowY) ? parent : scrollerOf(parent);
}

/** The list of cards around a link handle. Only a card of the same session is a target. */
export function cardSurface(handle: HTMLElement, fromId: string, sessionId: string): LinkSurface {
  const scroller = scrollerOf(handle);
  const { x, y, width, height } = handle.getBoundingClientRect();
  const scrolledAtPress = scroller.scrollTop;
  let lit: Element | null = null;
  return {
    origin: () => ({ x: x + width / 2, y: y + height / 2 - (scroller.scrollTop - scrolledAtPress) }),
    bounds: () => scroller.getBoundingClientRect(),
    moveBy: (distance) => scroller.scrollBy(0, distance.y),
    targetAt(point) {
      // The virtual list turns pointer events off while it scrolls, so `elementFromPoint` would find no card.
      const holdsPoint = (element: Element): boolean => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
      };
      const cards = holdsPoint(scroller) ? scroller.querySelectorAll<HTMLElement>('[data-capture-id]') : [];
      const card = [...cards].find(holdsPoint)?.dataset;
      return card?.sessionId === sessionId && card.captureId !== fromId ? card.captureId : undefined;
    },
    light(id) {
      const card = id ? scroller.querySelector(`[data-capture-id="${CSS.escape(id)}"]`) : null;
      if (card === lit) return;
      lit?.removeAttribute('data-link-target');
      card?.setAttribute('data-link-target', '');
      lit = card;
    },
    onDrop: (toId, point) => askRelation({ fromId, toId }, point),
  };
}
