import { storedValue } from '@/lib/browser/stored-value';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { showsScan } from './read-selection';
import type { OpenDocument } from './reader-state';

const SETTLE_MS = 400;

/** Opens at the page that the address names, or where the user left off, and gets each page they stop on ready to quote. */
export async function followPlace(
  { text, fingerprint, arrival }: OpenDocument,
  viewer: Viewer,
  signal: AbortSignal,
): Promise<void> {
  const { pages, links, events } = viewer;
  const lastPlace = storedValue('session', `pdfPlace ${fingerprint}`, '');
  const [left, labels] = await Promise.all([
    lastPlace.get(),
    text.document.getPageLabels().catch(() => null),
    viewer.ready,
  ]);
  if (labels) pages.setPageLabels(labels);
  events.dispatch('pagelabels', {});
  const place = URL.parse(arrival.kept ? location.href : arrival.url)?.hash.slice(1) || left;
  // "Open source" may have got there first.
  if (place && pages.container.scrollTop < 20) links.setHash(place);
  if (arrival.place !== 'embedded') pages.container.focus();

  async function noteScan(): Promise<void> {
    const page = pages.currentPageNumber;
    const { lines } = await text.layout(page);
    // A library's stamp in the margin does not make a scan readable.
    const isScan = lines.every(({ role }) => role === 'artifact');
    if (page === pages.currentPageNumber && !signal.aborted) showsScan.value = isScan;
  }

  async function settleOn(page: number, openParameters: string): Promise<void> {
    await Promise.all([lastPlace.set(openParameters.slice(1)), noteScan()]);
    await text.readAround(page, () => page !== pages.currentPageNumber || signal.aborted);
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const onMove = ({ location }: { location: { pdfOpenParams: string } }): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void settleOn(pages.currentPageNumber, location.pdfOpenParams), SETTLE_MS);
  };
  events.on('updateviewarea', onMove, { signal });
  onMove({ location: { pdfOpenParams: `#${place}` } });
  await noteScan();
}
