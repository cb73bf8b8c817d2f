import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { keepText } from '@/lib/documents/files/store/kept-texts';
import { copyId } from '@/lib/model/copy';
import { now } from '@/lib/model/time';
import { run } from './library';

/** Gives a source a kept PDF that has these pages, without the PDF's own file. */
export async function keepPages(sourceId, pages, url = 'https://example.org/paper.pdf') {
  const hash = bytesToHex(sha256(new TextEncoder().encode(JSON.stringify([sourceId, pages]))));
  const copy = {
    id: copyId({ hash }),
    hash,
    size: 1,
    type: 'application/pdf',
    sourceId,
    url,
    name: '',
    title: 'A paper',
  };
  await run({ run: (changes) => changes.put('copies', { ...copy, createdAt: now() }) });
  const places = pages.map((_, index) => ({
    start: pages.slice(0, index).reduce((length, page) => length + page.length + 1, 0),
    locator: { kind: 'pdf', page: index + 1, pageLabel: String(index + 101) },
  }));
  await keepText(copy, { text: pages.join(' '), places });
  return copy;
}
