import { effect, signal } from '@preact/signals';
import { browser } from 'wxt/browser';
import { tell } from '@/components/ui/Snackbar';
import { sendMessage } from '@/lib/browser/messages';
import {
  PATIENCE_WITH_COPY_MS,
  readerUrl,
  type SoughtInPdf,
  soughtInPdf,
} from '@/lib/documents/pdf/browser/pdf-reader';
import { messageOf } from '@/lib/text/refusal';
import { type OpenDocument, type Stage, stage } from './reader-state';

/** Offers the worker a PDF that is being quoted. This page can go as soon as the worker has begun to read it. */
export async function offerCopy({
  file: { content, url, name },
  fingerprint: hash,
  metadata,
}: OpenDocument): Promise<void> {
  const blobUrl = URL.createObjectURL(content);
  try {
    await sendMessage('offerPdf', { hash, size: content.size, url, name, title: (await metadata).title, blobUrl });
  } catch (error) {
    tell({ text: `Your quote is saved, but no copy of the PDF could be kept. ${messageOf(error)}`, failed: true });
  } finally {
    URL.revokeObjectURL(blobUrl);
  }
}

export async function openKeptCopy(kept: string): Promise<void> {
  const tabId = (await browser.tabs.getCurrent())?.id;
  if (tabId !== undefined) await browser.tabs.update(tabId, { url: readerUrl({ kept }) });
}

/** "Open source" never ends at a download that has broken off, has stalled or is no PDF, as long as there is a copy. */
export function fallBackOnKeptCopy(): void {
  const sought = signal<SoughtInPdf | null>(null);
  soughtInPdf.watch(async (found) => {
    sought.value = found?.tabId === (await browser.tabs.getCurrent())?.id ? found : null;
  });
  const isOfCopy = (current: Stage): boolean => 'arrival' in current && !!current.arrival?.kept;
  effect(() => {
    const [current, kept] = [stage.value, sought.value?.kept];
    if (!kept || isOfCopy(current)) return;
    if (current.is === 'failed' || (current.is === 'loading' && current.arrived === 'cut-short'))
      void openKeptCopy(kept);
    // Each part that arrives is a new stage, which starts the wait anew.
    if (current.is !== 'loading' || current.arrived) return;
    const timer = setTimeout(() => openKeptCopy(kept), PATIENCE_WITH_COPY_MS);
    return () => clearTimeout(timer);
  });
}
