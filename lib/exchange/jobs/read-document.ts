import { fingerprintOf } from '@/lib/documents/pdf/describe-pdf';
import { Refusal } from '@/lib/text/refusal';
import { readTextFile } from '@/lib/text/text-file';
import { chunksOf, type FileText } from '../documents/file-text';

const MEGABYTE = 1024 ** 2;

const KINDS = [
  { name: 'PDF', endings: ['.pdf'], maxMegabytes: 200 },
  { name: 'Markdown', endings: ['.md', '.markdown'], maxMegabytes: 10 },
  { name: 'text', endings: ['.txt', '.text'], maxMegabytes: 10 },
] as const;

export const FILE_ENDINGS = KINDS.flatMap(({ endings }) => endings);

/** Refuses a file by its name and size alone, before any of it is read. */
export function kindOf({ name, size }: File): (typeof KINDS)[number]['name'] {
  const kind = KINDS.find(({ endings }) => endings.some((ending) => name.toLowerCase().endsWith(ending)));
  if (!kind) throw new Refusal('ARGUS imports PDF, text and Markdown. Save it as one of these.');
  if (size > kind.maxMegabytes * MEGABYTE)
    throw new Refusal(`It is larger than ${kind.maxMegabytes} MB, the limit for a ${kind.name} file. Split it first.`);
  return kind.name;
}

/** Extracts a file's text on this computer. `onProgress` takes the share that is done, and may throw to cancel. */
export async function readFile(file: File, onProgress: (done: number) => void): Promise<FileText> {
  const kind = kindOf(file);
  if (kind === 'PDF') return (await import('./read-pdf-document')).readPdfDocument(file, onProgress);
  const { text, title = file.name } = readTextFile(await file.arrayBuffer(), { isMarkdown: kind === 'Markdown' });
  if (!text) throw new Refusal('The file is empty.');
  const fingerprint = await fingerprintOf(new TextEncoder().encode(text));
  return {
    metadata: { kind: 'file', url: '', title, fingerprint },
    chunks: chunksOf([{ text, locator: { kind: 'none' } }]),
    unreadPages: 0,
  };
}
