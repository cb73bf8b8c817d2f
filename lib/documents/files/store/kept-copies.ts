import { isPdfCopy, type KeptFile } from '@/lib/model/copy';
import { groupBy } from '@/lib/model/group-by';
import { siteOf } from '@/lib/model/page-key';
import { inBatches } from '@/lib/store/batches';
import type { Command } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { heldAmong } from '@/lib/store/kept-files';
import { everyRow } from '@/lib/store/queries/every-row';
import { counted } from '@/lib/text/excerpt';

export interface KeptRows {
  ids: string[];
  bytes: number;
}

export interface KeptOverview extends Record<'pages' | 'pdfs' | 'texts', KeptRows> {
  /** The copies of pages, the site with the most bytes first. */
  sites: (KeptRows & { site: string })[];
  /** The copies that are here, and whose text is still to be read. */
  unread: number;
}

const sumOf = (rows: (KeptFile & { id: string })[]): KeptRows => ({
  ids: rows.map(({ id }) => id),
  bytes: rows.reduce((sum, { size }) => sum + size, 0),
});

/** How many copies are here whose words have not been read yet. */
export async function countUnreadCopies(): Promise<number> {
  const read = new Set(await database.texts.orderBy('copyId').keys());
  const unread = (await database.copies.toCollection().primaryKeys()).filter((id) => !read.has(id));
  const hashes = (await database.copies.bulkGet(unread)).flatMap((copy) => copy?.hash ?? []);
  const held = await heldAmong(hashes);
  return hashes.filter((hash) => held.has(hash)).length;
}

export async function overviewOfCopies(): Promise<KeptOverview> {
  const [copies, texts] = await Promise.all([everyRow('copies'), everyRow('texts')]);
  const pages = copies.filter((copy) => !isPdfCopy(copy));
  return {
    pages: sumOf(pages),
    pdfs: sumOf(copies.filter(isPdfCopy)),
    texts: sumOf(texts.filter(({ words }) => words > 0)),
    sites: [...groupBy(pages, ({ url }) => siteOf(url) ?? url)]
      .map(([site, rows]) => ({ site, ...sumOf(rows) }))
      .sort((a, b) => b.bytes - a.bytes),
    unread: await countUnreadCopies(),
  };
}

/** Their texts go with them. The files stay until the trash is emptied. */
export function deleteCopies(ids: string[], noun?: 'kept PDF'): Command {
  const removing = (some: string[]): Command => ({ run: (changes) => changes.remove('copies', some) });
  const label = `Delete ${noun ? counted(ids.length, noun) : counted(ids.length, 'kept copy', 'kept copies')}`;
  return { ...removing(ids), label, bulk: async () => inBatches(ids, removing) };
}
