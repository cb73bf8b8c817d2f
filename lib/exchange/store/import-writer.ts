// Writes the files of one import as one step of Undo: first each file's plan, then the copy of each attached document, then
// each document's passages and its summary. A checkpoint follows each of these parts, so a failure or Cancel takes back
// only the part that it cuts short.

import { addCopy } from '@/lib/documents/pdf/store/kept-pdfs';
import type { Copy } from '@/lib/model/copy';
import { newId } from '@/lib/model/ids';
import type { PassageText } from '@/lib/model/passage';
import type { TaggedTable } from '@/lib/model/tag';
import { filePassages, lackingOfFile } from '@/lib/sources/store/file-passages';
import { BATCH_ROWS, CHECKPOINT, commitInBatches } from '@/lib/store/batches';
import { type Command, commit } from '@/lib/store/commit';
import { moveTo } from '@/lib/store/position';
import { messageOf, Refusal } from '@/lib/text/refusal';
import {
  type Additions,
  addsAnything,
  type ImportChoices,
  type ImportOutcome,
  sumOfAdditions,
} from '../import-preview';
import type { FileText } from '../read/file-contents';
import { IMPORT_LABEL } from './free-ids';
import type { ImportPlan } from './plan-import';
import { importCommands } from './write-import';

/** By each file's id: its plan, or why it has none. */
export type Plans = Map<number, ImportPlan | Error>;

/** By each attached document's id: its copy, and the id of the file that names it. */
export type AttachedCopies = Map<number, Pick<Copy, 'hash' | 'size' | 'name' | 'title'> & { namedBy: number }>;

/** What the import needs of the page that started it. */
export interface ImportPage {
  onProgress(done: number): unknown;
  /** Hears that some of a file is in the library to stay. */
  onWritten(id: number): unknown;
  summarise(whole: { title: string; text: string }): Promise<string>;
}

interface Work {
  choices: ImportChoices;
  /** Plans the files that have rows to add, but for those that have failed. */
  plan(failed: ReadonlyMap<number, string>): Promise<Plans>;
  copies: AttachedCopies;
  texts: Map<number, FileText>;
  page: ImportPage;
  signal: AbortSignal;
}

type Commands = AsyncGenerator<Command | typeof CHECKPOINT>;

/** Something of one file was refused, which is no reason to stop the others. */
class RefusedFile extends Error {
  constructor(
    readonly id: number,
    cause: unknown,
  ) {
    super(messageOf(cause));
  }
}

export function additionsIn({ rows, matches, merges, placings, taggings }: ImportPlan): Additions {
  const counts = Object.entries(rows).map(([table, { length }]) => [table, length]);
  const updatedIds = new Set([...matches.map(({ id }) => id), ...merges.map(({ keptId }) => keptId)]);
  const tagged = (table: TaggedTable): number => taggings.filter((each) => each.table === table).length;
  return {
    ...Object.fromEntries(counts),
    updatedSources: updatedIds.size,
    placedCaptures: placings.length,
    taggedCaptures: tagged('captures'),
    taggedSources: tagged('sources'),
  };
}

/** What the user wants of a text, and the theme lacks. */
export async function wantedOfText(
  text: FileText,
  { themeId, textAs }: ImportChoices,
): ReturnType<typeof lackingOfFile> {
  const { chunks, summary } = await lackingOfFile(text.metadata, text.chunks, themeId);
  return { chunks: textAs === 'summary' ? [] : chunks, summary: textAs !== 'chunks' && summary };
}

export class ImportWriter {
  private readonly problems = new Map<number, string>();
  private readonly addedIds = new Set<number>();
  private added: Additions = {};
  private unrated = 0;
  private arePlansWritten = false;
  /** The session to go to afterwards: a new one, if there is any. */
  private shownSessionId?: string;
  private readonly commits = { done: 0, expected: 0 };

  constructor(private readonly work: Work) {}

  async write(): Promise<ImportOutcome> {
    const groupId = newId('step');
    const ending = await this.commitAll(groupId);
    const { shownSessionId: sessionId, added, unrated, problems } = this;
    if (sessionId) await commit({ run: (changes) => moveTo(changes, { sessionId }) });
    const files = this.addedIds.size;
    return { ...ending, added, files, unrated, problems, groupId: files > 0 ? groupId : undefined };
  }

