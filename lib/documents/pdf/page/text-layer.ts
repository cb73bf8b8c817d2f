// The viewer makes its text layer of the text that ARGUS has read, and of no reading of its own. So the spans stand in
// the order of reading, hold the signs that are drawn, and are tied to their items by pdf.js's own list of them.
import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { PDFPageView } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import type { TextContent, TextItem } from 'pdfjs-dist/types/src/display/api';
import { chain } from '../drawing/chain';
import { familyFor, measure, sharesOf } from '../letter-places';
import type { PdfText } from '../pdf-text';
import type { HeldText } from '../quote';
import { partedBySpace } from '../text/line-pieces';
import type { Line } from '../text/lines';
import { printedItems, type Run, widthOf } from '../text/runs';
import { withMarks } from '../text/tags';

/** What a span shows. A space between two runs shows none. */
interface Shown {
  line: Line;
  run?: Run;
}

const shownByPage = new WeakMap<object, Shown[]>();
const runOfSpan = new WeakMap<Node, Run>();
const linesOfLayer = new WeakMap<Element, Element[][]>();

async function layerContent(text: PdfText, page: number): Promise<{ content: TextContent; spans: Shown[] }> {
  const { content, layout } = await text.read(page);
  const printed = printedItems(content);
  const marks = new Map(withMarks(content));
  const spans = layout.lines.flatMap((line) =>
    line.runs.flatMap((run, index) => {
      const [source, next] = [printed[run.item] as TextItem, line.runs[index + 1]];
      const span = { line, run, id: marks.get(source)?.id, shown: { ...source, str: run.text, hasEOL: !next } };
      if (!next || !partedBySpace(run, next, line)) return span;
      const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = source.transform as number[];
      const along = source.width / (Math.hypot(a, b) || 1);
      const transform = [a, b, c, d, x + a * along, y + b * along];
      return [span, { ...span, run: undefined, shown: { ...span.shown, str: ' ', width: 0, transform } }];
    }),
  );
  // A screen reader finds a tagged PDF's text by these ids.
  const items = chain(spans, (next, last) => next.id === last.id).flatMap((group): TextContent['items'] => {
    const [id, shown] = [group[0]?.id, group.map((span) => span.shown)];
    return id ? [{ type: 'beginMarkedContentProps', id }, ...shown, { type: 'endMarkedContent', id }] : shown;
  });
  return { content: { ...content, items }, spans };
}

/** Has each page of `drawn` give `text` to its text layer, and to Find. */
export function supplyText(drawn: PDFDocumentProxy, text: PdfText): void {
  const getPage = drawn.getPage.bind(drawn);
  drawn.getPage = async (number) => {
    const page = await getPage(number);
    page.streamTextContent = () =>
      new ReadableStream({
        async start(stream) {
          const { content, spans } = await layerContent(text, number);
          shownByPage.set(page, spans);
          stream.enqueue(content);
          stream.close();
        },
      });
    return page;
  };
}

/**
 * pdf.js stretches a span evenly over its run, so in a justified line the letters that are selected can stand several
 * places from those that are drawn. This gives the spaces their own width.
 */
function fit({ style }: HTMLElement, run: Run): void {
  const gaps = sharesOf(run)?.filter((_, index) => run.text[index] === ' ') ?? [];
  const spaces = gaps.length;
  const space = gaps.reduce((sum, share) => sum + share, 0) / spaces;
  if (!(space > 0)) return;
  const family = familyFor(run);
  const ownSpace = measure(' ', family);
  const ems = (measure(run.text, family) - spaces * ownSpace) / (1 - space * spaces);
  Object.assign(style, { fontFamily: family, wordSpacing: `${ems * space - ownSpace}em` });
  style.setProperty('--scale-x', String(widthOf(run) / (ems * run.size)));
}

/** Call it once a page's text layer is made. Nothing that happens to a span afterwards changes its item. */
export function tieSpans({ pdfPage, textLayer }: PDFPageView): void {
  const shown = shownByPage.get(pdfPage) ?? [];
  const spans = (textLayer?.highlighter?.textDivs ?? []) as HTMLElement[];
  if (!textLayer || spans.some((span) => runOfSpan.has(span))) return;
  const lines = new Map<Line, Element[]>();
  for (const [index, span] of spans.entries()) {
    const { line, run } = shown[index] ?? {};
    if (!line || !run) continue;
    runOfSpan.set(span, run);
    fit(span, run);
    if (!lines.get(line)?.push(span)) lines.set(line, [span]);
  }
  linesOfLayer.set(textLayer.div, [...lines.values()]);
}

/** The spans of each line of a text layer. */
export const linesOf = (layer: Element): Element[][] => linesOfLayer.get(layer) ?? [];

export const runOf = (span: Element): Run | undefined => runOfSpan.get(span);

/** Find wraps its matches in spans of their own. */
function spanAround(node: Node): Element | undefined {
  const parent = node.parentElement;
  return !parent || runOfSpan.has(parent) ? (parent ?? undefined) : spanAround(parent);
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
    if (text.trim()) held.push({ page, item: span && runOfSpan.get(span)?.item, offset: passed + start, text });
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
