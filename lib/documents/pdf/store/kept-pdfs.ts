import { type Copy, copyId, copyOfEarlierPdf, isPdfCopy } from '@/lib/model/copy';
import { pageKey } from '@/lib/model/page-key';
import { now } from '@/lib/model/time';
import { fingerprintKey } from '@/lib/sources/identity';
import { commitInBatches } from '@/lib/store/batches';
import { type Command, commit } from '@/lib/store/commit';
import { database, type Tables } from '@/lib/store/database';
import { type Bytes, heldAmong, inParts, readFile, storeFile } from '@/lib/store/kept-files';
import { everyRow } from '@/lib/store/queries/every-row';
import { Refusal } from '@/lib/text/refusal';

const PDF = 'application/pdf';

type PdfToKeep = Pick<Copy, 'hash' | 'size' | 'url' | 'name' | 'title'>;

/** Whether its file has arrived in this browser. */
export type KeptPdf = Copy & { isHere: boolean };

export async function getKeptPdf(fingerprint: string): Promise<KeptPdf | undefined> {
  const copy = await database.copies.get(copyId({ hash: fingerprint }));
  const isHere = !!((await database.files.get(fingerprint)) ?? (await database.keptPdfs.get(fingerprint)));
  return copy && isPdfCopy(copy) ? { ...copy, isHere } : undefined;
}

/** Newest first. */
export async function listKeptPdfs(): Promise<KeptPdf[]> {
  const copies = (await everyRow('copies')).filter(isPdfCopy);
  const held = await heldAmong(copies.map(({ hash }) => hash));
  return copies
    .map((copy) => ({ ...copy, isHere: held.has(copy.hash) }))
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

export const readKeptPdf = (fingerprint: string): Promise<Blob | undefined> => readFile(fingerprint, PDF);

const NOT_ARRIVED =
  'Its kept copy has not arrived in this browser. It comes by sync once the other computer has sent it, with a backup that holds it, or when you next capture from the PDF.';

/** `unkept` is what the user is told where no copy is kept. */
export async function requireKeptPdf(fingerprint: string, unkept: string): Promise<Copy & { content: Blob }> {
  const [copy, content] = await Promise.all([getKeptPdf(fingerprint), readKeptPdf(fingerprint)]);
  if (!copy || !content) throw new Refusal(copy ? NOT_ARRIVED : unkept);
  return { ...copy, content };
}

export async function keptPdfAt(url: string): Promise<string | undefined> {
  return (await listKeptPdfs()).find((pdf) => pdf.isHere && pdf.url && pageKey(pdf.url) === pageKey(url))?.hash;
}

/** Nothing until something has been taken from the file. */
export async function sourceOfFile(fingerprint: string, tables: Tables = database): Promise<string | undefined> {
  const holder = await tables.sources.where('keys').equals(fingerprintKey(fingerprint)).first();
  // A source that has its fill of keys takes no more.
  const versions = [1, 2].map((version) => [version, fingerprint]);
  const captures = tables.captures.where('[anchor.version+anchor.fingerprint]').anyOf(versions);
  return holder?.id ?? (await captures.first())?.sourceId;
}

/** It is no step of Undo, which is for the capture or import that it follows. */
export function addCopy(pdf: PdfToKeep): Command {
  return {
    async run(changes) {
      const id = copyId(pdf);
      if (await changes.tables.copies.get(id)) return;
      const sourceId = await sourceOfFile(pdf.hash, changes.tables);
      await changes.put('copies', { ...pdf, id, type: PDF, sourceId, createdAt: now() });
    },
  };
}

/** The row comes first, so that a file whose writing is cut off is listed as missing. */
export async function keepPdf(pdf: PdfToKeep, parts: AsyncIterable<Bytes>): Promise<void> {
  await commit(addCopy(pdf));
  if ((await storeFile(pdf.hash, parts)) === 'damaged') throw new Refusal('The file has changed since it was read.');
}

/**
 * Gives each PDF that versions 1 to 3 kept its row, and then its place among the kept files. It leaves the earlier
 * table only once it is whole in the new, and is read from there until then, so this can be cut off anywhere.
 */
export async function moveEarlierPdfs(): Promise<void> {
  const pdfs = await database.keptPdfs.toArray();
  const giveRow = (pdf: (typeof pdfs)[number]): Command => ({
    async run(changes) {
      const { copies, removed } = changes.tables;
      const copy = copyOfEarlierPdf(pdf, pdf.content.size, await sourceOfFile(pdf.fingerprint, changes.tables));
      if (!(await copies.get(copy.id)) && !(await removed.get(['copies', copy.id]))) await changes.put('copies', copy);
    },
  });
  await commitInBatches(pdfs.map(giveRow));
  for (const { fingerprint, content } of pdfs) {
    // One that the browser cannot read, or has no room to copy, stays where it is.
    const arrived = await storeFile(fingerprint, inParts(content)).catch(console.error);
    if (arrived && arrived !== 'damaged') await database.keptPdfs.delete(fingerprint);
  }
}
