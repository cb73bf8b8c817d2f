import { storedValue } from '@/lib/browser/stored-value';
import type { SyncStatus } from '../status';

export interface SyncState {
  folder: string;
  /** What the other computers call this one. */
  name: string;
  /** Nothing until the first round has said. */
  status?: SyncStatus;
}

/** The worker writes this, and screens show it. It is null while sync is off or no host runs. */
export const syncState = storedValue<SyncState | null>('session', 'syncState', null);

/** The folders that this library has synced with. One of them that is missing is unmounted, and is not made again. */
export const usedSyncFolders = storedValue<string[]>('local', 'usedSyncFolders', []);
