import type { DocumentReader } from '../files/document-file';

/** Each kind of document that comes as a file and is not plain text. A reader is loaded for the first such file. */
const FILE_READERS: { start: RegExp; ending: RegExp; load(): Promise<DocumentReader> }[] = [
  { start: /^\s*%PDF-/, ending: /\.pdf$/i, load: async () => (await import('../pdf/browser/pdf-file')).pdfFileReader },
];

/** The content decides. The name counts only after that, so that the reader can say what is wrong with the file. */
export async function readerOfFile(file: File): Promise<DocumentReader | undefined> {
  const head = await file.slice(0, 1024).text();
  const found =
    FILE_READERS.find(({ start }) => start.test(head)) ?? FILE_READERS.find(({ ending }) => ending.test(file.name));
  return found?.load();
}
