// Selects some words of a PDF's whole text in the viewer. The pages around them are composed as a quote would be, the
// words are found in that, and its way back to the runs gives two places in the text layers. For "naps improved" over a
// page break, the selection starts in the last span of one page and ends in the first of the next page's running text.
import type { PDFPageView } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import type { Anchor } from '@/lib/model/anchor';
import { findWords } from '@/lib/text/matching/find-words';
import type { PdfText } from '../pdf-text';
import { rectanglesOf } from '../rectangles';
import { offsetInRun, type PlacedPiece } from '../text/mapped-text';
import type { Viewer } from './create-viewer';
import { readFlows } from './locate';
import { scrollTo } from './page-boxes';
import { linesOf, runOf } from './text-layer';

/** A page that cannot be drawn never gets its text layer. */
const PATIENCE_MS = 15_000;

function spanOf(view: PDFPageView, { run }: PlacedPiece): Element | undefined {
  const spans = view.textLayer?.div.isConnected ? linesOf(view.textLayer.div).flat() : [];
  return spans.find((span) => runOf(span)?.item === run.item);
}

/** The viewer draws only the pages in view and one more, and the words may end on another. */
async function drawnSpanOf({ pages, events }: Viewer, piece: PlacedPiece): Promise<Element | undefined> {
  const view: PDFPageView = pages.getPageView(piece.line.page - 1);
  const page = await pages.pdfDocument?.getPage(piece.line.page);
  if (page && !view.pdfPage) view.setPdfPage(page);
  const done = new AbortController();
  return new Promise<Element | undefined>((resolve) => {
    function look(): void {
      const span = spanOf(view, piece);
      if (span) resolve(span);
      else pages.renderingQueue?.renderView(view);
    }
    events.on('textlayerrendered', look, done);
    AbortSignal.timeout(PATIENCE_MS).addEventListener('abort', () => resolve(undefined));
    look();
  }).finally(() => done.abort());
}

/** Find cuts a span's text into several nodes. */
function pointIn(span: Element, offset: number): [Node, number] {
  const texts = document.createTreeWalker(span, NodeFilter.SHOW_TEXT);
  for (let left = offset; texts.nextNode(); left -= (texts.currentNode as Text).length) {
    if (left <= (texts.currentNode as Text).length) return [texts.currentNode, left];
  }
  return [span, span.childNodes.length];
}

/** Scrolls to the words and selects them. Answers whether they were found, on their pages or next to them. */
export async function selectInViewer(
  viewer: Viewer,
  pdf: PdfText,
  anchor: Anchor,
  { page, lastPage = page }: { page?: number; lastPage?: number },
): Promise<boolean> {
  const flows = await readFlows(pdf, pdf.pagesBetween((page ?? 1) - 1, (lastPage ?? Infinity) + 1));
  const found = findWords(
    flows.map(({ passage, matcher }) => ({
      passage,
      matcher,
      near: passage.pieces.find(({ line }) => line.page >= (page ?? 0))?.start,
    })),
    anchor,
  );
  if (!found) return false;
  const [{ passage }, { start, end }] = [found.within, found.match];
  const covered = passage.pieces.filter(({ start: at, text }) => text && at < end && at + text.length > start);
  const [first, last, [rectangle]] = [covered[0], covered.at(-1), rectanglesOf(passage, found.match)];
  if (!first || !last || !rectangle) return false;
  await scrollTo(viewer, rectangle);
  viewer.pages.update();
  const [opening, closing] = [await drawnSpanOf(viewer, first), await drawnSpanOf(viewer, last)];
  if (!opening || !closing) return false;
  viewer.pages.container.focus({ preventScroll: true });
  getSelection()?.setBaseAndExtent(
    ...pointIn(opening, offsetInRun(first, start)),
    ...pointIn(closing, offsetInRun(last, end)),
  );
  return true;
}
