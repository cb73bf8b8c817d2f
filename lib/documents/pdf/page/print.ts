import { AnnotationMode, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

const DOTS_PER_POINT = 200 / 72;
/** A poster must not ask for a canvas larger than the browser gives. */
const MOST_DOTS_A_SIDE = 5000;

async function drawPage(pdf: PDFDocumentProxy, number: number): Promise<HTMLImageElement> {
  const page = await pdf.getPage(number);
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: Math.min(DOTS_PER_POINT, MOST_DOTS_A_SIDE / Math.max(width, height)) });
  const canvas = Object.assign(document.createElement('canvas'), { width: viewport.width, height: viewport.height });
  await page.render({ canvas, viewport, intent: 'print', annotationMode: AnnotationMode.ENABLE_STORAGE }).promise;
  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  const image = Object.assign(new Image(), { src: URL.createObjectURL(picture ?? new Blob()) });
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  return image;
}

/** Draws every page for paper, since the viewer holds only those near the screen, and opens the print dialog. */
export async function printPdf(
  pdf: PDFDocumentProxy,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const sheets = Object.assign(document.createElement('div'), { className: 'print-sheets' });
  const paper = new CSSStyleSheet();
  const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
  paper.replaceSync(`@page { size: ${width}pt ${height}pt; margin: 0; }`);
  const clear = (): void => {
    for (const image of sheets.querySelectorAll('img')) URL.revokeObjectURL(image.src);
    sheets.remove();
  };
  for (let number = 1; number <= pdf.numPages && !signal.aborted; number++) {
    sheets.append(await drawPage(pdf, number));
    onProgress(number / pdf.numPages);
  }
  if (signal.aborted) return clear();
  document.adoptedStyleSheets = [paper];
  document.body.append(sheets);
  addEventListener('afterprint', clear, { once: true });
  print();
}
