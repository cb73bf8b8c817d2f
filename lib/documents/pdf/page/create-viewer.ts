import { AnnotationEditorType, AnnotationMode, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import {
  EventBus,
  LinkTarget,
  PDFFindController,
  PDFLinkService,
  type PDFPageView,
  PDFViewer,
} from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
// These read the library from a global, which the import above sets.
import type { PdfText } from '../pdf-text';
import { selectByDragging } from './drag-selection';
import { PDFJS_ASSETS } from './open-pdf';
import { supplyText, tieSpans } from './text-layer';

export interface Viewer {
  pages: PDFViewer;
  links: PDFLinkService;
  events: EventBus;
  /** Resolves once the pages have their sizes and can be scrolled to. */
  ready: Promise<void>;
}

/** The viewer of pdf.js in `container`. It sends the event `jumping` before it follows a link inside the PDF. */
export function createViewer(container: HTMLDivElement, drawn: PDFDocumentProxy, text: PdfText): Viewer {
  supplyText(drawn, text);
  const eventBus = new EventBus();
  const linkService = new PDFLinkService({
    eventBus,
    externalLinkTarget: LinkTarget.BLANK,
    ignoreDestinationZoom: true,
  });
  const pages = new PDFViewer({
    container,
    eventBus,
    linkService,
    findController: new PDFFindController({ eventBus, linkService }),
    annotationMode: AnnotationMode.ENABLE_FORMS,
    annotationEditorMode: AnnotationEditorType.DISABLE,
    imageResourcesPath: `${PDFJS_ASSETS}images/`,
  });
  linkService.setViewer(pages);
  linkService.setDocument(drawn);
  // PDFHistory would call `history.replaceState`, which crashes Chromium 156 in a frame that stands in for its viewer.
  linkService.setHistory({ pushCurrentPosition: () => eventBus.dispatch('jumping', {}), push() {}, pushPage() {} });

  eventBus.on('textlayerrendered', ({ source }: { source: PDFPageView }) => tieSpans(source));
  selectByDragging(container);
  new ResizeObserver(() => {
    const fit = pages.currentScaleValue;
    if (fit && Number.isNaN(Number(fit))) pages.currentScaleValue = fit;
    pages.update();
  }).observe(container);

  const ready = new Promise<void>((resolve) => {
    eventBus.on('pagesinit', () => {
      pages.currentScaleValue = 'auto';
      resolve();
    });
  });
  pages.setDocument(drawn);
  return { pages, links: linkService, events: eventBus, ready };
}
