// The browser selects only from a press that lands on a span, and a text layer is mostly gaps: a drag that starts a hair
// before a line, between two words or on a citation's link selects nothing, and one that ends in the margin jumps. So the
// reader makes a drag's selection itself, between the places in the text that are nearest to the pointer.
import { linesOf } from './text-layer';

/** In pixels. A shorter drag is a click. */
const SLACK = 4;
/** Within so many pixels of the edge, a drag scrolls. */
const EDGE = 24;

type Point = Record<'x' | 'y', number>;
type Box = Record<'left' | 'top' | 'right' | 'bottom', number>;
type Caret = [Node, number];

function distanceTo({ left, top, right, bottom }: Box, { x, y }: Point): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function nearest<Thing>(things: Thing[], distanceOf: (thing: Thing) => number): Thing | undefined {
  const distances = things.map(distanceOf);
  return things[distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity))];
}

function lineAt(layer: Element, point: Point): Element[] {
  const lines = linesOf(layer).map((spans) => {
    const boxes = spans.map((span) => span.getBoundingClientRect());
    const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
    const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
    return { spans, left, top, right, bottom };
  });
  // Lines overlap where they have tall signs, and then the one whose middle is nearer is meant.
  const offMiddle = ({ top, bottom }: Box): number => Math.abs(point.y - (top + bottom) / 2) / 1000;
  const closest = nearest(lines, (line) => distanceTo(line, point) + offMiddle(line));
  if (!closest || closest.right - closest.left < closest.bottom - closest.top) return closest?.spans ?? [];
  // Beside the short last line of a paragraph, the line above is nearer, and only tells the column.
  const level = lines.filter(
    ({ left, top, right, bottom }) =>
      top <= point.y && bottom >= point.y && left < closest.right && right > closest.left,
  );
  return (nearest(level, (line) => distanceTo(line, point) + offMiddle(line)) ?? closest).spans;
}

function caretAt(container: Element, point: Point): Caret | undefined {
  const away = (element: Element): number => distanceTo(element.getBoundingClientRect(), point);
  const layer = nearest([...container.querySelectorAll('.textLayer:not([hidden])')], away);
  const span = layer && nearest(lineAt(layer, point), away);
  if (!span) return undefined;
  const carets: Caret[] = [];
  for (const texts = document.createTreeWalker(span, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    const text = texts.currentNode as Text;
    for (let offset = 0; offset <= text.length; offset++)
      if (!/[\p{M}\udc00-\udfff]/u.test(text.data.charAt(offset))) carets.push([text, offset]);
  }
  const measured = new Range();
  return nearest(carets, (caret) => {
    measured.setStart(...caret);
    measured.collapse(true);
    return distanceTo(measured.getBoundingClientRect(), point);
  });
}

function followDrag(container: HTMLElement, start: Point, anchor: Caret, isDragging: boolean): void {
  const stop = new AbortController();
  const { signal } = stop;
  let [pointer, hasMoved] = [start, isDragging];
  function select(): void {
    const focus = hasMoved && caretAt(container, pointer);
    if (focus && anchor[0].isConnected) getSelection()?.setBaseAndExtent(...anchor, ...focus);
  }
  function scroll(): void {
    if (signal.aborted) return;
    const { left, top, right, bottom } = container.getBoundingClientRect();
    const past = (at: number, low: number, high: number): number =>
      Math.min(0, at - low - EDGE) + Math.max(0, at - high + EDGE);
    const isAway = Math.hypot(pointer.x - start.x, pointer.y - start.y) > EDGE;
    if (isAway) container.scrollBy(past(pointer.x, left, right) / 3, past(pointer.y, top, bottom) / 3);
    requestAnimationFrame(scroll);
  }
  function onMove({ clientX: x, clientY: y, buttons }: MouseEvent): void {
    // The button may have been let go outside the window.
    if (!(buttons & 1)) {
      stop.abort();
      return;
    }
    pointer = { x, y };
    hasMoved ||= Math.hypot(x - start.x, y - start.y) > SLACK;
    select();
  }
  function onUp(): void {
    stop.abort();
    if (!hasMoved) return;
    // A drag that starts and ends on one link must not follow it.
    const swallow = (click: Event): void => {
      click.preventDefault();
      click.stopPropagation();
    };
    addEventListener('click', swallow, true);
    setTimeout(() => removeEventListener('click', swallow, true));
  }
  addEventListener('mousemove', onMove, { signal });
  addEventListener('mouseup', onUp, { signal });
  container.addEventListener('scroll', select, { signal });
  select();
  scroll();
}

/** A double or triple click, and a form's fields, are left to the browser. */
export function selectByDragging(container: HTMLElement): void {
  container.addEventListener('mousedown', (event) => {
    const { button, detail, shiftKey, clientX: x, clientY: y } = event;
    const isOnText = (event.target as Element).closest(
      '.textLayer, .linkAnnotation, .highlightAnnotation, .underlineAnnotation',
    );
    const pressed = button === 0 && detail === 1 && isOnText ? caretAt(container, { x, y }) : undefined;
    const selection = getSelection();
    if (!pressed || !selection) return;
    event.preventDefault();
    container.focus({ preventScroll: true });
    const { anchorNode, anchorOffset } = selection;
    const extended: Caret | undefined =
      shiftKey && anchorNode && container.contains(anchorNode) ? [anchorNode, anchorOffset] : undefined;
    if (!extended) selection.collapse(...pressed);
    followDrag(container, { x, y }, extended ?? pressed, !!extended);
  });
}
