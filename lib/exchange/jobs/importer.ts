// One import, from reading its files to writing them. It runs in a Worker, and its rows never cross to the screen.
//
// Take refs.bib and paper.pdf, which has two highlights and is one of the references. Each is read by itself. They are
// then planned in turn, so the highlights find the source that refs.bib is about to add. The preview is read from those
// plans, and the same plans are written. Where refs.bib names paper.pdf as an entry's file, the highlights are planned as
// a part of refs.bib, on that entry's source.

import pLimit from 'p-limit';
import type { DocumentFile } from '@/lib/documents/files/document-file';
import { getKeptPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import type { Source } from '@/lib/model/source';
import { now } from '@/lib/model/time';
import { currentRevision } from '@/lib/store/change-feed';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import type { FilePreview, ImportChoices, ImportOutcome, Lines } from '../import-preview';
import { attachDocuments, type BroughtDocument } from '../read/attachments';
import { contentsOfDocument, contentsOfFile, type FileContents, type FileText } from '../read/file-contents';
import type { Imported } from '../read/imported';
import { MAX_IMPORT_TOTAL_BYTES } from '../read/limits';
import {
  type AttachedCopies,
  additionsIn,
  type ImportPage,
  ImportWriter,
  type Plans,
  wantedOfText,
} from '../store/import-writer';
import { type ImportPlan, planImport } from '../store/plan-import';
import { PlannedLibrary } from '../store/planned-library';
import type { PdfReading } from '../zotero/annotations';
import type { ZoteroChoice } from '../zotero/libraries';
import { type MissingPdfs, ZoteroImport } from '../zotero/store/zotero-import';

const LINES_SHOWN = 200;
const SAMPLES = 3;
const SAMPLE_LENGTH = 400;

const firstOf = (lines: string[] = []): Lines => ({ lines: lines.slice(0, LINES_SHOWN), count: lines.length });

/** The parts of a file that the user wants. */
function chosenOf(id: number, { imported, text, likelier }: FileContents, choices: ImportChoices): FileContents {
  if (!imported || !text) return { imported, text };
  if (likelier) return (likelier === 'text') === choices.switchedIds.includes(id) ? { imported } : { text };
  return { ...(choices.take !== 'text' && { imported }), ...(choices.take !== 'highlights' && { text }) };
}

/** What the import takes of one file, once each document has found the entry that names it. */
interface Taken extends FileContents {
  attachment?: { namedBy: number; source?: Source };
  unattached?: string[];
}

function remarksOn(
  { session, rows, known, merges, outdatedNotes }: ImportPlan,
  wantsNew: boolean,
  isRepeatable: boolean,
): string[] {
  const present = [
    known.captures && counted(known.captures, 'capture'),
    known.sources && counted(known.sources, 'source'),
  ];
  const isContinued = wantsNew && !rows.sessions?.length && !(isRepeatable && !rows.captures?.length);
  return [
    isContinued &&
      (rows.captures?.length
        ? `Goes into the session “${session.name}”.`
        : `The session “${session.name}” holds this file already, so no new one is made.`),
    present.some(Boolean) && `Already here: ${present.filter(Boolean).join(', ')}.`,
    known.trashedCaptures > 0 && `Left in the trash: ${counted(known.trashedCaptures, 'capture')}.`,
    outdatedNotes.length > 0 && `Replaces ${counted(outdatedNotes.length, 'note')} that changed in Zotero.`,
    merges.length > 0 && `Joins ${counted(merges.length, 'PDF')} that you have read with the right entry.`,
  ].filter((remark) => remark !== false);
}

/** A bibliography has highlights where its documents have. */
function destinationOf({ holds, contents }: Imported): keyof ImportChoices['asNewSession'] | undefined {
  return holds !== 'references' ? holds : contents.captures.length > 0 ? 'highlights' : undefined;
}

function wantsNewSession(imported: Imported, { asNewSession }: ImportChoices): boolean {
  const destination = destinationOf(imported);
  return !!destination && asNewSession[destination];
}

interface Reading {
  /** With its folders. */
  path?: string;
  document?: DocumentFile;
  /** Of a PDF of Zotero's: the words under its annotations. */
  quotes?: PdfReading['quotes'];
}

export class Importer {
  private readonly files = new Map<number, FileContents & { path: string }>();
  private zotero?: { id: number; library: ZoteroImport };
  private taken?: { key: string; files: Map<number, Taken> };
  private heldBytes = 0;
  private planned?: { key: string; plans: Plans };
  private readonly inTurn = pLimit(1);
  private readonly cancelling = new AbortController();

  /** Takes a file, with what a reader of documents made of it if there is one. Gives why it cannot be read, if so. */
  async read(
    id: number,
    file: File,
    { path = file.name, document, quotes }: Reading = {},
  ): Promise<string | undefined> {
    try {
      const bytes = document?.pages.reduce((sum, { text }) => sum + text.length, 0) ?? file.size;
      const contents = document ? contentsOfDocument(file, document) : await contentsOfFile(file);
      if (this.heldBytes + bytes > MAX_IMPORT_TOTAL_BYTES)
        return `One import holds ${MAX_IMPORT_TOTAL_BYTES / 2 ** 20} MiB of text. Import this file in another.`;
      this.heldBytes += bytes;
      this.files.set(id, { ...contents, path });
      if (document && quotes) this.zotero?.library.addReading(path, document.metadata, quotes);
    } catch (error) {
      return messageOf(error);
    }
  }

  /** Takes what is chosen in Zotero as one file. Gives the PDFs that belong to it, or why it cannot be read. */
  async readZotero(
    id: number,
    choice: ZoteroChoice,
    onProgress: (done: number) => unknown,
  ): Promise<MissingPdfs | string> {
    try {
      const library = await ZoteroImport.fetch(choice, now(), onProgress);
      const pdfs = await library.pdfs();
      this.zotero = { id, library };
      this.files.set(id, { path: '' });
      return pdfs;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** By each file's id. It writes nothing. */
  preview(choices: ImportChoices): Promise<Map<number, FilePreview>> {
    return this.inTurn(async () => {
      const plans = await this.plan(choices, new Map());
      const previews = new Map<number, FilePreview>();
      const seen = new Set<string>();
      const copies = await this.copiesToKeep(choices);
      for (const [id, taken] of this.take(choices)) {
        const preview = await this.previewFile(id, taken, plans.get(id), choices, seen);
        if (copies.has(id)) preview.added.copies = 1;
        previews.set(id, preview);
      }
      return previews;
    });
  }

  cancel(): void {
    this.cancelling.abort();
  }

  async write(choices: ImportChoices, page: ImportPage): Promise<ImportOutcome> {
    const texts = new Map<number, FileText>();
    for (const [id, { text }] of this.take(choices)) if (text) texts.set(id, text);
    const copies = await this.copiesToKeep(choices);
    const plan = (failed: ReadonlyMap<number, string>): Promise<Plans> => this.inTurn(() => this.plan(choices, failed));
    return new ImportWriter({ choices, plan, copies, texts, page, signal: this.cancelling.signal }).write();
  }

  private take(choices: ImportChoices): Map<number, Taken> {
    const key = JSON.stringify([this.files.size, choices.take, choices.switchedIds]);
    if (this.taken?.key === key) return this.taken.files;
    const files = new Map<number, Taken>();
    const documents = new Map<number, BroughtDocument>();
    for (const [id, { path, ...read }] of this.files) {
      const contents = id === this.zotero?.id ? this.zotero.library.contents() : read;
      const { imported, text } = chosenOf(id, contents, choices);
      files.set(id, { ...contents, imported, text });
      if (contents.copy) documents.set(id, { id, path, fingerprint: contents.copy.hash, highlights: imported });
    }
    for (const [id, { path }] of this.files) {
      const bibliography = files.get(id) as Taken;
      if (!bibliography.imported?.attachments?.length) continue;
      const { imported, sources, unattached } = attachDocuments(bibliography.imported, path, [...documents.values()]);
      // Most bibliographies are brought without their files, and then none of those is missed.
      if (documents.size > 0) Object.assign(bibliography, { imported, unattached });
      else if (unattached.length > 0 && ![...this.files.values()].some(({ copy }) => copy))
        bibliography.remark = `It names ${counted(unattached.length, 'PDF')}. Add the folder with its files to attach them.`;
      for (const [documentId, source] of sources) {
        // A file that has no one entry is imported like any other. One of Zotero's is only kept, for its captures to open in.
        if (!source && id !== this.zotero?.id) continue;
        const { text, ...document } = files.get(documentId) as Taken;
        const attachment = { namedBy: id, source };
        files.set(documentId, {
          ...document,
          imported: undefined,
          attachment,
          ...(choices.take !== 'highlights' && { text }),
        });
        documents.delete(documentId);
      }
    }
    this.taken = { key, files };
    return files;
  }

  private async copiesToKeep(choices: ImportChoices): Promise<AttachedCopies> {
    const copies: AttachedCopies = new Map();
    const seen = new Set<string>();
    for (const [id, { copy, attachment }] of choices.keepsCopies ? this.take(choices) : []) {
      if (!copy || !attachment || seen.has(copy.hash) || (await getKeptPdf(copy.hash))?.isHere) continue;
      seen.add(copy.hash);
      copies.set(id, { ...copy, title: attachment.source?.csl.title ?? copy.name, namedBy: attachment.namedBy });
    }
    return copies;
  }

  /** The plans of the preview are written as they are, unless the library has changed since. */
  private async plan(choices: ImportChoices, leftOut: ReadonlyMap<number, string>): Promise<Plans> {
    const wanted = [...this.take(choices)].flatMap(([id, { imported }]) =>
      imported && !leftOut.has(id) ? [[id, imported] as const] : [],
    );
    const plans: Plans = new Map();
    if (wanted.length === 0) return plans;
    const key = JSON.stringify([
      wanted.map(([id]) => id),
      this.taken?.key,
      choices.sessionId,
      choices.asNewSession,
      await currentRevision(),
    ]);
    if (this.planned?.key === key) return this.planned.plans;

    const library = await PlannedLibrary.open();
    let sharedSessionId: string | undefined;
    for (const [id, imported] of wanted) {
      const isShared = destinationOf(imported) === 'highlights';
      const into = wantsNewSession(imported, choices) ? (isShared ? sharedSessionId : undefined) : choices.sessionId;
      const plan = await planImport(imported, library, into).catch((error: unknown) => new Error(messageOf(error)));
      if (isShared && !(plan instanceof Error)) sharedSessionId = plan.session.id;
      plans.set(id, plan);
    }
    this.planned = { key, plans };
    return plans;
  }

  /** `seen` has the fingerprints of the texts before this one. */
  private async previewFile(
    id: number,
    { imported, text, remark, attachment, unattached }: Taken,
    plan: ImportPlan | Error | undefined,
    choices: ImportChoices,
    seen: Set<string>,
  ): Promise<FilePreview> {
    const contents = this.files.get(id) as FileContents;
    const hasBoth = contents.imported && contents.text && !contents.likelier;
    const format = (imported ?? text ?? contents.imported ?? contents.text)?.format ?? (attachment ? 'PDF' : '');
    const asksTake = hasBoth || (attachment && contents.text);
    const preview: FilePreview = {
      format: hasBoth ? `${format} with highlights` : format,
      otherFormat: contents.likelier && (imported ? contents.text : contents.imported)?.format,
      asks: [imported && destinationOf(imported), asksTake && 'take', text && 'text'].filter(
        Boolean,
      ) as FilePreview['asks'],
      added: {},
      remarks: [attachment?.source && `Attached to ${attachment.source.citeKey}.`, remark, imported?.hint].filter(
        (each) => each !== undefined,
      ),
      samples: [],
      skipped: firstOf(imported?.skipped),
      warnings: firstOf(imported?.warnings),
      citeKeys: firstOf(),
      unattached: firstOf(unattached),
    };
    if (!imported && !text && !attachment) return { ...preview, remarks: [], problem: remark };
    if (plan instanceof Error) preview.problem = plan.message;
    else if (plan && imported) {
      preview.added = additionsIn(plan);
      preview.remarks.push(...remarksOn(plan, wantsNewSession(imported, choices), !!imported.hasLastingIds));
      preview.citeKeys = firstOf(plan.remarks);
      preview.samples = (plan.rows.captures ?? [])
        .slice(0, SAMPLES)
        .map(({ id, text, title }) => ({ id, title, text: text.slice(0, SAMPLE_LENGTH) }));
    }
    if (!text) return preview;

    const isRepeat = seen.has(text.metadata.fingerprint);
    seen.add(text.metadata.fingerprint);
    const { chunks, summary } = isRepeat ? { chunks: [], summary: false } : await wantedOfText(text, choices);
    Object.assign(preview.added, { passages: chunks.length, summaries: Number(summary) });
    if (isRepeat) preview.remarks.push('An earlier file has the same text.');
    else if (chunks.length === 0 && !summary) preview.remarks.push('This theme has its text already.');
    else if (text.unreadPages > 0)
      preview.remarks.push(`${counted(text.unreadPages, 'page has', 'pages have')} no extractable text.`);
    return preview;
  }
}
