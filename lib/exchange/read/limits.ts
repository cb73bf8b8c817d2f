import { Refusal } from '@/lib/text/refusal';

/** Twice a session of 100,000 captures. */
export const MAX_IMPORT_BYTES = 256 * 2 ** 20;

/** Several times what the keenest reader highlights in a lifetime. */
export const MAX_IMPORT_ROWS = 500_000;

/** Check a file's size before reading it. */
export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_IMPORT_BYTES) throw new Refusal(`It is above the limit of ${MAX_IMPORT_BYTES / 2 ** 20} MiB`);
}

export function refuseIfTooMany(rows: number): void {
  if (rows > MAX_IMPORT_ROWS) throw new Refusal(`It has more than ${MAX_IMPORT_ROWS.toLocaleString('en')} rows`);
}
