import { expose } from 'comlink';
import type { ReadText } from '@/lib/model/whole-text';
import { openPdf } from '../page/open-pdf';
import { wholeTextOf } from '../whole-text';

const calls = {
  /** The Worker ends with its answer, and so frees the document. */
  async read(file: Blob, beforePage: () => Promise<void>): Promise<ReadText> {
    return wholeTextOf((await openPdf(file)).text, beforePage);
  },
};
export type PdfTextCalls = typeof calls;

expose(calls);
