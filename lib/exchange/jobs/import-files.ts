import { keepsPdfs } from '@/lib/documents/pdf/browser/pdf-reader';
import { now } from '@/lib/model/time';
import { type FileDestination, filePassages } from '@/lib/sources/store/file-passages';
import { isSummarised } from '@/lib/sources/store/filed-sources';
import { getKeptPdf, keepPdf } from '@/lib/store/kept-pdfs';
import { messageOf } from '@/lib/text/refusal';
import type { FileText } from '../documents/file-text';
import { kindOf, readFile } from './read-document';

export interface ImportOrder extends FileDestination {
  as: 'chunks' | 'summary' | 'both';
}

/** What came of one file. One that has a `problem` may still have its passages, if only its summary failed. */
export interface ImportedDocument {
  name: string;
  passages: number;
  isSummarised: boolean;
  unreadPages: number;
  problem?: string;
}

interface Watching {
  signal: AbortSignal;
  /** Takes the share that is done, and throws once the user has cancelled. */
  onProgress(done: number): void;
}

/** So that a passage can be opened on its page. */
async function keepCopy(file: File, { fingerprint, title }: FileText['metadata']): Promise<void> {
  if (kindOf(file) !== 'PDF' || !(await keepsPdfs.get()) || (await getKeptPdf(fingerprint))) return;
  const content = new Blob([await file.arrayBuffer()], { type: 'application/pdf' });
  await keepPdf({ fingerprint, url: '', name: file.name, title, content, keptAt: now() });
}

async function addSummary({ metadata, chunks }: FileText, order: ImportOrder, watching: Watching): Promise<boolean> {
  if (await isSummarised(metadata.fingerprint, order.themeId)) return false;
  const [{ summarise }, { requireService }] = await Promise.all([
    import('@/lib/ai/summarise'),
    import('@/lib/ai/store/saved-service'),
  ]);
  const whole = { title: metadata.title, text: chunks.map(({ text }) => text).join('\n\n') };
  const text = await summarise(await requireService(), whole, watching);
  await filePassages(
    metadata,
    [{ kind: 'summary', locator: { kind: 'none' }, text, order: 0, modelWritten: true }],
    order,
  );
  return true;
}

async function importFile(file: File, order: ImportOrder, { signal, onProgress }: Watching): Promise<ImportedDocument> {
  const imported: ImportedDocument = { name: file.name, passages: 0, isSummarised: false, unreadPages: 0 };
  const readingShare = order.as === 'chunks' ? 0.8 : 0.3;
  try {
    onProgress(0);
    const read = await readFile(file, (done) => onProgress(done * readingShare));
    onProgress(readingShare);
    imported.unreadPages = read.unreadPages;
    // Cancel does not stop this, so a theme never has half a file.
    if (order.as !== 'summary') {
      imported.passages = await filePassages(read.metadata, read.chunks, order);
      await keepCopy(file, read.metadata);
    }
    if (order.as !== 'chunks') {
      const onSummarising = (done: number): void => onProgress(readingShare + done * (1 - readingShare));
      imported.isSummarised = await addSummary(read, order, { signal, onProgress: onSummarising });
    }
  } catch (error) {
    imported.problem = signal.aborted ? 'Cancelled.' : messageOf(error);
  }
  return imported;
}

/** A file that fails costs the others nothing. */
export async function importFiles(files: File[], order: ImportOrder, watching: Watching): Promise<ImportedDocument[]> {
  const results: ImportedDocument[] = [];
  for (const [index, file] of files.entries()) {
    const onProgress = (done: number): void => watching.onProgress((index + done) / files.length);
    results.push(await importFile(file, order, { ...watching, onProgress }));
  }
  return results;
}
