import { keepPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import { inParts } from '@/lib/store/kept-files';
import type { DocumentReader } from '../../files/document-file';
import { openPdf } from '../page/open-pdf';
import { readWholePdf } from '../whole-file';
import { keepsPdfs } from './pdf-reader';

export const pdfFileReader: DocumentReader = {
  async read(file, onProgress) {
    const { text, fingerprint, close } = await openPdf(file);
    return readWholePdf(text, { name: file.name, size: file.size, fingerprint }, onProgress).finally(close);
  },

  async keepCopy(file, { fingerprint, title }) {
    const pdf = { hash: fingerprint, size: file.size, url: '', name: file.name, title };
    if (await keepsPdfs.get()) await keepPdf(pdf, inParts(file));
  },
};
