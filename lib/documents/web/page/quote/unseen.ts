import { LEAST_OPACITY, liesOverPicture } from './ink';
import { hasRoom, type Viewport } from './view';

/** Their children are fallbacks, annotations or the values of controls, and never part of the running text. */
const NOT_PROSE = new Set(
  'script style noscript template rt rp select textarea input iframe object canvas video audio title desc metadata defs'.split(
    ' ',
  ),
);

/** In pixels. Layout does not move a box this far by its margin or indent. */
const FAR = 500;

/** Whether an element was moved out of its parent, and off the page. A row of a scrolled list is only off the page. */
function isMovedAway(element: Element, style: CSSStyleDeclaration): boolean {
  const isFar = (length: string): boolean => Math.abs(Number.parseFloat(length)) > FAR;
  if (isFar(style.textIndent) && !/^(inline|contents)$/.test(style.display)) return true;
  const isMoved =
    !/static|sticky/.test(style.position) ||
    style.transform !== 'none' ||
    style.translate !== 'none' ||
    [style.marginLeft, style.marginTop].some(isFar);
  if (!isMoved) return false;
  // A box that is positioned only for the sake of its children stands where the layout put it.
  const offsets = [style.left, style.top, style.marginLeft, style.marginTop];
  const isShifted =
    style.transform !== 'none' ||
    style.translate !== 'none' ||
    offsets.some((offset) => Math.abs(Number.parseFloat(offset)) > FAR / 5);
  if (style.position === 'relative' && !isShifted) return false;
  const box = element.getBoundingClientRect();
  if (box.width === 0 && box.height === 0) return false;
  const isBelow = style.position === 'fixed' ? box.top >= innerHeight : box.top > innerHeight + 4 * FAR;
  if (!(box.right <= 0 || box.left >= innerWidth || box.bottom + scrollY <= 0 || isBelow)) return false;
  // No scrolling brings back a box that is fixed to the window.
  if (style.position === 'fixed' && isBelow && !(element as HTMLElement).offsetParent) return true;

  const parent = element.parentElement;
  const around = parent?.getBoundingClientRect();
  if (!parent || !around || (around.width === 0 && around.height === 0)) return box.right + scrollX <= 0;
  // A box in the flow may overflow a parent of fixed height.
  const scrolls =
    /auto|scroll/.test(getComputedStyle(parent).overflow) ||
    (!/absolute|fixed/.test(style.position) && style.display === 'block' && box.left < innerWidth);
  const [left, top] = [around.left - parent.scrollLeft, around.top - parent.scrollTop];
  const [width, height] = scrolls ? [parent.scrollWidth, parent.scrollHeight] : [around.width, around.height];
  // Pages whose boxes are all placed by hand have parents with no height.
  const isOver = box.right > left && box.left < left + width && box.bottom > top;
  return !(isOver && (height === 0 || box.top < top + height + FAR));
}

/** Line numbers, prompts and Copy buttons, which sites keep out of a selection. Other such words were still read. */
function isUnselectableControl(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    style.userSelect === 'none' &&
    (element.closest('pre, button') !== null ||
      (style.display === 'table-cell' && /line|num|gutter/i.test(element.className)))
  );
}

/** Whether the reader saw none of an element, be it hidden outright or kept for screen readers alone. */
export function isUnseen(element: Element, style: CSSStyleDeclaration, view: Viewport): boolean {
  return (
    NOT_PROSE.has(element.localName) ||
    style.display === 'none' ||
    style.contentVisibility === 'hidden' ||
    (element.parentElement?.matches('details:not([open])') === true && element.localName !== 'summary') ||
    (!hasRoom(view.clip) && !hasRoom(view.placedClip)) ||
    (view.opacity < LEAST_OPACITY && !liesOverPicture(element, element.getBoundingClientRect())) ||
    isMovedAway(element, style) ||
    isUnselectableControl(element, style)
  );
}
