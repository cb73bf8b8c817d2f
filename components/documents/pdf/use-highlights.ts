import { useSignal } from '@preact/signals';
import pLimit from 'p-limit';
import { useEffect } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { tell, tellFailure } from '@/components/ui/Snackbar';
import { onMessage, type ReaderHighlight, sendMessage } from '@/lib/browser/messages';
import { readerUrl, soughtInPdf } from '@/lib/documents/pdf/browser/pdf-reader';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { type PdfLocation, PdfLocator } from '@/lib/documents/pdf/page/locate';
import { scrollTo } from '@/lib/documents/pdf/page/page-boxes';
import type { Highlight, PageCheck } from '@/lib/model/highlight';
import { pageKey } from '@/lib/model/page-key';
import { offerCopy } from './kept-copy';
import { quotedFrom } from './read-selection';
import type { OpenDocument } from './reader-state';

export type Located = ReaderHighlight & PdfLocation;

/** What the cards should say. A quote that a supplement or another edition lacks is not missing from its own address. */
function checksOf(highlights: Located[], { file, arrival, fingerprint }: OpenDocument): PageCheck[] {
  return highlights.flatMap((highlight): PageCheck[] => {
    const { id: captureId, anchor } = highlight;
    if (arrival.kept || !anchor.fingerprint) return [];
    // A plain selection has no rectangles, and words that are not found again have not left their own file.
    if (anchor.fingerprint === fingerprint && !anchor.rectangles) return [];
    if (highlight.state === 'changed') return [{ captureId, state: 'changed', text: highlight.text }];
    return highlight.pageKey === pageKey(file.url) ? [{ captureId, state: highlight.state }] : [];
  });
}

async function tellMissing({ id: captureId, anchor: { fingerprint = '' } }: Highlight): Promise<void> {
  async function openCopy(): Promise<void> {
    const { id: tabId = -1 } = await browser.tabs.create({ url: readerUrl({ kept: fingerprint }) });
    await soughtInPdf.set({ tabId, captureId });
  }
  const action = (await sendMessage('isPdfKept', fingerprint))
    ? { label: 'Open the kept copy', run: openCopy }
    : undefined;
  tell({ text: 'That quote is not in this version of the PDF.', failed: true, action });
}

/** The captures of this work, wherever this file has them. They follow the library, and "Open source" finds them. */
export function useHighlights(reading: OpenDocument, viewer: Viewer): { highlights: Located[]; soughtId?: string } {
  const highlights = useSignal<Located[]>([]);
  const soughtId = useSignal<string | undefined>(undefined);

  useEffect(() => {
    const locator = new PdfLocator(reading.text, reading.fingerprint);
    const places = new Map<string, PdfLocation>();
    // A capture can be given another selection.
    const keyOf = ({ id, anchor }: Highlight): string => `${id} ${anchor.pages} ${anchor.prefix} ${anchor.exact}`;
    const isOwn = ({ anchor }: Highlight): boolean => anchor.fingerprint === reading.fingerprint;
    const inTurn = pLimit(1);

    async function update(): Promise<void> {
      const captures = await sendMessage('readerHighlights', {
        metadata: await reading.metadata,
        soughtId: soughtId.value,
      });
      const known = places.size;
      // This file's own come first, since the others wait for all of its text to be read.
      for (const batch of [captures.filter(isOwn), captures]) {
        for (const capture of batch)
          if (!places.has(keyOf(capture))) places.set(keyOf(capture), await locator.locate(capture.anchor));
        highlights.value = captures.flatMap((capture) =>
          places.has(keyOf(capture)) ? { ...capture, ...(places.get(keyOf(capture)) as PdfLocation) } : [],
        );
      }
      if (places.size > known) await sendMessage('reportReaderChecks', checksOf(highlights.value, reading));
    }

    // What was taken may wait a long time for Save, and a region or a typed quote is no highlight.
    async function offerUnlessKept(): Promise<void> {
      if (await sendMessage('isPdfKept', reading.fingerprint)) quotedFrom.value = undefined;
      else await offerCopy(reading);
    }

    function onCapturesChanged(): void {
      if (quotedFrom.value === reading) void Promise.all([offerUnlessKept(), refresh()]);
      else refreshIfShown();
    }

    function refresh(): Promise<void> {
      return inTurn(update).catch(tellFailure);
    }

    async function seek(captureId: string): Promise<void> {
      soughtId.value = captureId;
      await Promise.all([soughtInPdf.set(null), refresh(), viewer.ready]);
      const sought = highlights.value.find(({ id }) => id === captureId);
      if (sought?.state === 'missing') await tellMissing(sought);
      else if (sought?.rectangles[0]) await scrollTo(viewer, sought.rectangles[0]);
    }

    const refreshIfShown = (): void => void (document.hidden || refresh());
    document.addEventListener('visibilitychange', refreshIfShown);
    const stops = [
      onMessage('capturesChanged', onCapturesChanged),
      soughtInPdf.watch(async (sought) => {
        if (sought && sought.tabId === (await browser.tabs.getCurrent())?.id) await seek(sought.captureId);
      }),
      () => document.removeEventListener('visibilitychange', refreshIfShown),
    ];
    void refresh();
    return () => {
      for (const stop of stops) stop();
    };
  }, [reading, viewer]);

  return { highlights: highlights.value, soughtId: soughtId.value };
}
