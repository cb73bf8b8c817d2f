import { isDialogOpen } from '@/components/ui/Dialog';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { downloadReading, printReading } from './file-actions';
import { quoteRange } from './read-selection';
import type { OpenDocument } from './reader-state';

/** While the wheel turns, pages are only stretched, and they are drawn afresh this long after it stops. */
const REDRAW_DELAY_MS = 300;

/** The keys and gestures that people know from the browser's own viewer. */
export function listenForInput(reading: OpenDocument, { pages }: Viewer, find: () => void, signal: AbortSignal): void {
  const zoomIn = (): void => pages.increaseScale();
  const withControl: Record<string, () => unknown> = {
    f: find,
    p: () => printReading(reading),
    s: () => downloadReading(reading),
    '+': zoomIn,
    '=': zoomIn,
    '-': () => pages.decreaseScale(),
    '0': () => (pages.currentScaleValue = 'auto'),
    ']': () => (pages.pagesRotation += 90),
    '[': () => (pages.pagesRotation += 270),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    const turnsPage = target === pages.container && !shiftKey && !pages.isHorizontalScrollbarEnabled;
    const plain: Record<string, () => unknown> = turnsPage
      ? { ArrowRight: () => pages.nextPage(), ArrowLeft: () => pages.previousPage() }
      : {};
    const act = altKey ? undefined : (ctrlKey || metaKey ? withControl : plain)[key];
    if (!act || isDialogOpen()) return;
    event.preventDefault();
    act();
  };
  addEventListener('keydown', onKeyDown, { signal });

  // A pinch on a touchpad arrives as the wheel with Ctrl, in steps too small to change the rounded scale alone.
  let pinch = 1;
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    pinch *= Math.exp(-Math.max(-15, Math.min(15, event.deltaY)) / 100);
    const before = pages.currentScale;
    const { left, top } = pages.container.getBoundingClientRect();
    const origin = [event.clientX - left + pages.container.offsetLeft, event.clientY - top + pages.container.offsetTop];
    pages.updateScale({ scaleFactor: pinch, origin, drawingDelay: REDRAW_DELAY_MS });
    if (pages.currentScale !== before || Math.abs(pinch - 1) > 0.1) pinch = 1;
  };
  pages.container.addEventListener('wheel', onWheel, { signal, passive: false });

  // pdf.js copies the raw lines at once, and the clean text replaces them when it is ready.
  const onCopy = async (): Promise<void> => {
    const selection = getSelection();
    const quote = selection?.rangeCount
      ? await quoteRange(reading, selection.getRangeAt(0), String(selection))
      : undefined;
    if (quote) await navigator.clipboard.writeText(quote.text).catch(() => undefined);
  };
  pages.container.addEventListener('copy', onCopy, { signal, capture: true });
}
