// One import, from reading its files to writing them. It runs in a Worker, and its rows never cross to the screen.
//
// Take refs.bib and paper.pdf, which has two highlights and is one of the references. Each is read by itself. They are
// then planned in turn, so the highlights find the source that refs.bib is about to add. The preview is read from those
// plans, and the same plans are written.

import pLimit from 'p-limit';
import type { DocumentFile } from '@/lib/documents/files/document-file';
import { currentRevision } from '@/lib/store/change-feed';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import type { FilePreview, ImportChoices, ImportOutcome, Lines } from '../import-preview';
import { contentsOfDocument, contentsOfFile, type FileContents, type FileText } from '../read/file-contents';
import type { Imported } from '../read/imported';
import { MAX_IMPORT_TOTAL_BYTES } from '../read/limits';
import { additionsIn, type ImportPage, ImportWriter, type Plans, wantedOfText } from '../store/import-writer';
import { type ImportPlan, planImport } from '../store/plan-import';
import { PlannedLibrary } from '../store/planned-library';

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

function remarksOn({ session, rows, known }: ImportPlan, wantsNew: boolean): string[] {
  const present = [
    known.captures && counted(known.captures, 'capture'),
    known.sources && counted(known.sources, 'source'),
  ];
  const isContinued = wantsNew && !rows.sessions?.length;
  return [
    isContinued &&
      (rows.captures?.length
        ? `Goes into the session “${session.name}”.`
        : `The session “${session.name}” holds this file already, so no new one is made.`),
    present.some(Boolean) && `Already here: ${present.filter(Boolean).join(', ')}.`,
  ].filter((remark) => remark !== false);
}

const wantsNewSession = ({ holds }: Imported, { asNewSession }: ImportChoices): boolean =>
  holds !== 'references' && asNewSession[holds];

export class Importer {
  private readonly files = new Map<number, FileContents>();
  private heldBytes = 0;
  private planned?: { key: string; plans: Plans };
  private readonly inTurn = pLimit(1);
  private readonly cancelling = new AbortController();

  /** Takes a file, with what a reader of documents made of it if there is one. Gives why it cannot be read, if so. */
  async read(id: number, file: File, document?: DocumentFile): Promise<string | undefined> {
    try {
      const bytes = document?.pages.reduce((sum, { text }) => sum + text.length, 0) ?? file.size;
      const contents = document ? contentsOfDocument(file, document) : await contentsOfFile(file);
      if (this.heldBytes + bytes > MAX_IMPORT_TOTAL_BYTES)
        return `One import holds ${MAX_IMPORT_TOTAL_BYTES / 2 ** 20} MiB of text. Import this file in another.`;
      this.heldBytes += bytes;
      this.files.set(id, contents);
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
      for (const [id, contents] of this.files)
        previews.set(id, await this.previewFile(id, contents, plans.get(id), choices, seen));
      return previews;
    });
  }

  cancel(): void {
    this.cancelling.abort();
  }

  write(choices: ImportChoices, page: ImportPage): Promise<ImportOutcome> {
    const texts = new Map<number, FileText>();
    for (const [id, contents] of this.files) {
      const { text } = chosenOf(id, contents, choices);
      if (text) texts.set(id, text);
    }
    const plan = (failed: ReadonlyMap<number, string>): Promise<Plans> => this.inTurn(() => this.plan(choices, failed));
    return new ImportWriter({ choices, plan, texts, page, signal: this.cancelling.signal }).write();
  }

  /** The plans of the preview are written as they are, unless the library has changed since. */
  private async plan(choices: ImportChoices, leftOut: ReadonlyMap<number, string>): Promise<Plans> {
    const wanted = [...this.files].flatMap(([id, contents]) => {
      const { imported } = chosenOf(id, contents, choices);
      return imported && !leftOut.has(id) ? [[id, imported] as const] : [];
    });
    const plans: Plans = new Map();
    if (wanted.length === 0) return plans;
    const key = JSON.stringify([
      wanted.map(([id]) => id),
      choices.sessionId,
      choices.asNewSession,
      await currentRevision(),
    ]);
    if (this.planned?.key === key) return this.planned.plans;

    const library = await PlannedLibrary.open();
    let sharedSessionId: string | undefined;
    for (const [id, imported] of wanted) {
      const isShared = imported.holds === 'highlights';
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
    contents: FileContents,
    plan: ImportPlan | Error | undefined,
    choices: ImportChoices,
    seen: Set<string>,
  ): Promise<FilePreview> {
    const { imported, text } = chosenOf(id, contents, choices);
    const hasBoth = contents.imported && contents.text && !contents.likelier;
    const format = (imported ?? text)?.format ?? '';
    const preview: FilePreview = {
      format: hasBoth ? `${format} with highlights` : format,
      otherFormat: contents.likelier && (imported ? contents.text : contents.imported)?.format,
      asks: [imported && imported.holds !== 'references' && imported.holds, hasBoth && 'take', text && 'text'].filter(
        Boolean,
      ) as FilePreview['asks'],
      added: {},
      remarks: [contents.remark, imported?.hint].filter((remark) => remark !== undefined),
      samples: [],
      skipped: firstOf(imported?.skipped),
      warnings: firstOf(imported?.warnings),
      citeKeys: firstOf(),
    };
    if (plan instanceof Error) preview.problem = plan.message;
    else if (plan && imported) {
      preview.added = additionsIn(plan);
      preview.remarks.push(...remarksOn(plan, wantsNewSession(imported, choices)));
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
