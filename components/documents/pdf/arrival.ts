import { browser } from 'wxt/browser';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { isReaderOn } from '@/lib/documents/pdf/browser/pdf-reader';
import { fileNameOf } from '@/lib/documents/pdf/file-name';
import { fetchPdf, type PdfFile } from '@/lib/documents/pdf/page/fetch-pdf';
import { Refusal } from '@/lib/text/refusal';

/** How a PDF came to this reader. */
export interface Arrival {
  /** With any `#page=` that it was opened at. */
  url: string;
  /** `tab` and `embedded` are frames that the browser put in place of its own viewer. */
  place: 'tab' | 'embedded' | 'own-page';
  /** Of a kept copy. `check` has it fetched anew from the disk if the browser has damaged it. */
  kept?: { hash: string; check(): Promise<void> };
  load(onProgress: (share: number | undefined) => void): Promise<PdfFile>;
  /** Absent where the browser could not get at the file by itself. */
  showInBrowser?(): Promise<unknown>;
}

async function handedOver(): Promise<Arrival> {
  const { streamUrl, originalUrl: url, embedded, responseHeaders, tabId } = await browser.mimeHandler.getStreamInfo();
  if (isAmong(await sitesOff.get(), (await browser.tabs.get(tabId)).url ?? ''))
    await browser.mimeHandler.abortAndFallbackToNativeHandler();
  const header = (name: string): string | undefined =>
    Object.entries(responseHeaders).find(([key]) => key.toLowerCase() === name)?.[1] as string | undefined;
  return {
    url,
    place: embedded ? 'embedded' : 'tab',
    async load(onProgress) {
      const { content } = await fetchPdf(streamUrl, onProgress, Number(header('content-length')));
      return { content, url: url.startsWith('data:') ? '' : url, name: fileNameOf(url, header('content-disposition')) };
    },
    showInBrowser: () => browser.mimeHandler.abortAndFallbackToNativeHandler(),
  };
}

async function fromAddress(url: string): Promise<Arrival> {
  return {
    url,
    place: 'own-page',
    async load(onProgress) {
      if (!/^(https?|file):/.test(url)) throw new Refusal('Its address is neither on the web nor a local file.');
      const { content, headers } = await fetchPdf(url, onProgress);
      return { content, url, name: fileNameOf(url, headers.get('content-disposition')) };
    },
    ...(!(await isReaderOn()) && { showInBrowser: () => browser.tabs.update({ url }) }),
  };
}

function fromKeptCopy(fingerprint: string): Arrival {
  return {
    url: '',
    place: 'own-page',
    kept: { hash: fingerprint, check: async () => (await import('@/lib/store/kept-files')).dropIfDamaged(fingerprint) },
    async load() {
      const { requireKeptPdf } = await import('@/lib/documents/pdf/store/kept-pdfs');
      return requireKeptPdf(fingerprint, 'Its kept copy has been deleted. Your quotes from it are safe.');
    },
  };
}

export function fromFile(file: File): Arrival {
  return { url: '', place: 'own-page', load: async () => ({ content: file, url: '', name: file.name }) };
}

/** Nothing where the reader was opened to ask for a file. */
export async function findArrival(): Promise<Arrival | undefined> {
  if (window !== top) return handedOver();
  const query = new URLSearchParams(location.search);
  const [url, kept] = [query.get('url'), query.get('kept')];
  if (kept) return fromKeptCopy(kept);
  return url ? fromAddress(url) : undefined;
}
