import { keepText } from '@/lib/documents/files/store/kept-texts';
import type { Copy } from '@/lib/model/copy';
import type { ReadText } from '@/lib/model/whole-text';
import { readFile } from '@/lib/store/kept-files';
import { messageOf, Refusal } from '@/lib/text/refusal';

/** A reader refuses a file that it will never read. Any other failure may pass. */
const READERS: Record<Copy['type'], (file: Blob) => Promise<ReadText>> = {
  'application/pdf': async (file) => (await import('@/lib/documents/pdf/jobs/read-pdf-text')).readPdfText(file),
  'text/html': async (file) => (await import('@/lib/documents/web/page/copy/copy-text')).textOfCopy(await file.text()),
};

/** Gives a copy its text, or the reason why it has none. Answers false where there was no room to store that. */
export async function readAndKeepText(copy: Pick<Copy, 'id' | 'hash' | 'type'>): Promise<boolean> {
  const file = await readFile(copy.hash);
  if (!file) return true;
  const { problem, ...whole } = await READERS[copy.type](file).catch((error: unknown): ReadText => {
    if (error instanceof Refusal) return { text: '', places: [], problem: messageOf(error) };
    throw error;
  });
  return keepText(copy, whole, problem).then(
    () => true,
    (error: Error) =>
      error instanceof Refusal || /Quota/.test(error.name + error.message) ? false : Promise.reject(error),
  );
}
