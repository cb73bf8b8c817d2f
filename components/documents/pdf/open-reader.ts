import { browser } from 'wxt/browser';
import { readerUrl } from '@/lib/documents/pdf/browser/pdf-reader';

/** Opens the reader with no file, where the user chooses or drops one. */
export const openEmptyReader = (): Promise<unknown> => browser.tabs.create({ url: readerUrl() });
