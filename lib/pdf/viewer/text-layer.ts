import type { TextPoint } from '../quote';
import type { PageLayout } from '../text/page-layout';

const SPAN = 'span[role="presentation"]';

/** The span of each text item, as pdf.js made them and before any was moved. */
const itemsOf = new WeakMap<Element, number>();

function spansIn(layer: Element): Element[] {
  const spans = [...layer.querySelectorAll(SPAN)];
  if (spans[0] && !itemsOf.has(spans[0])) {
    for (const [item, span] of spans.entries()) itemsOf.set(span, item);
  }
  return spans;
}

/** A selection follows the order of the spans. With them in the order of reading, what looks selected is quoted. */
export async function putInReadingOrder(layer: HTMLElement, layout: Promise<PageLayout>): Promise<void> {
  const spans = spansIn(layer);
  const order = (await layout).lines.flatMap((line) => line.runs.map((run) => run.item));
  const isInOrder = (items: number[]): boolean =>
    items.every((item, index) => index === 0 || item > (items[index - 1] ?? 0));
  const wasMoved = !isInOrder(spans.map((span) => itemsOf.get(span) ?? 0));
  const selection = getSelection();
  const isSelected =
    !!selection &&
    !selection.isCollapsed &&
    [selection.anchorNode, selection.focusNode].some((node) => layer.contains(node));
  if (isInOrder(order) || wasMoved || isSelected || !spans[0]?.isConnected) return;

  const laidOut = new Set(order);
  const moved = new DocumentFragment();
  for (const item of order) {
    // White space and line breaks go with the text before them.
    for (let next = item; next < spans.length && (next === item || !laidOut.has(next)); next++) {
      const span = spans[next] as Element;
      const lineBreak = span.nextElementSibling?.matches('br') ? [span.nextElementSibling] : [];
      moved.append(span, ...lineBreak);
    }
  }
  layer.insertBefore(moved, layer.querySelector(':scope > .endOfContent'));
}

function lengthBefore(span: Element, node: Node, offset: number): number {
  if (!span.contains(node)) return 0;
  const before = new Range();
  before.setStart(span, 0);
  before.setEnd(node, offset);
  return before.toString().length;
}

/** Where a range of the viewer starts and ends in the PDF's text. Nothing if it holds none. */
export function pointsOf(range: Range, container: Element): [TextPoint, TextPoint] | undefined {
  const held = [...container.querySelectorAll('.textLayer')]
    .filter((layer) => range.intersectsNode(layer))
    .flatMap((layer) => spansIn(layer).filter((span) => range.intersectsNode(span)))
    .map((span) => ({
      span,
      start: lengthBefore(span, range.startContainer, range.startOffset),
      end: span.contains(range.endContainer)
        ? lengthBefore(span, range.endContainer, range.endOffset)
        : span.textContent.length,
    }))
    .filter(({ span, start, end }) => span.textContent.slice(start, end).trim() !== '');
  const pointIn = (span: Element, offset: number): TextPoint => ({
    page: Number(span.closest<HTMLElement>('.page')?.dataset.pageNumber),
    item: itemsOf.get(span) ?? 0,
    offset,
  });
  const points = held.flatMap(({ span, start, end }) => [pointIn(span, start), pointIn(span, end)]);
  // Select All also takes the pages that are too far away to have a text layer.
  const undrawn = [...container.querySelectorAll<HTMLElement>('.page:not(:has(.endOfContent))')]
    .filter((page) => range.isPointInRange(page, 0) && range.isPointInRange(page, page.childNodes.length))
    .flatMap(({ dataset }) => [0, Infinity].map((item) => ({ page: Number(dataset.pageNumber), item, offset: 0 })));
  const all = [...points, ...undrawn].sort((a, b) => a.page - b.page);
  const [first, last] = [all[0], all.at(-1)];
  return first && last && [first, last];
}
