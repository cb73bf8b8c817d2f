import { type Change, isDamaged } from '@/lib/model/change';
import type { AnyRow } from '@/lib/model/rules';
import { hasLostWords, withValidFields } from '@/lib/model/stand-ins';
import { TABLE_NAMES } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import type { Progress } from '@/lib/store/batches';
import { currentRevision, pagesSince } from '@/lib/store/change-feed';
import { database, readClock } from '@/lib/store/database';
import { keptPdfSizes, namedFiles, readFile } from '@/lib/store/kept-files';
import { backupHeader, backupLine } from '../backup';
import { backupAsStored } from './backup-as-stored';
import { joinBackup } from './backup-files';

/** One damaged row must not make a backup unfit to restore. What cannot be mended is kept, in a line that a restore skips. */
function mended(change: Change): object {
  const row = withValidFields(change.table, change.row as AnyRow);
  if (!row) return { damaged: change };
  return { ...change, row, ...(hasLostWords(change.row as AnyRow, row) && { trash: { at: now(), listed: true } }) };
}

/** Follows the change feed to its end, so the result is of one moment although capturing goes on meanwhile. */
export async function writeBackup(onProgress: Progress, { withPdfs } = { withPdfs: true }): Promise<Blob> {
  if (!(await database.open().catch(() => undefined))) return backupAsStored(onProgress);
  const lines = new Map(TABLE_NAMES.map((table) => [table, new Map<string, string>()]));
  const latest = await currentRevision();
  for await (const { changes, revision } of pagesSince(0)) {
    for (const change of changes) {
      if (change.row) lines.get(change.table)?.set(change.id, backupLine(isDamaged(change) ? mended(change) : change));
      else lines.get(change.table)?.delete(change.id);
    }
    onProgress(revision / latest);
  }
  const files = new Map<string, Blob>();
  const leftOut = withPdfs ? undefined : await keptPdfSizes();
  for (const { hash } of await namedFiles()) {
    const content = !leftOut?.has(hash) && (await readFile(hash));
    if (content) files.set(hash, content);
  }
  const rows = [...lines.values()].flatMap((table) => [...table.values()]);
  return joinBackup(backupHeader(), rows, files, onProgress);
}

/**
 * The revision of the latest change to the research, or 0 while there is only the first empty session. Moving between
 * themes is no change. Nothing while long work is under way, of which a backup would hold only a part.
 */
export async function revisionOfWork(): Promise<number | undefined> {
  const { byTable, upgrade } = await readClock(database);
  if (upgrade || (await database.runningJobs.filter(({ isTakenBack }) => !isTakenBack).count()) > 0) return undefined;
  const { position, sessions, themes, subtopics, removed, ...work } = byTable;
  const revisions = Object.values(work);
  return revisions.length > 0 ? Math.max(...revisions, sessions ?? 0, themes ?? 0, subtopics ?? 0, removed ?? 0) : 0;
}
