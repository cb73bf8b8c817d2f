import type { PDFPageView } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import type { PageRectangle } from '@/lib/model/anchor';
import type { Viewer } from './create-viewer';

/** A box as shares of the page as it is shown, so that it holds at any zoom. */
export interface ShownBox {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function shownBox(
  { viewport }: PDFPageView,
  { box: [left = 0, bottom = 0, right = 0, top = 0] }: PageRectangle,
): ShownBox {
  const [x1, y1] = viewport.convertToViewportPoint(left, bottom) as [number, number];
  const [x2, y2] = viewport.convertToViewportPoint(right, top) as [number, number];
  return {
    left: Math.min(x1, x2) / viewport.width,
    top: Math.min(y1, y2) / viewport.height,
    width: Math.abs(x2 - x1) / viewport.width,
    height: Math.abs(y2 - y1) / viewport.height,
  };
}

/** Brings a rectangle to a third of the way down the screen. */
export async function scrollTo({ pages }: Viewer, rectangle: PageRectangle): Promise<void> {
  const view: PDFPageView | undefined = pages.getPageView(rectangle.page - 1);
  if (!view) return;
  // Until a page is loaded, the viewer gives it the size of the first.
  const page = await pages.pdfDocument?.getPage(rectangle.page);
  if (page && !view.pdfPage) view.setPdfPage(page);
  const { container } = pages;
  const { left, top, width } = shownBox(view, rectangle);
  pages.scrollPageIntoView({ pageNumber: rectangle.page });
  container.scrollTop = view.div.offsetTop + top * view.div.clientHeight - container.clientHeight / 3;
  container.scrollLeft = view.div.offsetLeft + (left + width / 2) * view.div.clientWidth - container.clientWidth / 2;
}
