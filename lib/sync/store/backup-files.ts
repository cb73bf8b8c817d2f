import { now } from '@/lib/model/time';
import type { Progress } from '@/lib/store/batches';
import { inParts, isLostFile, namedFile, storeFile } from '@/lib/store/kept-files';
import { type BackupFile, backupEnd, partLine } from '../backup';

/** The lines of one file, as Blobs, so that each can leave memory before the next is made. */
async function linesOfFile(hash: string, content: Blob, onPart: (bytes: number) => void): Promise<Blob[]> {
  const lines: Blob[] = [];
  try {
    for await (const bytes of inParts(content)) {
      lines.push(new Blob([partLine(hash, bytes)]));
      onPart(bytes.length);
    }
  } catch (error) {
    // A file that the browser has lost must not cost the backup of all else.
    if (!isLostFile(error)) throw error;
    return [];
  }
  return lines;
}

/** A whole backup, from its header, the lines of its rows, and the files by their hashes. */
export async function joinBackup(
  header: string,
  rows: BlobPart[],
  files: Map<string, Blob>,
  onProgress: Progress,
): Promise<Blob> {
  const total = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const parts: Blob[] = [];
  for (const [hash, content] of files)
    parts.push(...(await linesOfFile(hash, content, (bytes) => onProgress((done += bytes) / total))));
  const end = backupEnd(rows.length + parts.length, now());
  return new Blob([header, ...rows, ...parts, end], { type: 'application/jsonl' });
}

export interface RestoredFiles {
  /** The kept PDFs that the library did not have. */
  pdfs: number;
  /** The PDFs and images whose bytes in the backup do not give their hash. */
  damagedFiles: number;
}

/** Call it once the backup's rows are in, since a file that no row names is passed over. */
export async function storeBackupFiles(files: BackupFile[], onProgress: Progress): Promise<RestoredFiles> {
  const restored = { pdfs: 0, damagedFiles: 0 };
  for (const [index, { hash, parts }] of files.entries()) {
    onProgress(index / files.length);
    const arrived = await storeFile(hash, parts());
    if (arrived === 'stored' && (await namedFile(hash))?.table === 'copies') restored.pdfs += 1;
    if (arrived === 'damaged') restored.damagedFiles += 1;
  }
  return restored;
}
