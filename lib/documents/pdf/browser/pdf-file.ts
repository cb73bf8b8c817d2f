import { now } from '@/lib/model/time';
import { getKeptPdf, keepPdf } from '@/lib/store/kept-pdfs';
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
    if (!(await keepsPdfs.get()) || (await getKeptPdf(fingerprint))) return;
    const content = new Blob([await file.arrayBuffer()], { type: 'application/pdf' });
    await keepPdf({ fingerprint, url: '', name: file.name, title, content, keptAt: now() });
  },
};
