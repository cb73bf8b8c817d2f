// The bytes of kept files, by their SHA-256. A row names a file first, and the bytes follow from wherever they are: a
// reader, a backup, the mirror or another computer. They are written a part at a time, since all writers take turns
// and a key press must not wait for a whole file. A file counts as here only once its parts have given its hash.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Dexie } from 'dexie';
import { type Copy, isPdfCopy, type KeptFile, rowsNamedAfter } from '@/lib/model/copy';
import { groupBy } from '@/lib/model/group-by';
import { FILE_PART_BYTES } from '@/lib/model/limits';
import { database, type FilePart, type FileUse } from './database';
import { standBack } from './urgent-work';

export type Bytes = Uint8Array<ArrayBuffer>;

/** `damaged` bytes are too few, too many, or of another hash. */
export type Arrived = 'stored' | 'known' | 'unwanted' | 'damaged';

const lockOf = (hash: string): string => `file ${hash}`;
const partsAt = (hash: string): Dexie.Collection<FilePart> =>
  database.fileParts.where('[hash+offset]').between([hash, Dexie.minKey], [hash, Dexie.maxKey]);

export async function* inParts(content: Blob): AsyncGenerator<Bytes> {
  for (let offset = 0; offset < content.size; offset += FILE_PART_BYTES)
    yield new Uint8Array(await content.slice(offset, offset + FILE_PART_BYTES).arrayBuffer());
}

/** How reading fails where the browser has lost the bytes behind a Blob. */
export const isLostFile = (error: unknown): boolean =>
  ['NotFoundError', 'NotReadableError'].includes((error as Error).name);

export type NamedFile = KeptFile & { isLive: boolean };

const PAGE_ROWS = 500;

/** In short reads, so that a key press never waits. */
async function everyUse(): Promise<FileUse[]> {
  let page = await database.fileUses.limit(PAGE_ROWS).toArray();
  const uses = [...page];
  for (let last = page[PAGE_ROWS - 1]; last; last = page[PAGE_ROWS - 1]) {
    page = await database.fileUses.where('[table+id]').above([last.table, last.id]).limit(PAGE_ROWS).toArray();
    uses.push(...page);
  }
  return uses;
}

/** The files that rows name, live or in the trash, the smallest first. */
export async function namedFiles(): Promise<NamedFile[]> {
  const uses = (await everyUse()).filter(({ state }) => state !== 'erased');
  return [...groupBy(uses, ({ hash }) => hash).values()]
    .map((all) => {
      const [{ hash, size }] = all as [FileUse];
      return { hash, size, isLive: all.some(({ state }) => state === 'live') };
    })
    .sort((a, b) => a.size - b.size);
}

/** The sizes of the PDFs that rows name, live or in the trash, by their hashes. */
export async function keptPdfSizes(): Promise<Map<string, number>> {
  const trashed = await database.removed
    .where('[table+id]')
    .between(['copies', ''], ['copies', Dexie.maxKey])
    .toArray();
  const copies = [
    ...(await database.copies.toArray()),
    ...trashed.flatMap(({ row }) => (row as Copy | undefined) ?? []),
  ];
  return new Map(copies.filter(isPdfCopy).map(({ hash, size }) => [hash, size]));
}

export async function namedFile(hash: string): Promise<FileUse | undefined> {
  return (await database.fileUses.where({ hash }).toArray()).find(({ state }) => state !== 'erased');
}

/** Those of these files whose rows are all gone for good. Of any other that no row names, the row may be on its way. */
export async function erasedAmong(hashes: string[]): Promise<string[]> {
  if (hashes.length === 0) return [];
  const uses = groupBy(await everyUse(), ({ hash }) => hash);
  const unnamed = hashes.filter((hash) => (uses.get(hash) ?? []).every(({ state }) => state === 'erased'));
  // A tombstone names its file, also in a library that never had the row.
  const entries = await Promise.all(unnamed.map((hash) => database.removed.bulkGet(rowsNamedAfter(hash))));
  return unnamed.filter((hash, index) => uses.has(hash) || entries[index]?.some((entry) => entry && !entry.row));
}

/** For `watch`, which runs it again whenever a file is named, released, stored or dropped. It reads next to nothing. */
export async function anyFileChange(): Promise<void> {
  await Promise.all([database.fileUses.limit(1).toArray(), database.files.limit(1).toArray()]);
}

