import pLimit from 'p-limit';
import { groupBy } from '@/lib/model/group-by';
import { newId, randomPart } from '@/lib/model/ids';
import type { SyncLedger } from '@/lib/model/sync-ledger';
import { now } from '@/lib/model/time';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { commitInBatches, type Progress } from '@/lib/store/batches';
import { commit } from '@/lib/store/commit';
import { database, readClock } from '@/lib/store/database';
import { finishUpgrade } from '@/lib/store/upgrade';
import { messageOf } from '@/lib/text/refusal';
import { isSameValue } from '@/lib/text/same';
import type { FolderFile, SyncFolder } from '../folder';
import { REPORT_NAME, type Report, type Segment, segmentsAmong, TOKEN_LENGTH } from '../segments';
import type { OtherComputer, SyncStatus } from '../status';
import { makeWay, tellSessionsApart } from './first-session';
import { openLedger, saveLedger } from './ledger';
import { ComputerInFolder } from './other-computer';
import { hasUnsent, OwnSegments, writtenUpTo } from './own-segments';
import { settleMerge, whileMerging } from './settle';

const SIGN_OF_LIFE_MS = 3_600_000;

interface Options {
  /** What the other computers call this one. */
  name: string;
  /** Hears of each round's end, and of the progress of a long one. */
  onStatus?(status: SyncStatus): void;
}

/** Keeps the library and the synced folder alike, one round at a time. A round can be cut short anywhere. */
export class SyncEngine {
  private readonly inTurn = pLimit(1);
  private readonly others = new Map<string, ComputerInFolder>();
  private sent: { report: Omit<Report, 'at'>; time: number } | undefined;

  constructor(
    private readonly folder: SyncFolder,
    private readonly options: Options,
  ) {}

  round(): Promise<SyncStatus> {
    return this.inTurn(async () => {
      await finishUpgrade();
      const ledger = await openLedger();
      const problem = ledger.removedBy === undefined ? await this.exchange(ledger).catch(messageOf) : undefined;
      const status = { ...this.statusOf(ledger), hasUnsent: await hasUnsent(ledger), ...(problem && { problem }) };
      this.options.onStatus?.(status);
      return status;
    });
  }

  /** Its files are deleted once this library has all of them and has sent that on. Its own library stays as it is. */
  async remove(computerId: string): Promise<void> {
    await this.editLedger(({ removed }) => ({ removed: [...removed, computerId] }));
  }

  /** After this computer was removed. It comes back as a new one. */
  async joinAgain(): Promise<void> {
    await this.editLedger(({ computerId, formerIds }) => ({
      computerId: newId('computer'),
      series: randomPart(TOKEN_LENGTH),
      formerIds: [...formerIds, computerId],
      segments: [],
      removedBy: undefined,
    }));
  }

  private async editLedger(edit: (ledger: SyncLedger) => Partial<SyncLedger>): Promise<void> {
    await this.inTurn(async () => {
      const ledger = await openLedger();
      await saveLedger({ ...ledger, ...edit(ledger) });
    });
    await this.round();
  }

  private async exchange(ledger: SyncLedger): Promise<string | undefined> {
    const files = groupBy(await this.folder.list(), ({ computerId }) => computerId);
    const showing = (takingInId?: string) => (progress: number) =>
      this.options.onStatus?.({ ...this.statusOf(ledger, takingInId), hasUnsent: !takingInId, progress });
    const own = new OwnSegments(this.folder, ledger, showing());
    const ownFiles = (): FolderFile[] => files.get(ledger.computerId) ?? [];
    await own.partFromCopy(segmentsAmong(ownFiles()));
    await this.lookAtOthers(ledger, files);
    if (ledger.removedBy !== undefined) return;

    // Whatever keeps the others' work out, this library's own must still reach them.
    const problem = await this.takeIn(ledger, showing).catch(messageOf);

    const found = segmentsAmong(ownFiles());
    const complaints = [...this.others.values()].flatMap(({ report }) => report?.damaged ?? []);
    await own.forgetLost(found, complaints);
    const [earlier] = ledger.segments;
    await own.send();
    await this.sendReport(ledger, ownFiles());
    const isReplaced = earlier !== undefined && earlier !== ledger.segments[0];
    // Segments that this very round wrote and then replaced are not in its listing.
    await own.tidy(isReplaced ? await this.listOwn(ledger) : found);
    await this.dissolveOthers(ledger, isReplaced ? ledger.formerIds : []);
    return problem;
  }

