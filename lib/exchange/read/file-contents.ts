// Tells what a file is by its content, and reads all that it can give.

import { type DocumentFile, fingerprintOf } from '@/lib/documents/files/document-file';
import type { Copy } from '@/lib/model/copy';
import type { PassageText } from '@/lib/model/passage';
import { Refusal } from '@/lib/text/refusal';
import { readTextFile } from '@/lib/text/text-file';
import { chunksOf, readOwnHighlights } from './documents';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooLarge } from './limits';
import { readImport, refuseByStart } from './read-file';

export interface FileText extends Pick<DocumentFile, 'format' | 'metadata' | 'unreadPages'> {
  chunks: PassageText[];
}

/** It has `imported`, `text` or both, unless it is a document that gives neither. */
export interface FileContents {
  imported?: Imported;
  text?: FileText;
  /** Set where the two are readings of the same words, to the likelier one. A document's highlights and text are not. */
  likelier?: 'imported' | 'text';
  /** What could not be read, of a file that gives something all the same. */
  remark?: string;
  /** Of a document, which can be attached to an entry even if nothing in it can be read. */
  copy?: Pick<Copy, 'hash' | 'size' | 'name'>;
}

const MAX_TEXT_MEGABYTES = 10;

const MARKDOWN_NAME = /\.(md|markdown)$/i;
/** Any bytes can pass for prose, so here alone the name counts. */
const PROSE_NAME = /\.(md|markdown|te?xt)$|^[^.]*$/i;

const factsOf = (file: File): FileFacts => ({ name: file.name, modifiedAt: new Date(file.lastModified).toISOString() });

function textOf({ format, metadata, pages, unreadPages }: DocumentFile): FileText {
  return { format, metadata: { ...metadata, kind: 'file' }, chunks: chunksOf(pages), unreadPages };
}

export function contentsOfDocument(file: File, document: DocumentFile): FileContents {
  const highlights = readOwnHighlights(document, factsOf(file));
  const imported = highlights.contents.sources.length > 0 ? highlights : undefined;
  const copy = { hash: document.metadata.fingerprint, size: file.size, name: file.name };
  if (document.pages.length === 0) return { imported, copy, remark: document.textProblem };
  return { imported, copy, text: textOf(document), remark: imported ? undefined : highlights.skipped[0] };
}

async function readProse(file: File): Promise<FileText> {
  const isMarkdown = MARKDOWN_NAME.test(file.name);
  if (file.size > MAX_TEXT_MEGABYTES * 2 ** 20)
    throw new Refusal(`It is larger than ${MAX_TEXT_MEGABYTES} MB, the limit for a text. Split it first.`);
  const { text, title = file.name } = readTextFile(await file.arrayBuffer(), { isMarkdown });
  if (!text) throw new Refusal('It is empty.');
  const fingerprint = await fingerprintOf(new TextEncoder().encode(text));
  return textOf({
    format: isMarkdown ? 'Markdown' : 'Text',
    metadata: { kind: 'file', url: '', title, fingerprint },
    pages: [{ text, locator: { kind: 'none' } }],
    unreadPages: 0,
  });
}

/** For any file that no reader of documents takes. A picture or a film is refused by its first bytes. */
export async function contentsOfFile(file: File): Promise<FileContents> {
  const start = await file.slice(0, 1024).text();
  refuseByStart(start);
  const mayBeProse = PROSE_NAME.test(file.name);
  // A text can have a stray NUL. UTF-16 has one beside each Latin letter, and is no binary file.
  const isBinary = start.split('\0').length > 3 && !/^.{0,3}([^\0]\0){2}[^\0]/s.test(start);
  if (isBinary || (!mayBeProse && /^\s*<[!?a-z]/i.test(start)))
    throw new Refusal('ARGUS does not read this kind of file.');
  refuseIfTooLarge(file.size);

  const importing = readImport(new Uint8Array(await file.arrayBuffer()), factsOf(file));
  const imported = await (mayBeProse ? importing.catch(() => undefined) : importing);
  if (!imported) return { text: await readProse(file) };
  const text = mayBeProse ? await readProse(file).catch(() => undefined) : undefined;
  // Notes often hold a table or a BibTeX entry, where a catalogue's export is often named .txt.
  const isNotes = !/\.te?xt$/i.test(file.name) && !/^\s*(```|[{[@]|TY\s)/.test(start);
  return { imported, text, likelier: text && (isNotes ? 'text' : 'imported') };
}
