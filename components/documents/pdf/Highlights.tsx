import { useSignal } from '@preact/signals';
import type { PDFPageView } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import { type JSX, render } from 'preact';
import { useEffect } from 'preact/hooks';
import { WeightMark } from '@/components/cards/WeightLabel';
import { Button } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { type ShownBox, shownBox } from '@/lib/documents/pdf/page/page-boxes';
import { WEIGHT_WORDS } from '@/lib/model/weight';
import type { OpenDocument } from './reader-state';
import { type Located, useHighlights } from './use-highlights';
import './highlights.css';

const percent = (share: number): string => `${share * 100}%`;
const findCard = (captureId: string): Promise<void> => sendMessage('openPanel', { show: 'capture', captureId });

interface Painted {
  highlight: Located;
  boxes: ShownBox[];
}

function PageHighlights({ painted, soughtId }: { painted: Painted[]; soughtId?: string }): JSX.Element[] {
  return painted.map(({ highlight: { id, weight, state }, boxes }, index) => {
    const { left, top, height } = boxes[0] as ShownBox;
    const sharingLine = painted.slice(0, index).filter((other) => other.boxes[0]?.top === top).length;
    const label = `${WEIGHT_WORDS[weight]}${state === 'changed' ? ', worded differently in this version' : ''}. Show its card`;
    return (
      <div
        key={id}
        class="pdf-highlight"
        data-capture={id}
        data-weight={weight}
        data-state={state}
        data-sought={id === soughtId}
      >
        {boxes.map((box) => (
          <i key={box} style={Object.fromEntries(Object.entries(box).map(([side, share]) => [side, percent(share)]))} />
        ))}
        <button
          type="button"
          style={{ top: percent(top + height / 2), [left < 0.5 ? 'left' : 'right']: `${6 + 16 * sharingLine}px` }}
          aria-label={label}
          title={label}
          onClick={() => findCard(id)}
        >
          <WeightMark weight={weight} />
        </button>
      </div>
    );
  });
}

/** The viewer empties a page whenever it draws it anew, so each page has a layer that is put back. */
const layers = new WeakMap<PDFPageView, HTMLElement>();

function paint(view: PDFPageView, highlights: Located[], soughtId?: string): void {
  const painted = highlights.flatMap((highlight) => {
    const here = highlight.state === 'missing' ? [] : highlight.rectangles.filter(({ page }) => page === view.id);
    return here.length > 0 ? { highlight, boxes: here.map((rectangle) => shownBox(view, rectangle)) } : [];
  });
  const layer = layers.get(view) ?? Object.assign(document.createElement('div'), { className: 'pdf-highlights' });
  layer.toggleAttribute('data-argus-overlay', true);
  layers.set(view, layer);
  render(<PageHighlights painted={painted} soughtId={soughtId} />, layer);
  // Inside the canvas's wrapper, which outlives a zoom.
  const wrapper = view.div.querySelector('.canvasWrapper');
  if (!layer.isConnected) wrapper?.append(layer);
}

function union(a: DOMRect, b: DOMRect): DOMRect {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return new DOMRect(left, top, Math.max(a.right, b.right) - left, Math.max(a.bottom, b.bottom) - top);
}

/** The text layer lies over the highlights, to stay selectable, so a click is matched to them by its place. */
function offerBar({ target, clientX, clientY }: MouseEvent, highlights: Located[]): void {
  if (
    !(target instanceof Element) ||
    target.closest('a, button, input, textarea, select') ||
    !getSelection()?.isCollapsed
  )
    return;
  const box = [...(target.closest('.page')?.querySelectorAll('.pdf-highlight i') ?? [])].find((candidate) => {
    const { left, right, top, bottom } = candidate.getBoundingClientRect();
    return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
  });
  const clicked = highlights.find(({ id }) => id === box?.parentElement?.dataset.capture);
  if (!clicked || !box?.parentElement) return;
  const lines = [...box.parentElement.querySelectorAll('i')];
  const boxes = (): DOMRect[] => lines.map((line) => line.getBoundingClientRect());
  const passage = { getClientRects: boxes, getBoundingClientRect: () => boxes().reduce(union) };
  globalThis.argusBars?.atHighlight(clicked, passage, { x: clientX, y: clientY });
}

/** Paints the highlights on the viewer's pages, and says what became of those from another version of the PDF. */
export function Highlights({ reading, viewer }: { reading: OpenDocument; viewer: Viewer }): JSX.Element | null {
  const { highlights, soughtId } = useHighlights(reading, viewer);
  const isDismissed = useSignal(false);
  useEffect(() => {
    const stop = new AbortController();
    for (const view of viewer.pages.getCachedPageViews()) paint(view, highlights, soughtId);
    const repaint = ({ pageNumber }: { pageNumber: number }): void =>
      paint(viewer.pages.getPageView(pageNumber - 1), highlights, soughtId);
    viewer.events.on('pagerendered', repaint, stop);
    viewer.pages.container.addEventListener('click', (event) => offerBar(event, highlights), stop);
    return () => stop.abort();
  }, [viewer, highlights, soughtId]);

  const drifted = highlights.filter(
    ({ state, anchor }) => state !== 'exact' && anchor.fingerprint && anchor.rectangles,
  );
  const [first] = drifted;
  if (!first || isDismissed.value) return null;
  const tally = ['changed', 'missing'].flatMap((state) => {
    const { length } = drifted.filter((highlight) => highlight.state === state);
    return length > 0 ? `${length} ${state}` : [];
  });
  return (
    <p class="reader-note row wrap" role="status">
      Some of your quotes come from another version of this PDF. Here: {tally.join(', ')}.
      <Button look="link" onClick={() => findCard(first.id)}>
        Show in the panel
      </Button>
      <Button look="link" onClick={() => (isDismissed.value = true)}>
        Dismiss
      </Button>
    </p>
  );
}
