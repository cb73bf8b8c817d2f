import { type Signal, signal } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import { sendMessage } from '@/lib/browser/messages';
import { type WorkerClient, workerClient } from '@/lib/browser/worker-calls';
import { readerOfFile } from '@/lib/documents/jobs/kinds';
import { readKeptPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import type { Progress } from '@/lib/store/batches';
import { messageOf, Refusal } from '@/lib/text/refusal';
import type { FilePreview, ImportChoices, ImportOutcome } from '../import-preview';
import { matchPaths } from '../read/file-paths';
import { isSystemName, MAX_IMPORT_FILES } from '../read/limits';
import type { ImportPage } from '../store/import-writer';
import type { ZoteroChoice } from '../zotero/libraries';
import type { WantedPdf } from '../zotero/store/wanted-pdfs';
import type { MissingPdfs } from '../zotero/store/zotero-import';
import type { Importer } from './importer';

interface BroughtFile {
  /** With its folders, where the user brought a folder. */
  path: string;
  file: File;
  /** What Zotero knows of it. */
  pdf?: WantedPdf;
}

type Brought = BroughtFile | { path: string; zotero: ZoteroChoice };

export type ImportRow = Brought & {
  id: number;
  /** A signal of its own, so that reading one of thousands of files redraws one row. */
  state: Signal<'waiting' | 'reading' | 'read' | { problem: string }>;
  keepCopy?(): Promise<void>;
};

/** A folder that the user chose counts, whatever its own name. */
function isSystemPath(path: string): boolean {
  const names = path.split('/');
  return names.slice(names.length > 1 ? 1 : 0).some(isSystemName);
}

const FILE_LIMIT = `One import takes ${MAX_IMPORT_FILES.toLocaleString('en')} files.`;

const startWorker = (): Worker => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' });

async function summariseWhole(whole: { title: string; text: string }, signal: AbortSignal): Promise<string> {
  const [{ summarise }, { requireService }] = await Promise.all([
    import('@/lib/ai/summarise'),
    import('@/lib/ai/store/saved-service'),
  ]);
  return summarise(await requireService(), whole, { signal, onProgress: () => signal.throwIfAborted() });
}

/** Commits in a Worker do not wake the mirror. A background that misses this catches up when it next starts. */
const wakeMirror = (): Promise<unknown> =>
  Promise.resolve()
    .then(() => sendMessage('libraryChanged'))
    .catch(() => undefined);

/** The page's side of one import. It reads files as they come, and keeps a preview in step with the user's choices. */
export class ImportJob {
  readonly rows = signal<ImportRow[]>([]);
  readonly choices: Signal<ImportChoices>;
  /** By each readable row's id. While `isBusy`, they are out of date. */
  readonly previews = signal(new Map<number, FilePreview>());
  readonly isBusy = signal(false);
  /** The share of the files that is read. */
  readonly progress = signal(0);
  readonly problem = signal('');
  /** Once Zotero has been read. `wanted` loses each PDF that is found. */
  readonly zoteroPdfs = signal<(MissingPdfs & { hasLooked?: boolean }) | undefined>(undefined);
  private readonly closing = new AbortController();
  private working = Promise.resolve();

  constructor(
    place: Pick<ImportChoices, 'sessionId' | 'themeId'>,
    private readonly worker: WorkerClient<Importer> = workerClient(startWorker),
  ) {
    const asNewSession = { session: true, highlights: false };
    this.choices = signal({
      ...place,
      asNewSession,
      take: 'both',
      textAs: 'chunks',
      switchedIds: [],
      keepsCopies: true,
    });
  }

  /** Resolves once the preview has them. */
  add(files: { path: string; file: File }[]): Promise<void> {
    const wanted = files.filter(({ path }) => !isSystemPath(path));
    if (wanted.length === 0) return this.refuse('That holds no files, or only hidden ones.');
    if (this.rows.peek().length + wanted.length > MAX_IMPORT_FILES)
      return this.refuse(`${FILE_LIMIT} Bring the folders within this one separately.`);
    const byPath = new Intl.Collator('en', { numeric: true });
    this.addRows(wanted.sort((a, b) => byPath.compare(a.path, b.path)));
    return this.refresh();
  }

  /** A library's highlights would swamp the session at hand, so they get one of their own unless the user says otherwise. */
  addZotero(zotero: ZoteroChoice): Promise<void> {
    this.addRows([{ path: 'Zotero', zotero }]);
    return this.choose({ asNewSession: { session: true, highlights: true } });
  }

  /** Of a whole folder, it reads only the PDFs that belong to what was chosen in Zotero, and that ARGUS lacks. */
  addZoteroFiles(files: { path: string; file: File }[]): Promise<void> {
    const wanted = this.zoteroPdfs.peek()?.wanted ?? [];
    const matches = matchPaths(
      wanted.map(({ writtenPath }) => writtenPath),
      files.filter(({ path }) => !isSystemPath(path)),
    );
    if (matches.size === 0) return this.refuse('That folder has none of these PDFs.');
    if (this.rows.peek().length + matches.size > MAX_IMPORT_FILES)
      return this.refuse(`${FILE_LIMIT} Connect again, and choose fewer collections at a time.`);
    this.addZoteroPdfs(wanted.map((pdf) => [pdf, matches.get(pdf.writtenPath)?.file]));
    this.zoteroPdfs.value = { wanted: [], ...this.zoteroPdfs.peek(), hasLooked: true };
    return this.refresh();
  }

  /** Resolves once the preview follows them. */
  choose(changed: Partial<ImportChoices>): Promise<void> {
    this.choices.value = { ...this.choices.peek(), ...changed };
    return this.refresh();
  }

  /** Writes what the preview shows, and ends the job. Cancelled, it keeps the files that are finished. */
  async write(onProgress: Progress, cancelling: AbortSignal): Promise<ImportOutcome> {
    const uncopied = new Map<number, string>();
    const page: ImportPage = {
      onProgress: (done) => void (cancelling.aborted || onProgress(done)),
      summarise: (whole) => summariseWhole(whole, cancelling),
      onWritten: async (id) => {
        void wakeMirror();
        const noteFailure = (error: unknown): unknown =>
          uncopied.set(id, `No copy of it could be kept. ${messageOf(error)}`);
        await this.rows.peek()[id]?.keepCopy?.().catch(noteFailure);
      },
    };
    cancelling.addEventListener('abort', () =>
      this.worker.call((importer) => importer.cancel()).catch(() => undefined),
    );
    try {
      const outcome = await this.worker.call((importer) => importer.write(this.choices.peek(), proxy(page)));
      return { ...outcome, problems: new Map([...uncopied, ...outcome.problems]) };
    } finally {
      this.close();
      await wakeMirror();
    }
  }

  close(): void {
    this.closing.abort();
    this.worker.stop();
  }

  private refuse(problem: string): Promise<void> {
    this.problem.value = problem;
    return this.working;
  }

  private addRows(brought: Brought[]): void {
    const earlier = this.rows.peek();
    const added = brought.map(
      (each, index): ImportRow => ({ ...each, id: earlier.length + index, state: signal('waiting') }),
    );
    this.rows.value = [...earlier, ...added];
  }

  /** Takes all that are wanted, each with its file if that was found. */
  private addZoteroPdfs(pdfs: [WantedPdf, File | undefined][]): void {
    this.addRows(pdfs.flatMap(([pdf, file]) => (file ? { path: pdf.path, file, pdf } : [])));
    this.zoteroPdfs.value = { ...this.zoteroPdfs.peek(), wanted: pdfs.flatMap(([pdf, file]) => (file ? [] : pdf)) };
  }

  private refresh(): Promise<void> {
    this.problem.value = '';
    if (this.isBusy.peek()) return this.working;
    this.isBusy.value = true;
    this.working = this.catchUp()
      .catch((error: unknown) => {
        [this.previews.value, this.problem.value] = [new Map(), messageOf(error)];
        this.startOver();
      })
      .finally(() => (this.isBusy.value = false));
    return this.working;
  }

  /** Goes on until neither the files nor the choices have changed during a preview. */
  private async catchUp(): Promise<void> {
    const nextRow = (): ImportRow | undefined => this.rows.peek().find(({ state }) => state.peek() === 'waiting');
    for (let previewed: ImportChoices | undefined; previewed !== this.choices.peek() || nextRow(); ) {
      for (let row = nextRow(); row; row = nextRow()) await this.read(row);
      this.closing.signal.throwIfAborted();
      const choices = this.choices.peek();
      this.previews.value = await this.worker.call((importer) => importer.preview(choices));
      previewed = choices;
    }
  }

  /** A new Worker has none of the files that the last one had read. */
  private startOver(): void {
    this.worker.stop();
    for (const { state } of this.rows.peek()) if (state.peek() === 'read') state.value = 'waiting';
  }

  private async read(row: ImportRow): Promise<void> {
    const { id, state } = row;
    const report = (done: number): void => {
      this.closing.signal.throwIfAborted();
      this.progress.value = (id + done) / this.rows.peek().length;
    };
    report(0);
    state.value = 'reading';
    try {
      const problem = await ('zotero' in row ? this.readZotero(id, row.zotero, report) : this.readFile(row, report));
      report(1);
      state.value = problem === undefined ? 'read' : { problem };
    } catch (error) {
      state.value = { problem: messageOf(error) };
    }
  }

  private handOver<Result>(ask: (importer: Remote<Importer>) => Promise<Result>): Promise<Result> {
    this.closing.signal.throwIfAborted();
    return this.worker.call(ask).catch(() => {
      this.startOver();
      throw new Refusal('It could not be read. It may need more memory than the browser has.');
    });
  }

  private async readFile(row: ImportRow & BroughtFile, report: Progress): Promise<string | undefined> {
    const { id, path, file, pdf } = row;
    const reader = await readerOfFile(file);
    const read = pdf
      ? await (await import('../zotero/jobs/open-zotero-pdf')).openZoteroPdf(file, pdf, report)
      : { document: await reader?.read(file, report) };
    const metadata = read.document?.metadata;
    if (reader && metadata) row.keepCopy = () => reader.keepCopy(file, metadata);
    return this.handOver((importer) => importer.read(id, file, { path, ...read }));
  }

  private async readZotero(id: number, choice: ZoteroChoice, report: Progress): Promise<string | undefined> {
    const onProgress = proxy((done: number) => void (this.closing.signal.aborted || report(done)));
    const pdfs = await this.handOver<MissingPdfs | string>((importer) => importer.readZotero(id, choice, onProgress));
    if (typeof pdfs === 'string') return pdfs;
    // After a new start of the Worker, its PDFs have their rows already.
    if (this.zoteroPdfs.peek()) return undefined;
    this.zoteroPdfs.value = pdfs;
    const withCopies: [WantedPdf, File | undefined][] = [];
    for (const pdf of pdfs.wanted) {
      const kept = pdf.keptHash && (await readKeptPdf(pdf.keptHash));
      withCopies.push([pdf, kept ? new File([kept], pdf.name) : undefined]);
    }
    this.addZoteroPdfs(withCopies);
  }
}
