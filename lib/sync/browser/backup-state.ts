import { storedValue } from '@/lib/browser/stored-value';
import type { BackupRecord } from '../automatic-backups';

/** ARGUS itself switches this off where the browser would ask at each backup. */
export const backsUpItself = storedValue('local', 'backsUpItself', true);

/** The worker writes this, and screens show it. */
export const backupRecord = storedValue<BackupRecord>('local', 'backupRecord', { libraryId: '', saved: [] });
