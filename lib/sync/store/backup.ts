import { type Change, isDamaged } from '@/lib/model/change';
import type { AnyRow } from '@/lib/model/rules';
import { hasLostWords, withValidFields } from '@/lib/model/stand-ins';
import { TABLE_NAMES } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import type { Progress } from '@/lib/store/batches';
import { currentRevision, pagesSince } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { listKeptPdfs } from '@/lib/store/kept-pdfs';
import { toDataUrl } from '@/lib/text/data-url';
import { backupEnd, backupHeader, backupLine } from '../backup';
import { backupAsStored } from './backup-as-stored';

/** One damaged row must not make a backup unfit to restore. What cannot be mended is kept, in a line that a restore skips. */
function mended(change: Change): object {
  const row = withValidFields(change.table, change.row as AnyRow);
  if (!row) return { damaged: change };
  return { ...change, row, ...(hasLostWords(change.row as AnyRow, row) && { trash: { at: now(), listed: true } }) };
}

/** Follows the change feed to its end, so the result is of one moment although capturing goes on meanwhile. */
export async function writeBackup(onProgress: Progress, { withPdfs } = { withPdfs: false }): Promise<Blob> {
  if (!(await database.open().catch(() => undefined))) return backupAsStored(onProgress, { withPdfs });
  const lines = new Map(TABLE_NAMES.map((table) => [table, new Map<string, string>()]));
  const latest = await currentRevision();
  for await (const { changes, revision } of pagesSince(0)) {
    for (const change of changes) {
      if (change.row) lines.get(change.table)?.set(change.id, backupLine(isDamaged(change) ? mended(change) : change));
      else lines.get(change.table)?.delete(change.id);
    }
    onProgress(revision / latest);
  }
  const entries: BlobPart[] = [...lines.values()].flatMap((table) => [...table.values()]);
  for (const { content, ...pdf } of withPdfs ? await listKeptPdfs() : []) {
    // As a blob, each line can leave memory before the next is made.
    entries.push(new Blob([backupLine({ pdf: { ...pdf, dataUrl: await toDataUrl(content) } })]));
    onProgress(1);
  }
  return new Blob([backupHeader(), ...entries, backupEnd(entries.length, now())], { type: 'application/jsonl' });
}
