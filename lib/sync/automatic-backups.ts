// When ARGUS saves a backup by itself, and which of the earlier ones then go.

/** One for each of the latest days on which something changed. */
export const BACKUPS_KEPT = 5;
export const BACKUP_FOLDER = 'ARGUS backups';

/** With more than this, the kept PDFs are left out, since the downloads folder would hold them several times over. */
export const MOST_BYTES_OF_PDFS = 500_000_000;

const HOUR_MS = 3_600_000;

export interface SavedBackup {
  /** Within the downloads folder. */
  name: string;
  /** As the browser tells it. */
  path: string;
  at: string;
  revision: number;
  lacksPdfs: boolean;
}

/** What one library has saved. No other file is ever deleted. */
export interface BackupRecord {
  libraryId: string;
  /** The oldest first. */
  saved: SavedBackup[];
  /** Of the last attempt. */
  failure?: { at: string; message: string };
}

const dayOf = (time: string | Date): string => new Date(time).toLocaleDateString('sv');
/** A clock that has been set back must not put the next one off. */
const isAnHourFrom = (time: string, now: Date): boolean => Math.abs(now.getTime() - Date.parse(time)) >= HOUR_MS;

/** `revision` is that of the latest work. A young library can double within a day, and that day's backup is then renewed. */
export function isBackupDue({ saved, failure }: BackupRecord, revision: number, now: Date): boolean {
  if (revision === 0 || (failure && !isAnHourFrom(failure.at, now))) return false;
  const last = saved.at(-1);
  if (!last) return true;
  if (dayOf(last.at) !== dayOf(now)) return revision !== last.revision;
  return revision >= 2 * last.revision && isAnHourFrom(last.at, now);
}

/** The library is in the name, so that a wiped browser's backups never take the place of the earlier library's. */
export function backupName(libraryId: string, now: Date): string {
  const time = now.toLocaleTimeString('sv').replace(/\D/g, '');
  return `${BACKUP_FOLDER}/library-${dayOf(now)}-${time}-${libraryId.split('_').at(-1)}.argus.jsonl`;
}

/** All but the last of each of the latest days. */
export function outdatedBackups(saved: SavedBackup[]): SavedBackup[] {
  const lastOfDays = saved.filter(
    (backup, index) => !saved.slice(index + 1).some(({ at }) => dayOf(at) === dayOf(backup.at)),
  );
  const kept = lastOfDays.slice(-BACKUPS_KEPT);
  return saved.filter((backup) => !kept.includes(backup));
}
