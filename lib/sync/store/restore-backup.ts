import type { Change } from '@/lib/model/change';
import type { Progress } from '@/lib/store/batches';
import { type BackupFile, readBackup } from '../backup';
import { storeBackupFiles } from './backup-files';
import { type Restored, restore } from './restore';

/** A file with any fault is refused before anything is written. */
export async function restoreBackup(file: Blob, onProgress: Progress): Promise<Restored> {
  let total = 0;
  for await (const _ of readBackup(file)) {
    total += 1;
    onProgress(0);
  }

  const files: BackupFile[] = [];
  async function* changes(): AsyncGenerator<Change> {
    for await (const entry of readBackup(file)) {
      if ('table' in entry) yield entry;
      else files.push(entry);
    }
  }
  const restored = await restore(changes(), (rows) => onProgress(rows / total));
  return { ...restored, ...(await storeBackupFiles(files, onProgress)) };
}
