import { useSignal } from '@preact/signals';
import type { PDFPageView } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import { type JSX, render } from 'preact';
import { useEffect } from 'preact/hooks';
import { CategoryMark, FindingTip } from '@/components/critique/FindingTip';
import { onMessage, sendMessage } from '@/lib/browser/messages';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { PdfLocator } from '@/lib/documents/pdf/page/locate';
import { scrollTo, shownBox } from '@/lib/documents/pdf/page/page-boxes';
import { locatorOfPages } from '@/lib/documents/pdf/quote';
import { isGarbled } from '@/lib/documents/pdf/text/scripts';
import type { Anchor } from '@/lib/model/anchor';
import { type Finding, findingTitle } from '@/lib/model/critique/critique';
import { type PageReading, type Turn, withIds } from '@/lib/model/critique/reading';
import type { OpenDocument } from './reader-state';
import './findings.css';

const pageOf = (turn?: Turn): number | undefined => (turn?.locator?.kind === 'pdf' ? turn.locator.page : undefined);

const percent = (share: number): string => `${share * 100}%`;

async function readPdf({ text: pdf, metadata }: OpenDocument): Promise<PageReading> {
  const pages: Omit<Turn, 'id'>[] = [];
  for (const page of pdf.pagesBetween(1, Infinity))
    pages.push({ role: 'page', locator: await locatorOfPages(pdf, [page]), text: await pdf.pageText(page) });
  return { metadata: await metadata, turns: withIds(pages.filter(({ text }) => text && !isGarbled(text))) };
}

function PageFindings({ view, findings }: { view: PDFPageView; findings: Finding[] }): JSX.Element[] {
  return findings.flatMap((finding) => {
    const boxes = (finding.anchor?.rectangles ?? []).flatMap((box) =>
      box.page === view.id ? shownBox(view, box) : [],
    );
    const [first] = boxes;
    if (!first) return [];
    return (
      <div key={finding.id} class="pdf-finding" data-category={finding.category}>
        {boxes.map(({ left, top, width, height }) => (
          <i
            key={`${left} ${top}`}
            style={{ left: percent(left), top: percent(top + height), width: percent(width) }}
          />
        ))}
        <div style={{ top: percent(first.top) }}>
          <button type="button" aria-label={`${findingTitle(finding)}: ${finding.note}`}>
            <CategoryMark finding={finding} />
          </button>
          <FindingTip finding={finding} />
        </div>
      </div>
    );
  });
}

/** The viewer empties a page whenever it draws it anew, so each page has a layer that is put back. */
const layers = new WeakMap<PDFPageView, HTMLElement>();

function paint(view: PDFPageView, findings: Finding[]): void {
  const layer = layers.get(view) ?? Object.assign(document.createElement('div'), { className: 'pdf-findings' });
  layer.toggleAttribute('data-argus-overlay', true);
  layers.set(view, layer);
  render(<PageFindings view={view} findings={findings} />, layer);
  if (findings.length === 0) layer.remove();
  else if (!layer.isConnected) view.div.append(layer);
}

/** Makes the PDF reader one of the readers that Check asks, and paints what it finds. */
export function Findings({ reading, viewer }: { reading: OpenDocument; viewer: Viewer }): null {
  const findings = useSignal<Finding[]>([]);

  useEffect(() => {
    const { fingerprint } = reading;
    const locator = new PdfLocator(reading.text, fingerprint);
    let read: Promise<PageReading> | undefined;
    const readOnce = (): Promise<PageReading> => (read ??= readPdf(reading));

    async function place(exact: string, page = 1): Promise<Anchor | null> {
      const location = await locator.locate({ exact, pages: [page] });
      if (location.state !== 'exact') return null;
      const { rectangles } = location;
      return { version: 1, exact, fingerprint, rectangles, pages: [...new Set(rectangles.map((box) => box.page))] };
    }

    async function refresh(): Promise<boolean> {
      findings.value = (await sendMessage('readerFindings')).filter(
        ({ anchor }) => anchor?.fingerprint === fingerprint,
      );
      void sendMessage('pageSettled');
      return true;
    }

    const stops = [
      onMessage('readPage', readOnce),
      onMessage('refreshFindings', refresh),
      onMessage('placeWords', async ({ data: wanted }) => {
        const { turns } = await readOnce();
        return Promise.all(
          wanted.map(({ turnId, words }) => place(words, pageOf(turns.find(({ id }) => id === turnId)))),
        );
      }),
      onMessage('seekWords', async ({ data: anchor }) => {
        const location = await locator.locate(anchor);
        const first = location.state === 'missing' ? undefined : location.rectangles[0];
        if (first) await scrollTo(viewer, first);
        return first !== undefined;
      }),
    ];
    void refresh();
    return () => {
      for (const stop of stops) stop();
    };
  }, [reading, viewer]);

  useEffect(() => {
    const stop = new AbortController();
    for (const view of viewer.pages.getCachedPageViews()) paint(view, findings.value);
    const repaint = ({ pageNumber }: { pageNumber: number }): void =>
      paint(viewer.pages.getPageView(pageNumber - 1), findings.value);
    viewer.events.on('pagerendered', repaint, stop);
    return () => stop.abort();
  }, [viewer, findings.value]);

  return null;
}
