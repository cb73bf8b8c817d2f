import { now } from '@/lib/model/time';
import type { Progress } from '@/lib/store/batches';
import { inParts, isLostFile, keptPdfSizes, storeFile } from '@/lib/store/kept-files';
import { type BackupFile, backupEnd, partLine } from '../backup';

/** A browser writes a long stream's Blob to disk as it grows. One that is made of parts stays in memory. */
async function blobOfLines(lines: AsyncIterator<string>): Promise<Blob> {
  // The browser would give an error of its own in place of this one.
  let failure: unknown;
  const stream = new ReadableStream({
    async pull(controller) {
      const { done, value } = await lines.next().catch((error: unknown) => Promise.reject((failure = error)));
      if (done) controller.close();
      else controller.enqueue(new TextEncoder().encode(value));
    },
  });
  return new Response(stream).blob().catch((error: unknown) => Promise.reject(failure ?? error));
}

/** A whole backup, from its header, the lines of its rows, and the files by their hashes. */
export async function joinBackup(
  header: string,
  rows: BlobPart[],
  files: Map<string, Blob>,
  onProgress: Progress,
): Promise<Blob> {
  const total = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  let [done, entries] = [0, rows.length];
  async function* partLines(): AsyncGenerator<string> {
    for (const [hash, content] of files) {
      try {
        for await (const bytes of inParts(content)) {
          onProgress((done += bytes.length) / total);
          entries += 1;
          yield partLine(hash, bytes);
        }
      } catch (error) {
        // A file that the browser has lost must not cost the backup of all else.
        if (!isLostFile(error)) throw error;
      }
    }
  }
  const parts = await blobOfLines(partLines());
  return new Blob([header, ...rows, parts, backupEnd(entries, now())], { type: 'application/jsonl' });
}

export interface RestoredFiles {
  /** The kept PDFs that the library did not have. */
  pdfs: number;
  /** The files whose bytes in the backup do not give their hash. */
  damagedFiles: number;
}

/** Call it once the backup's rows are in, since a file that no row names is passed over. */
export async function storeBackupFiles(files: BackupFile[], onProgress: Progress): Promise<RestoredFiles> {
  const restored = { pdfs: 0, damagedFiles: 0 };
  const pdfs = await keptPdfSizes();
  for (const [index, { hash, parts }] of files.entries()) {
    onProgress(index / files.length);
    const arrived = await storeFile(hash, parts());
    if (arrived === 'stored' && pdfs.has(hash)) restored.pdfs += 1;
    if (arrived === 'damaged') restored.damagedFiles += 1;
  }
  return restored;
}