  private async commitAll(groupId: string): Promise<Pick<ImportOutcome, 'isCancelled' | 'failure'>> {
    const { signal } = this.work;
    for (;;) {
      try {
        await commitInBatches(this.whatIsLeft(), { label: IMPORT_LABEL, groupId, signal, allOrNothing: true });
        return { isCancelled: false };
      } catch (error) {
        if (signal.aborted) return { isCancelled: true };
        if (!(error instanceof RefusedFile)) return { isCancelled: false, failure: messageOf(error) };
        this.problems.set(error.id, error.message);
      }
    }
  }

  /** After a refusal the files are planned anew, since a later plan may lean on the rows that were refused. */
  private async *whatIsLeft(): Commands {
    const { plan, copies, texts } = this.work;
    if (!this.arePlansWritten) yield* this.writePlans(await plan(this.problems));
    this.arePlansWritten = true;
    // The row is a part of the step, or Undo would leave each source behind with its copy. The page adds the bytes.
    for (const [id, { namedBy, ...copy }] of copies) {
      copies.delete(id);
      if (!this.problems.has(namedBy)) yield* this.writePart(id, [addCopy({ ...copy, url: '' })], { copies: 1 });
    }
    for (const [id, text] of texts) {
      texts.delete(id);
      yield* this.writeText(id, text);
    }
  }

  private async *writePlans(plans: Plans): Commands {
    const { choices, copies, texts } = this.work;
    const parts: [id: number, ImportPlan, Command[]][] = [];
    this.commits.expected = this.commits.done + copies.size;
    for (const [id, plan] of plans) {
      if (plan instanceof Error) this.problems.set(id, plan.message);
      else parts.push([id, plan, importCommands(plan)]);
    }
    for (const [, , { length }] of parts) this.commits.expected += length;
    for (const { chunks } of texts.values()) {
      if (choices.textAs !== 'summary') this.commits.expected += Math.ceil(chunks.length / BATCH_ROWS);
      if (choices.textAs !== 'chunks') this.commits.expected += 1;
    }

    for (const [id, plan, commands] of parts) {
      yield* this.writePart(id, commands, additionsIn(plan));
      this.unrated += plan.rows.captures?.filter(({ weight }) => weight === 'neutral').length ?? 0;
      const showsNewSession = (this.shownSessionId ?? choices.sessionId) !== choices.sessionId;
      if (this.addedIds.has(id) && !showsNewSession) this.shownSessionId = plan.session.id;
    }
  }

  private async *writeText(id: number, text: FileText): Commands {
    const { choices, page, signal } = this.work;
    const { metadata } = text;
    const { chunks, summary } = await wantedOfText(text, choices);
    yield* this.writePart(id, filePassages(metadata, chunks, choices.themeId), { passages: chunks.length });
    if (!summary) return;
    signal.throwIfAborted();
    const whole = { title: metadata.title, text: text.chunks.map((chunk) => chunk.text).join('\n\n') };
    const written = await page.summarise(whole).catch((error: unknown) => {
      throw new RefusedFile(id, error);
    });
    const passage: PassageText = {
      kind: 'summary',
      locator: { kind: 'none' },
      text: written,
      order: 0,
      modelWritten: true,
    };
    yield* this.writePart(id, filePassages(metadata, [passage], choices.themeId), { summaries: 1 });
  }

  private async *writePart(id: number, commands: Command[], added: Additions): Commands {
    const { page } = this.work;
    const blameFile = (error: unknown): never => {
      throw error instanceof Refusal ? new RefusedFile(id, error) : error;
    };
    for (const { run } of commands) {
      yield { run: (changes) => run(changes).catch(blameFile) };
      this.commits.done += 1;
      void page.onProgress(this.commits.done / this.commits.expected);
    }
    yield CHECKPOINT;
    if (addsAnything(added)) this.addedIds.add(id);
    this.added = sumOfAdditions([this.added, added]);
    await page.onWritten(id);
  }
}