  private async takeIn(ledger: SyncLedger, showing: (id: string) => Progress): Promise<undefined> {
    const [known, ownIds] = [Object.keys(ledger.takenIn).length, await database.sessions.toCollection().primaryKeys()];
    try {
      for (const other of this.others.values()) await other.takeIn(ledger, showing(other.id));
      // A merge that was cut short has left this.
      if (await database.unsettled.count()) await whileMerging(() => commitInBatches(settleMerge()));
    } finally {
      if (this.others.size > 0 && !(await readClock(database)).isShared) await commit({ run: makeWay });
    }
    if (known === 0 && Object.keys(ledger.takenIn).length > 0)
      await commit({ run: (changes) => tellSessionsApart(changes, ownIds, this.options.name) });
  }

  private async listOwn({ computerId, tokens }: SyncLedger): Promise<Segment[]> {
    const files = (await this.folder.list()).filter((file) => file.computerId === computerId);
    return segmentsAmong(files).filter(({ token }) => tokens.includes(token));
  }

  private async lookAtOthers(ledger: SyncLedger, files: Map<string, FolderFile[]>): Promise<void> {
    const { names, removedBy } = structuredClone(ledger);
    for (const id of this.others.keys()) if (!files.has(id)) this.others.delete(id);
    for (const [id, found] of files) {
      if (id === ledger.computerId) continue;
      const other = this.others.get(id) ?? new ComputerInFolder(id, this.folder);
      await other.look(found);
      if (other.hasFiles) this.others.set(id, other);
      else this.others.delete(id);
      if (other.name) ledger.names[id] = other.name;
      if (other.report?.removed.includes(ledger.computerId)) ledger.removedBy = other.name;
    }
    if (!isSameValue([names, removedBy], [ledger.names, ledger.removedBy])) await saveLedger(ledger);
  }

  private async sendReport(ledger: SyncLedger, files: FolderFile[]): Promise<void> {
    const { computerId, series, takenIn, removed } = ledger;
    const others = [...this.others.values()];
    const current = new Set(others.map(({ report }) => report?.series));
    const report = {
      argus_sync: SCHEMA_VERSION,
      name: this.options.name,
      series,
      written: writtenUpTo(ledger),
      takenIn: Object.fromEntries(Object.entries(takenIn).filter(([key]) => current.has(key))),
      damaged: others.flatMap((other) => other.damagedTokens()),
      removed,
    };
    const { sent } = this;
    // Its size is not compared, or two copies of one profile would write over each other's for ever.
    const isThere = files.some(({ name }) => name === REPORT_NAME);
    if (sent && isThere && isSameValue(sent.report, report) && Math.abs(Date.now() - sent.time) < SIGN_OF_LIFE_MS)
      return;
    await this.folder.write({ computerId, name: REPORT_NAME }, JSON.stringify({ ...report, at: now() }));
    this.sent = { report, time: Date.now() };
  }

  /**
   * Deletes the folders of removed computers. Those of this library's former ids go when erased words must, and a copy
   * that still uses one fills it again.
   */
  private async dissolveOthers(ledger: SyncLedger, formerIds: string[]): Promise<void> {
    if (writtenUpTo(ledger) === 0) return;
    for (const [id, other] of this.others) {
      if (![...ledger.removed, ...formerIds].includes(id) || other.waitingFor(ledger)) continue;
      await this.folder.dissolve(id, ledger.computerId);
      this.others.delete(id);
    }
  }

  private statusOf(ledger: SyncLedger, takingInId?: string): Omit<SyncStatus, 'hasUnsent'> {
    const { computerId, series, removedBy, mended } = ledger;
    const others = [...this.others.values()];
    const removed = [...ledger.removed, ...others.flatMap(({ report }) => report?.removed ?? [])];
    const describe = (other: ComputerInFolder): OtherComputer => ({
      id: other.id,
      name: ledger.names[other.id] ?? '',
      heardAt: other.report && [other.report.at, now()].sort()[0],
      waiting: other.id === takingInId ? 'taking-in' : other.waitingFor(ledger),
      hasAllOfOurs: (other.report?.takenIn[series] ?? 0) >= writtenUpTo(ledger),
    });
    return { computerId, removedBy, mended, others: others.filter(({ id }) => !removed.includes(id)).map(describe) };
  }
}