/** Work that looks at every file rests so long between rounds, or it would hold up a restore that brings thousands. */
export const restMsFor = (fileCount: number): number => Math.min(fileCount * 2, 4000);

/** The files whose bytes have given their hash. */
export async function checkedFiles(): Promise<Set<string>> {
  return new Set(await database.files.toCollection().primaryKeys());
}

/** Those of these files that are here. A screen that follows this hears of no other file, of which a restore brings thousands. */
export async function heldAmong(hashes: string[]): Promise<Set<string>> {
  const earlier = await database.keptPdfs.toCollection().primaryKeys();
  return new Set([...earlier, ...(await database.files.bulkGet(hashes)).flatMap((file) => file?.hash ?? [])]);
}

/** It reads no bytes yet. Nothing where the file has not arrived. */
export function readFile(hash: string, type = ''): Promise<Blob | undefined> {
  return database.transaction('r', database.files, database.fileParts, database.keptPdfs, async () => {
    if (!(await database.files.get(hash))) return (await database.keptPdfs.get(hash))?.content;
    const parts = (await partsAt(hash).toArray()).map(({ content }) => content);
    // A new Blob waits for the browser's process, and a search or a check reads hundreds of small files.
    return parts.length === 1 && !type ? parts[0] : new Blob(parts, { type });
  });
}

function dropBytes(hash: string): Promise<void> {
  return database.transaction('rw', database.files, database.fileParts, async () => {
    await database.files.delete(hash);
    await partsAt(hash).delete();
  });
}

async function writeParts({ hash, size }: KeptFile, parts: AsyncIterable<Bytes>): Promise<boolean> {
  const digest = sha256.create();
  let offset = 0;
  for await (const bytes of parts) {
    if (offset + bytes.length > size) return false;
    await standBack();
    digest.update(bytes);
    await database.fileParts.put({ hash, offset, content: new Blob([bytes]) });
    offset += bytes.length;
  }
  return offset === size && bytesToHex(digest.digest()) === hash;
}

/** Takes in the bytes of a file that a row names. `parts` is not read if the file is here already. */
export async function storeFile(hash: string, parts: AsyncIterable<Bytes>): Promise<Arrived> {
  return await navigator.locks.request(lockOf(hash), async (): Promise<Arrived> => {
    if (await database.files.get(hash)) return 'known';
    const named = await namedFile(hash);
    if (!named) return 'unwanted';
    // An attempt that was cut off may have left parts.
    if (await partsAt(hash).count()) await dropBytes(hash);
    let isWhole = false;
    try {
      isWhole = await writeParts(named, parts);
    } finally {
      await (isWhole ? database.files.put({ hash }) : dropBytes(hash));
    }
    return isWhole ? 'stored' : 'damaged';
  });
}

/** Reads a file through. If the browser has damaged or lost its bytes, it is awaited again, and so comes from elsewhere. */
export async function dropIfDamaged(hash: string): Promise<void> {
  await navigator.locks.request(lockOf(hash), async () => {
    const digest = sha256.create();
    try {
      for await (const bytes of inParts((await readFile(hash)) ?? new Blob())) digest.update(bytes);
    } catch (error) {
      if (!isLostFile(error)) throw error;
    }
    if (bytesToHex(digest.digest()) !== hash) await dropBytes(hash);
  });
}

/** Frees the bytes that no row names, live or in the trash. `known` spares it a second reading of `namedFiles`. */
export async function freeUnnamedFiles(known?: KeptFile[]): Promise<void> {
  const stored = await database.fileParts.toCollection().primaryKeys();
  const named = new Set((known ?? (await namedFiles())).map(({ hash }) => hash));
  for (const hash of new Set(stored.map(([hash]) => hash))) {
    if (named.has(hash)) continue;
    // A commit may name the file again at any moment, and counts on finding it whole or not at all.
    const tables = [database.fileUses, database.files, database.fileParts];
    await navigator.locks.request(lockOf(hash), () =>
      database.transaction('rw', tables, async () => (await namedFile(hash)) ?? dropBytes(hash)),
    );
  }
  const earlier = await database.keptPdfs.toCollection().primaryKeys();
  const erased = earlier.length > 0 ? await erasedAmong(earlier) : [];
  if (erased.length > 0) await database.keptPdfs.bulkDelete(erased);
}
