// One round between this browser's kept files and those on a disk. It keeps nothing from one round to the next, so a
// round can be cut off anywhere, and a folder that was emptied is filled like a new one.
//
// Say rows name A, B and C, and D's row is erased. The browser has A and B, and the disk has B cut short, C and D.
// The round fetches C, deletes D if it is in our own folder, and writes A and B there.

import type { KeptFile } from '@/lib/model/copy';
import { groupBy } from '@/lib/model/group-by';
import type { FILE_CALLS, FilesAt, ListedFile } from '@/lib/protocol/file-calls';
import type { RpcLink } from '@/lib/protocol/link';
import {
  type Bytes,
  checkedFiles,
  dropIfDamaged,
  erasedAmong,
  freeUnnamedFiles,
  inParts,
  isLostFile,
  namedFiles,
  readFile,
  storeFile,
} from '@/lib/store/kept-files';
import { standBack } from '@/lib/store/urgent-work';
import { fromBase64, toBase64 } from '@/lib/text/base64';
import type { FilesStatus } from '../status';

export type FileLink = Pick<RpcLink<typeof FILE_CALLS>, 'call'>;

async function* partsOnDisk(link: FileLink, at: FilesAt, { hash, size }: KeptFile): AsyncGenerator<Bytes> {
  for (let offset = 0; offset < size; ) {
    const bytes = fromBase64((await link.call('readFilePart', { at, hash, size, offset })) ?? '');
    if (!bytes?.length) return;
    offset += bytes.length;
    yield bytes;
  }
}

async function send(link: FileLink, at: FilesAt, file: KeptFile): Promise<void> {
  const content = await readFile(file.hash);
  if (!content) return;
  let offset = 0;
  try {
    for await (const bytes of inParts(content)) {
      await standBack();
      if ((await link.call('writeFilePart', { at, ...file, offset, base64: toBase64(bytes) })).isDamaged) break;
      offset += bytes.length;
    }
  } catch (error) {
    if (!isLostFile(error)) throw error;
  }
  if (offset !== file.size) await dropIfDamaged(file.hash);
}

/**
 * Gives the number of files that rows name. A step that fails does not keep the other two from being tried, and the first
 * failure is thrown at the end. `onLeft` hears before each file and after the last.
 */
export async function exchangeFiles(
  link: FileLink,
  at: FilesAt,
  onLeft?: (left: FilesStatus) => void,
): Promise<number> {
  const named = await namedFiles();
  await freeUnnamedFiles(named);
  const listed = await link.call('listFiles', { at });
  const [held, byHash] = [await checkedFiles(), groupBy(listed, ({ hash }) => hash)];
  const isOnDisk = ({ hash, size }: KeptFile, counts: (file: ListedFile) => boolean): boolean =>
    (byHash.get(hash) ?? []).some(
      (file) => counts(file) && (file.state === 'placeholder' || (file.state === 'present' && file.size === size)),
    );

  // In the synced folder any computer's copy will do. A library in the mirror is whole by itself.
  const unsent = named.filter(
    (file) => held.has(file.hash) && !isOnDisk(file, ({ isOwn }) => isOwn || at.syncFolder !== undefined),
  );
  const awaited = new Set(named.filter(({ hash }) => !held.has(hash)));
  const tell = (): void =>
    onLeft?.({ awaited: [...awaited].filter(({ isLive }) => isLive).length, unsent: unsent.length });

  async function deleteErased(): Promise<void> {
    const wanted = new Set(named.map(({ hash }) => hash));
    const hashes = await erasedAmong(listed.flatMap(({ hash, isOwn }) => (isOwn && !wanted.has(hash) ? hash : [])));
    if (hashes.length > 0) await link.call('deleteFiles', { at, hashes });
  }

  async function fetchAwaited(): Promise<void> {
    for (const file of awaited) {
      if (!isOnDisk(file, ({ state }) => state === 'present')) continue;
      tell();
      if ((await storeFile(file.hash, partsOnDisk(link, at, file))) !== 'damaged') awaited.delete(file);
    }
  }

  async function sendMissing(): Promise<void> {
    for (; unsent[0]; unsent.shift()) {
      tell();
      await send(link, at, unsent[0]);
    }
  }

  const failures: unknown[] = [];
  for (const step of [deleteErased, fetchAwaited, sendMissing]) await step().catch((error) => failures.push(error));
  tell();
  if (failures.length > 0) throw failures[0];
  return named.length;
}
