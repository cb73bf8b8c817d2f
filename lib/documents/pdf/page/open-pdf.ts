// The legacy build brings the built-ins that only the very latest browsers have.

import {
  GlobalWorkerOptions,
  getDocument,
  PasswordResponses,
  type PDFDocumentProxy,
  PDFWorker,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import { fingerprintOf } from '@/lib/documents/files/document-file';
import { MAX_FILE_BYTES } from '@/lib/model/limits';
import { Refusal } from '@/lib/text/refusal';
import { PdfText, READING_OPTIONS } from '../pdf-text';

export const PDFJS_ASSETS = new URL('/pdfjs/', location.href).href;

const ASSET_OPTIONS = {
  cMapUrl: `${PDFJS_ASSETS}cmaps/`,
  iccUrl: `${PDFJS_ASSETS}iccs/`,
  standardFontDataUrl: `${PDFJS_ASSETS}standard_fonts/`,
  wasmUrl: `${PDFJS_ASSETS}wasm/`,
  useWorkerFetch: true,
  verbosity: 0,
};

GlobalWorkerOptions.workerSrc = `${PDFJS_ASSETS}pdf.worker.min.mjs`;

export function refuseLargePdf(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Refusal('It is larger than 1 GB, which is more than ARGUS opens.');
}

type AskPassword = (wasWrong: boolean) => Promise<string>;

async function load(file: Blob, options: object, askPassword?: AskPassword): Promise<PDFDocumentProxy> {
  refuseLargePdf(file.size);
  if (file.size === 0) throw new Refusal('The file is empty.');
  const task = getDocument({ data: await file.arrayBuffer(), ...ASSET_OPTIONS, ...options });
  if (askPassword) {
    task.onPassword = async (answer: (password: string) => void, reason: number) =>
      answer(await askPassword(reason === PasswordResponses.INCORRECT_PASSWORD));
  }
  try {
    const document = await task.promise;
    await document.getPage(1);
    return document;
  } catch (error) {
    void task.destroy();
    if ((error as Error).name === 'PasswordException') throw new Refusal('It is protected by a password.');
    const isPdf = (await file.slice(0, 1024).text()).includes('%PDF-');
    throw new Refusal(
      isPdf ? 'The file is damaged or incomplete.' : 'It is not a PDF. A site may have sent its login page.',
    );
  }
}

/** For drawing pages. Without `askPassword`, a protected file is refused. Call `loadingTask.destroy()` when done. */
export const openToDraw = (file: Blob, askPassword?: AskPassword): Promise<PDFDocumentProxy> =>
  load(file, {}, askPassword);

export interface OpenPdf {
  text: PdfText;
  fingerprint: string;
  close(): Promise<void>;
}

/** For reading text. It has a worker of its own, so that a key press never waits for a picture to be decoded. */
export async function openPdf(file: Blob, password?: string): Promise<OpenPdf> {
  const worker = new PDFWorker({ verbosity: 0 } as never);
  const options = { ...READING_OPTIONS, worker };
  try {
    const document = await load(file, { ...options, password });
    return {
      text: new PdfText(document, (data) => getDocument({ data, ...ASSET_OPTIONS, ...options }).promise),
      fingerprint: await fingerprintOf(await file.arrayBuffer()),
      close: () => document.loadingTask.destroy().finally(() => worker.destroy()),
    };
  } catch (error) {
    worker.destroy();
    throw error;
  }
}
