// The browser selects only from a press that lands on a span, and a text layer is mostly gaps: a drag that starts a hair
// before a line, between two words or on a citation's link selects nothing, and one that ends in the margin jumps. So the
// reader makes a drag's selection itself, between the places in the text that are nearest to the pointer.
import { sharesOf } from '../letter-places';
import { widthOf } from '../text/runs';
import { linesOf, runOf } from './text-layer';

/** In pixels. A shorter drag is a click. */
const SLACK = 4;
/** Within so many pixels of the edge, a drag scrolls. */
const EDGE = 24;

/** In ems. A hand that stops this much nearer to a place inside a word still means the word's edge. */
const PULL = 0.35;
const INSIDE_WORD = /^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\d]{2}$/u;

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

function boxAt(caret: Caret): DOMRect {
  const range = new Range();
  range.setStart(...caret);
  return range.getBoundingClientRect();
}

/** A span is set in another font than the page, so its own letters are trusted only where the page's are unknown. */
function caretIn(span: Element, point: Point): Caret | undefined {
  const carets: { caret: Caret; place: number }[] = [];
  let text = '';
  for (const texts = document.createTreeWalker(span, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    const node = texts.currentNode as Text;
    for (let offset = 0; offset <= node.length; offset++)
      if (!/[\p{M}\udc00-\udfff]/u.test(node.data.charAt(offset)))
        carets.push({ caret: [node, offset], place: text.length + offset });
    text += node.data;
  }
  const [run, first, last] = [runOf(span), carets[0], carets.at(-1)];
  const shares = run?.text === text ? sharesOf(run) : undefined;
  if (!run || !shares || !first || !last) return nearest(carets, ({ caret }) => distanceTo(boxAt(caret), point))?.caret;

  // The page may be turned, so the pointer is measured along the line between the span's two ends.
  const [from, to] = [boxAt(first.caret), boxAt(last.caret)];
  const [across, down] = [to.x - from.x, to.y - from.y];
  const [x, y] = [point.x - from.x - from.width / 2, point.y - from.y - from.height / 2];
  const pointed = (x * across + y * down) / (across ** 2 + down ** 2 || 1);
  let passed = 0;
  const edges = [0, ...shares.map((share) => (passed += share))];
  const pull = (PULL * run.size) / widthOf(run);
  const isInsideWord = (place: number): boolean => place > 0 && INSIDE_WORD.test(text.slice(place - 1, place + 1));
  return nearest(carets, ({ place }) => Math.abs((edges[place] ?? 1) - pointed) + (isInsideWord(place) ? pull : 0))
    ?.caret;
}

function caretAt(container: Element, point: Point): Caret | undefined {
  const away = (element: Element): number => distanceTo(element.getBoundingClientRect(), point);
  const layer = nearest([...container.querySelectorAll('.textLayer:not([hidden])')], away);
  const span = layer && nearest(lineAt(layer, point), away);
  return span && caretIn(span, point);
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
