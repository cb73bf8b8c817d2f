import { signal } from '@preact/signals';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { browser } from 'wxt/browser';
import { describePdf } from '@/lib/documents/pdf/describe-pdf';
import type { PdfFile } from '@/lib/documents/pdf/page/fetch-pdf';
import { type OpenPdf, openPdf, openToDraw } from '@/lib/documents/pdf/page/open-pdf';
import type { SourceMetadata } from '@/lib/model/source';
import { messageOf, Refusal } from '@/lib/text/refusal';
import type { Arrival } from './arrival';

export interface OpenDocument extends OpenPdf {
  drawn: PDFDocumentProxy;
  arrival: Arrival;
  file: PdfFile;
  metadata: Promise<SourceMetadata>;
}

export type Stage =
  | { is: 'choosing' }
  | { is: 'loading'; arrival?: Arrival; share?: number; arrived?: 'whole' | 'cut-short' }
  | { is: 'locked'; arrival: Arrival; wasWrong: boolean; answer(password: string): void }
  | { is: 'failed'; arrival: Arrival; reason: string }
  | { is: 'open'; reading: OpenDocument };

export const stage = signal<Stage>({ is: 'loading' });

/** A tab's title is that of the empty page which the browser puts around the reader. */
async function nameTab({ place }: Arrival, title: string): Promise<void> {
  document.title = title;
  const tabId = place === 'tab' ? (await browser.tabs.getCurrent())?.id : undefined;
  if (tabId === undefined) return;
  const func = (name: string): void => {
    document.title = name;
  };
  // A local file's page may be out of bounds, and keeps the file's name.
  await browser.scripting.executeScript({ target: { tabId }, args: [title], func }).catch(() => undefined);
}

export async function openArrival(arrival: Arrival): Promise<void> {
  if (stage.value.is === 'open') {
    void stage.value.reading.close();
    void stage.value.reading.drawn.loadingTask.destroy();
  }
  stage.value = { is: 'loading', arrival };
  if (arrival.place === 'tab') window.focus();
  try {
    const file = await arrival.load((share) => (stage.value = { is: 'loading', arrival, share }));
    // A server can end a file early with no error, and pdf.js opens many a file that lacks its last pages.
    const hasEnd = (await file.content.slice(-1024).text()).includes('%%EOF');
    stage.value = { is: 'loading', arrival, arrived: hasEnd ? 'whole' : 'cut-short' };
    let password: string | undefined;
    const askPassword = async (wasWrong: boolean): Promise<string> =>
      (password = await new Promise<string>((answer) => (stage.value = { is: 'locked', arrival, wasWrong, answer })));
    const [drawn, unprotected] = await Promise.all([
      openToDraw(file.content, askPassword),
      openPdf(file.content).catch(() => undefined),
    ]);
    const pdf = unprotected ?? (await openPdf(file.content, password));
    if (arrival.kept && pdf.fingerprint !== arrival.kept.hash) throw new Refusal('Its kept copy is damaged.');
    const metadata = describePdf(pdf.text, { ...file, fingerprint: pdf.fingerprint });
    stage.value = { is: 'open', reading: { ...pdf, drawn, arrival, file, metadata } };
    void metadata.then(({ title }) => nameTab(arrival, title));
  } catch (error) {
    stage.value = { is: 'failed', arrival, reason: messageOf(error) };
    await arrival.kept?.check();
  }
}
