// Which rows name which kept files. It is noted in the commit that writes a row, so that nothing has to read every
// image to know, and so that a file is still known once its row has been erased.
import type { Change } from '@/lib/model/change';
import { FILE_PART_BYTES } from '@/lib/model/limits';
import { fileNamedBy, takeOutPixels } from '@/lib/model/named-files';
import type { Tables } from './database';

/** For bytes whose hash has just been taken. */
export async function putWholeFile(
  { files, fileParts }: Tables,
  hash: string,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<void> {
  if (await files.get(hash)) return;
  const parts = Array.from({ length: Math.ceil(bytes.length / FILE_PART_BYTES) }, (_, index) => {
    const offset = index * FILE_PART_BYTES;
    return { hash, offset, content: new Blob([bytes.subarray(offset, offset + FILE_PART_BYTES)]) };
  });
  await Promise.all([fileParts.bulkPut(parts), files.put({ hash })]);
}

/** Gives the state to store. Pixels leave their row in the very transaction that writes their file, and so are never lost. */
export async function noteFileUse(tables: Tables, given: Change): Promise<Change> {
  const { change, bytes } = takeOutPixels(given);
  const [{ table, id }, file] = [change, fileNamedBy(change)];
  if (file && bytes) await putWholeFile(tables, file.hash, bytes);
  if (file) await tables.fileUses.put({ table, id, ...file, state: change.trash ? 'trashed' : 'live' });
  else if (!change.row) await tables.fileUses.update([table, id], { state: 'erased' });
  return change;
}
