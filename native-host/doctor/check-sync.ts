import { dirname } from 'node:path';
import { counted } from '@/lib/text/excerpt';
import { tryWriting } from '../sync/choose-folder';
import { FolderOnDisk } from '../sync/folder-on-disk';
import { exists, FolderFault, MissingFolder, SyncPlace } from '../sync/sync-place';
import type { Diagnosis } from './diagnosis';

/** A running host has made the folder if it was to be made. With none, a missing folder may be one that is yet to come. */
export async function checkSyncFolder(path: string, mirrorFolder: string, isHostRunning: boolean): Promise<Diagnosis> {
  const place = new SyncPlace(path, mirrorFolder);
  try {
    const computers = new Set((await new FolderOnDisk(place).list()).map(({ computerId }) => computerId));
    await tryWriting(place);
    return {
      message: `The sync folder ${path} can be written, and has files of ${counted(computers.size, 'computer')}.`,
    };
  } catch (error) {
    if (!(error instanceof FolderFault)) throw error;
    const { fault: message, remedy } = error;
    if (isHostRunning || !(error instanceof MissingFolder) || !(await exists(dirname(path))))
      return { message, remedy };
    return {
      message,
      remedy: `ARGUS makes it for a library that has not synced there yet. Otherwise: ${remedy}`,
      minor: true,
    };
  }
}
