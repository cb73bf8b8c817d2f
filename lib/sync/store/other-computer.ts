// Another computer's folder, as this library reads it.

import type { Change } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import type { SyncLedger } from '@/lib/model/sync-ledger';
import { commitInBatches } from '@/lib/store/batches';
import { forgetRestores } from '@/lib/store/history';
import type { FolderFile, SyncFolder } from '../folder';
import {
  chainFrom,
  isReport,
  type Report,
  readReport,
  readSegmentPart,
  type Segment,
  segmentsAmong,
  type Unreadable,
} from '../segments';
import type { OtherComputer } from '../status';
import { editClock, saveLedger } from './ledger';
import { mergeIn } from './merge-in';
import { settleMerge, whileMerging } from './settle';

/** A file that cannot be read is most often still being downloaded. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 10_000;
/** Below this there is no progress to show. */
const MUCH_BYTES = 200_000;

const signatureOf = (files: FolderFile[]): string =>
  files.map(({ name, size, changedAt }) => [name, size, changedAt]).join();

class UnreadableSegment extends Error {
  constructor(
    readonly segment: Segment,
    readonly why: Unreadable,
    /** Of the part that failed. */
    readonly part: Segment['parts'][number],
  ) {
    super(why);
  }
}

export class ComputerInFolder {
  report: Report | undefined;
  name = '';
  private isNewer = false;
  private hasReport = false;
  private segments: Segment[] = [];
  private reportSignature = '';
  /** By token. Such a segment is tried again once the part that failed can be read. */
  private readonly unreadable = new Map<string, { fault: UnreadableSegment; since: number; triedAt: number }>();

  constructor(
    readonly id: string,
    private readonly folder: SyncFolder,
  ) {}

  /** A folder with only foreign files in it is no computer. */
  get hasFiles(): boolean {
    return this.segments.length > 0 || this.hasReport;
  }

  /** Call it first in each round. */
  async look(files: FolderFile[]): Promise<void> {
    this.segments = segmentsAmong(files);
    for (const [token, noted] of this.unreadable) {
      const { name, files: then } = noted.fault.part;
      const part = this.segments.find((each) => each.token === token)?.parts.find((each) => each.name === name);
      const hasChanged = !part || signatureOf(part.files) !== signatureOf(then);
      const isDue = Math.abs(Date.now() - noted.triedAt) > RETRY_MS;
      if (isDue) noted.triedAt = Date.now();
      if (hasChanged || (isDue && typeof (await this.read(part)) !== 'string')) this.unreadable.delete(token);
    }

    const reports = files.filter(isReport);
    this.hasReport = reports.length > 0;
    if (signatureOf(reports) === this.reportSignature) return;
    const texts = await Promise.all(reports.map((file) => this.folder.read(file)));
    const found = texts.flatMap((text) => readReport(text ?? '') ?? []);
    if (found.length === 0) return;
    this.reportSignature = signatureOf(reports);
    this.isNewer = found.some((report) => 'isNewer' in report);
    this.report = found
      .flatMap((report) => ('isNewer' in report ? [] : report))
      .sort((a, b) => (a.at < b.at ? 1 : -1))[0];
    this.name = this.report?.name ?? found[0]?.name ?? '';
  }

  /** Takes in all that can be. A segment that turns out unreadable ends its chain, and another may lead past it. */
  async takeIn(ledger: SyncLedger, onProgress: (done: number) => void): Promise<void> {
    for (const [series, segments] of this.isNewer ? [] : groupBy(this.segments, (each) => each.series)) {
      for (;;) {
        const chain = chainFrom(
          ledger.takenIn[series] ?? 0,
          segments.filter(({ token }) => !this.unreadable.has(token)),
        );
        const reached = chain.at(-1)?.to;
        if (reached === undefined) break;
        try {
          await whileMerging(async () => {
            if (!(series in ledger.takenIn)) await forgetRestores();
            await commitInBatches(mergeIn(this.rowsOf(chain, onProgress), { isChosen: false }));
            await commitInBatches(settleMerge());
            if (!(series in ledger.takenIn)) await editClock({ hasMet: true });
          });
          ledger.takenIn[series] = reached;
          await saveLedger(ledger);
        } catch (fault) {
          if (!(fault instanceof UnreadableSegment)) throw fault;
          this.unreadable.set(fault.segment.token, { fault, since: Date.now(), triedAt: Date.now() });
        }
      }
    }
  }

  /** The segments that have stayed unreadable for so long that their writer should write them again. */
  damagedTokens(): string[] {
    const isLasting = (since: number): boolean => Math.abs(Date.now() - since) > PATIENCE_MS;
    return [...this.unreadable].flatMap(([token, { fault, since }]) =>
      fault.why === 'damaged' && isLasting(since) ? token : [],
    );
  }

  waitingFor({ takenIn }: SyncLedger): OtherComputer['waiting'] {
    const { report, segments } = this;
    if (this.isNewer || [...this.unreadable.values()].some(({ fault }) => fault.why === 'newer-version'))
      return 'newer-version';
    const unread = segments.filter(({ series, to = 0 }) => to > (takenIn[series] ?? 0));
    if (unread.some(({ token }) => this.damagedTokens().includes(token))) return 'damaged';
    if (unread.some(({ series }) => !report || series === report.series)) return 'on-its-way';
    return !report || report.written > (takenIn[report.series] ?? 0) ? 'on-its-way' : undefined;
  }

  private async read({ name, files }: Segment['parts'][number]): Promise<Iterable<Change> | Unreadable> {
    for (const file of files) {
      const rows = readSegmentPart(name, (await this.folder.read(file)) ?? '');
      if (rows !== 'damaged') return rows;
    }
    return 'damaged';
  }

  private async *rowsOf(chain: Segment[], onProgress: (done: number) => void): AsyncGenerator<Change> {
    const sizeOf = ({ files }: Segment['parts'][number]): number => files[0]?.size ?? 0;
    const total = chain.flatMap(({ parts }) => parts).reduce((bytes, part) => bytes + sizeOf(part), 0);
    let done = 0;
    for (const segment of chain) {
      for (const part of segment.parts) {
        if (total > MUCH_BYTES) onProgress(done / total);
        const rows = await this.read(part);
        if (typeof rows === 'string') throw new UnreadableSegment(segment, rows, part);
        yield* rows;
        done += sizeOf(part);
      }
    }
  }
}
