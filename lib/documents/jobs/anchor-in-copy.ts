import type { Anchor } from '@/lib/model/anchor';
import type { Copy } from '@/lib/model/copy';
import type { Locator } from '@/lib/model/locator';
import { locatorFields } from '@/lib/model/locator-fields';
import { readFile } from '@/lib/store/kept-files';

type CopyOfWords = Pick<Copy, 'type' | 'hash' | 'url'>;

interface Words {
  anchor: Pick<Anchor, 'exact' | 'prefix' | 'suffix'>;
  locator: Locator;
}

const ANCHORS: Record<Copy['type'], (copy: CopyOfWords, words: Words) => Promise<Anchor>> = {
  // The reader finds them by their words, which are as it reads them itself.
  async 'application/pdf'({ hash: fingerprint }, { anchor, locator }) {
    const { page = 1, lastPage = page } = locatorFields(locator);
    const pages = Array.from({ length: lastPage - page + 1 }, (_, index) => page + index);
    return { version: 2, ...anchor, pages, fingerprint };
  },
  async 'text/html'({ hash, url }, { anchor }) {
    const [html, { anchorOfWords }] = await Promise.all([
      readFile(hash).then((file) => file?.text()),
      import('@/lib/documents/web/page/anchor-of-words'),
    ]);
    return (html && anchorOfWords(html, url, anchor)) || anchor;
  },
};

/** The anchor of a capture that is made from a copy's text, with no selection. */
export const anchorInCopy = (copy: CopyOfWords, words: Words): Promise<Anchor> => ANCHORS[copy.type](copy, words);
