import type { Change } from '@/lib/model/change';
import type { Progress } from '@/lib/store/batches';
import { type BackupFile, readBackup } from '../backup';
import { storeBackupFiles } from './backup-files';
import { previewRestore, type Restored, type RestorePreview, restore } from './restore';

type Files = Awaited<ReturnType<typeof storeBackupFiles>>;

/** By file that has been read to its end without a fault, how many rows it has. */
const rowsIn = new WeakMap<Blob, number>();

async function* changesIn(file: Blob, files: BackupFile[] = []): AsyncGenerator<Change> {
  let rows = 0;
  for await (const entry of readBackup(file)) {
    if (!('table' in entry)) files.push(entry);
    else {
      rows += 1;
      yield entry;
    }
  }
  rowsIn.set(file, rows);
}

/** It throws if the file has any fault. */
export function previewBackup(file: Blob, onProgress: Progress): Promise<RestorePreview> {
  return previewRestore(changesIn(file), () => onProgress(0));
}

/** A file with any fault is refused before anything is written. */
export async function restoreBackup(file: Blob, onProgress: Progress): Promise<Restored & Files> {
  if (!rowsIn.has(file)) await previewBackup(file, onProgress);
  const files: BackupFile[] = [];
  const restored = await restore(changesIn(file, files), (rows) => onProgress(rows / (rowsIn.get(file) ?? rows)));
  return { ...restored, ...(await storeBackupFiles(files, onProgress)) };
}
