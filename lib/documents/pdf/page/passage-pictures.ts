import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { Anchor, PageRectangle } from '@/lib/model/anchor';
import { chain } from '../drawing/chain';
import { openToDraw } from './open-pdf';

/** In points around the quoted lines: a few lines above and below, and the rest of a short quote's column. */
const MARGIN = { above: 30, below: 64, beside: 10 };
const NARROWEST = 260;
const PIXELS_PER_POINT = 3;
/** A quote of more parts than this is checked in the reader. */
const MOST_PICTURES = 6;
const MARK = '#ffd23f59';

export interface PassagePicture {
  page: number;
  url: string;
  /** In points. */
  width: number;
}

/** With no boxes, the whole page. */
async function draw(pdf: PDFDocumentProxy, number: number, boxes: number[][]): Promise<PassagePicture> {
  const page = await pdf.getPage(number);
  const whole = page.getViewport({ scale: 1 });
  const marks = boxes.map(([left = 0, bottom = 0, right = 0, top = 0]) =>
    [whole.convertToViewportPoint(left, top), whole.convertToViewportPoint(right, bottom)].flat(),
  ) as [number, number, number, number][];
  const [xs, ys] = [marks.flatMap(([a, , b]) => [a, b]), marks.flatMap(([, a, , b]) => [a, b])];
  const beside = Math.max(MARGIN.beside, (NARROWEST - Math.max(...xs) + Math.min(...xs)) / 2);
  const [left, right] = boxes.length
    ? [Math.max(0, Math.min(...xs) - beside), Math.min(whole.width, Math.max(...xs) + beside)]
    : [0, whole.width];
  const [top, bottom] = boxes.length
    ? [Math.max(0, Math.min(...ys) - MARGIN.above), Math.min(whole.height, Math.max(...ys) + MARGIN.below)]
    : [0, whole.height];

  const scale = Math.min(PIXELS_PER_POINT, 4000 / Math.max(right - left, bottom - top));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: (right - left) * scale,
    height: (bottom - top) * scale,
  });
  await page.render({ canvas, viewport: page.getViewport({ scale, offsetX: -left * scale, offsetY: -top * scale }) })
    .promise;
  const marked = new OffscreenCanvas(canvas.width, canvas.height);
  const context = marked.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(canvas, 0, 0);
  Object.assign(context, { fillStyle: MARK, globalCompositeOperation: 'multiply' });
  for (const [x, y, toX, toY] of marks)
    context.fillRect((x - left) * scale, (y - top) * scale, (toX - x) * scale, (toY - y) * scale);
  return { page: number, url: URL.createObjectURL(await marked.convertToBlob()), width: right - left };
}

/** A quote as its PDF prints it, marked, with one picture for each column that it is in. Revoke their URLs when done. */
export async function picturePassage(file: Blob, { rectangles = [], pages = [] }: Anchor): Promise<PassagePicture[]> {
  const isUnder = (next: PageRectangle, last: PageRectangle): boolean =>
    next.page === last.page && Math.abs((next.box[1] ?? 0) - (last.box[1] ?? 0)) < MARGIN.below;
  const parts = rectangles.length
    ? chain(rectangles, isUnder).map((part) => ({ page: part[0]?.page ?? 1, boxes: part.map(({ box }) => box) }))
    : pages.map((page) => ({ page, boxes: [] }));
  const pdf = await openToDraw(file);
  try {
    const drawn = parts.filter(({ page }) => page <= pdf.numPages).slice(0, MOST_PICTURES);
    return await Promise.all(drawn.map(({ page, boxes }) => draw(pdf, page, boxes)));
  } finally {
    void pdf.loadingTask.destroy();
  }
}
