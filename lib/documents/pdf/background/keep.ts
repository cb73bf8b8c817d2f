// A reader cannot keep its own PDF: the browser may deny IndexedDB to a frame that stands in for its viewer, and the
// tab may be closed the next moment. So it offers the file as it answers a press, and the worker takes hold of it at once.
import { keepAwake } from '@/lib/browser/keep-awake';
import { answerScreens } from '@/lib/browser/listen';
import type { PdfOffer } from '@/lib/browser/messages';
import { type Bytes, inParts } from '@/lib/store/kept-files';
import { watch } from '@/lib/store/watch';
import { keepsPdfs } from '../browser/pdf-reader';
import { getKeptPdf, keepPdf, keptPdfAt, moveEarlierPdfs, sourceOfFile } from '../store/kept-pdfs';

/** A press is committed well within this. A selection that is held for Save is offered again once it is saved. */
const PATIENCE_MS = 20_000;

/** By hash. */
const keeping = new Map<string, Promise<void>>();

/** A selection is also read for the composer, which saves nothing. */
function comesToBeQuoted(hash: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => end(false), PATIENCE_MS);
    const stop = watch(
      () => sourceOfFile(hash),
      (sourceId) => sourceId && end(true),
      reject,
    );
    function end(isQuoted: boolean): void {
      clearTimeout(timer);
      stop();
      resolve(isQuoted);
    }
  });
}

async function takeOver({ blobUrl, ...pdf }: PdfOffer): Promise<void> {
  if (!(await keepsPdfs.get()) || (await getKeptPdf(pdf.hash))?.isHere) return;
  const content = fetch(blobUrl).then((response) => response.blob());
  // A failure is met below, once the copy has its row and so is listed as missing.
  content.catch(() => undefined);
  async function* parts(): AsyncGenerator<Bytes> {
    yield* inParts(await content);
  }
  if (await comesToBeQuoted(pdf.hash)) await keepPdf(pdf, parts());
}

export function keepPdfsOfReaders(): void {
  keepAwake(moveEarlierPdfs).catch(console.error);
  answerScreens({
    offerPdf(offer) {
      const { hash } = offer;
      if (!keeping.has(hash))
        keeping.set(
          hash,
          keepAwake(() => takeOver(offer)).finally(() => keeping.delete(hash)),
        );
      return keeping.get(hash);
    },
    isPdfKept: async (fingerprint) => !!(await getKeptPdf(fingerprint))?.isHere,
    keptPdfAt,
  });
}
