// The legacy build brings the built-ins that only the very latest browsers have.
import { GlobalWorkerOptions, getDocument, PasswordResponses } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Refusal } from '@/lib/model/refusal';
import { PdfText } from './pdf-text';
import { fingerprintOf } from './sighting';

/** A file is held in memory whole, to be hashed and drawn. */
const MAX_PDF_BYTES = 1024 ** 3;

export const PDFJS_ASSETS = new URL('/pdfjs/', location.href).href;

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_PDF_BYTES) throw new Refusal('It is larger than 1 GB, which is more than ARGUS opens.');
}

export interface OpenPdf {
  text: PdfText;
  fingerprint: string;
}

/** Without `askPassword`, a protected file is refused. Call `text.document.loadingTask.destroy()` when done. */
export async function openPdf(file: Blob, askPassword?: (wasWrong: boolean) => Promise<string>): Promise<OpenPdf> {
  refuseIfTooLarge(file.size);
  if (file.size === 0) throw new Refusal('The file is empty.');
  const data = await file.arrayBuffer();
  // Hashing copies the bytes at once, before pdf.js hands them over to its worker.
  const hashing = fingerprintOf(data);
  GlobalWorkerOptions.workerSrc = `${PDFJS_ASSETS}pdf.worker.min.mjs`;
  const task = getDocument({
    data,
    cMapUrl: `${PDFJS_ASSETS}cmaps/`,
    iccUrl: `${PDFJS_ASSETS}iccs/`,
    standardFontDataUrl: `${PDFJS_ASSETS}standard_fonts/`,
    wasmUrl: `${PDFJS_ASSETS}wasm/`,
    useWorkerFetch: true,
    verbosity: 0,
  });
  if (askPassword) {
    task.onPassword = async (answer: (password: string) => void, reason: number) =>
      answer(await askPassword(reason === PasswordResponses.INCORRECT_PASSWORD));
  }
  try {
    const document = await task.promise;
    await document.getPage(1);
    return { text: new PdfText(document), fingerprint: await hashing };
  } catch (error) {
    void task.destroy();
    if ((error as Error).name === 'PasswordException') throw new Refusal('It is protected by a password.');
    const isPdf = (await file.slice(0, 1024).text()).includes('%PDF-');
    throw new Refusal(
      isPdf ? 'The file is damaged or incomplete.' : 'It is not a PDF. A site may have sent its login page.',
    );
  }
}
