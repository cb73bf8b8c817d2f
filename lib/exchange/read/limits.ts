import { Refusal } from '@/lib/text/refusal';

/** Twice a session of 100,000 captures. */
export const MAX_IMPORT_BYTES = 256 * 2 ** 20;

/** Several times what the keenest reader highlights in a lifetime. */
export const MAX_IMPORT_ROWS = 500_000;

/** Several times a large reference manager's folder of papers. */
export const MAX_IMPORT_FILES = 20_000;

/** All the files of an import are held until it is written. A document counts by its text: some 8,000 papers. */
export const MAX_IMPORT_TOTAL_BYTES = 512 * 2 ** 20;

/** What systems and editors leave beside the user's files: hidden ones, thumbnails, lock files and their own backups. */
const SYSTEM_NAME =
  /^(\.|~\$)|~$|^(__MACOSX|Thumbs\.db|ehthumbs\.db|desktop\.ini|Icon\r|\$RECYCLE\.BIN|System Volume Information|lost\+found|node_modules)$/i;

export const isSystemName = (name: string): boolean => SYSTEM_NAME.test(name);

/** For walking a folder that was dropped. */
export const FOLDER_LIMITS = { skips: isSystemName, limit: MAX_IMPORT_FILES };

/** Check a file's size before reading it. */
export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_IMPORT_BYTES) throw new Refusal(`It is above the limit of ${MAX_IMPORT_BYTES / 2 ** 20} MiB`);
}

export function refuseIfTooMany(rows: number): void {
  if (rows > MAX_IMPORT_ROWS) throw new Refusal(`It has more than ${MAX_IMPORT_ROWS.toLocaleString('en')} rows`);
}
