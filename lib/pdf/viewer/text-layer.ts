// The viewer makes its text layer of the text that ARGUS has read, and of no reading of its own. So the spans stand in
// the order of reading, hold the signs that are drawn, and are tied to their items by pdf.js's own list of them.
import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { PDFPageView } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import type { TextContent, TextItem } from 'pdfjs-dist/types/src/display/api';
import type { PdfText } from '../pdf-text';
import type { HeldText } from '../quote';
import { chain } from '../text/chain';
import { partedBySpace } from '../text/line-pieces';
import { printedItems } from '../text/runs';
import { withMarks } from '../text/tags';

/** For each span that the layer will have, the item that it shows. A space between two has none. */
const itemsByPage = new WeakMap<object, (number | undefined)[]>();
const itemOfSpan = new WeakMap<Node, number>();

async function layerContent(
  text: PdfText,
  page: number,
): Promise<{ content: TextContent; items: (number | undefined)[] }> {
  const { content, layout } = await text.read(page);
  const printed = printedItems(content);
  const marks = new Map(withMarks(content));
  const spans = layout.lines.flatMap((line) =>
    line.runs.flatMap((run, index) => {
      const [source, next] = [printed[run.item] as TextItem, line.runs[index + 1]];
      const span = { item: run.item, id: marks.get(source)?.id, shown: { ...source, str: run.text, hasEOL: !next } };
      if (!next || !partedBySpace(run, next, line)) return span;
      const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = source.transform as number[];
      const along = source.width / (Math.hypot(a, b) || 1);
      const transform = [a, b, c, d, x + a * along, y + b * along];
      return [span, { ...span, item: undefined, shown: { ...span.shown, str: ' ', width: 0, transform } }];
    }),
  );
  // A screen reader finds a tagged PDF's text by these ids.
  const items = chain(spans, (next, last) => next.id === last.id).flatMap((group): TextContent['items'] => {
    const [id, shown] = [group[0]?.id, group.map((span) => span.shown)];
    return id ? [{ type: 'beginMarkedContentProps', id }, ...shown, { type: 'endMarkedContent', id }] : shown;
  });
  return { content: { ...content, items }, items: spans.map(({ item }) => item) };
}

/** Has each page of `drawn` give `text` to its text layer, and to Find. */
export function supplyText(drawn: PDFDocumentProxy, text: PdfText): void {
  const getPage = drawn.getPage.bind(drawn);
  drawn.getPage = async (number) => {
    const page = await getPage(number);
    page.streamTextContent = () =>
      new ReadableStream({
        async start(stream) {
          const { content, items } = await layerContent(text, number);
          itemsByPage.set(page, items);
          stream.enqueue(content);
          stream.close();
        },
      });
    return page;
  };
}

/** Call it once a page's text layer is made. Nothing that happens to a span afterwards changes its item. */
export function tieSpans({ pdfPage, textLayer }: PDFPageView): void {
  const items = itemsByPage.get(pdfPage) ?? [];
  for (const [index, span] of (textLayer?.highlighter?.textDivs ?? []).entries()) {
    const item = items[index];
    if (item !== undefined) itemOfSpan.set(span, item);
  }
}

/** Find wraps its matches in spans of their own. */
function spanAround(node: Node): Element | undefined {
  const parent = node.parentElement;
  return !parent || itemOfSpan.has(parent) ? (parent ?? undefined) : spanAround(parent);
}

function heldIn(layer: Element, page: number, range: Range): HeldText[] {
  const texts = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  const held: HeldText[] = [];
  let [lastSpan, passed]: [Element | undefined, number] = [undefined, 0];
  while (texts.nextNode()) {
    const node = texts.currentNode as Text;
    const span = spanAround(node);
    if (span !== lastSpan) [lastSpan, passed] = [span, 0];
    const start = node === range.startContainer ? range.startOffset : 0;
    const text = range.intersectsNode(node)
      ? node.data.slice(start, node === range.endContainer ? range.endOffset : undefined)
      : '';
    if (text.trim()) held.push({ page, item: span && itemOfSpan.get(span), offset: passed + start, text });
    passed += node.length;
  }
  return held;
}

/**
 * The text that a range of the viewer holds, piece by piece, as the page's elements have it. A long selection also takes
 * in pages that are too far away to have a text layer, which are given by their numbers.
 */
export function heldBy(range: Range, container: Element): (HeldText | number)[] {
  const pages = [...container.querySelectorAll<HTMLElement>('.page[data-page-number]')];
  return pages
    .filter((sheet) => range.intersectsNode(sheet))
    .flatMap((sheet): (HeldText | number)[] => {
      const [page, layer] = [Number(sheet.dataset.pageNumber), sheet.querySelector('.textLayer')];
      if (layer) return heldIn(layer, page, range);
      return range.isPointInRange(sheet, 0) && range.isPointInRange(sheet, sheet.childNodes.length) ? [page] : [];
    });
}
