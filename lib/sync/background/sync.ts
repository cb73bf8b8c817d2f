import pLimit from 'p-limit';
import type { HOST_CALLS, HostStatus } from '@/lib/protocol/host-calls';
import type { RpcLink } from '@/lib/protocol/link';
import { finishUpgrade } from '@/lib/store/upgrade';
import { standBack } from '@/lib/store/urgent-work';
import { Refusal } from '@/lib/text/refusal';
import { type SyncState, syncState, usedSyncFolders } from '../browser/sync-state';
import type { SyncFolder } from '../folder';
import type { FilesStatus } from '../status';
import { SyncEngine } from '../store/sync-engine';
import { type MovingFiles, moveFiles } from './moving-files';

type HostLink = RpcLink<typeof HOST_CALLS>;

/** A burst of commits shares one round, but constant typing holds it back only so long. */
const LULL_MS = 1000;
const LONGEST_WAIT_MS = 4000;

/** The host cannot see that a full disk has room again, so a folder in trouble is tried more often. */
const IDLE_MS = 60_000;
const TROUBLED_MS = 4000;

/** An engine of a folder that was given up, or of a host that has ended, finishes before the next one starts. */
const inTurn = pLimit(1);

function browserName(): string {
  const brands = (navigator as { userAgentData?: { brands: { brand: string }[] } }).userAgentData?.brands;
  if (!brands) return navigator.userAgent.includes('Firefox') ? 'Firefox' : 'Chromium';
  // The list always has Chromium and a made-up brand, such as "Not)A;Brand".
  const own = brands.find(({ brand }) => !/^Chromium$|brand/i.test(brand));
  return own?.brand.replace(/^(Google|Microsoft) /, '') ?? 'Chromium';
}

function folderOver(link: HostLink, folder: string): SyncFolder {
  return {
    async list() {
      const create = !(await usedSyncFolders.get()).includes(folder);
      const files = await link.call('listSyncFiles', { folder, create });
      if (create) await usedSyncFolders.set([...(await usedSyncFolders.get()), folder]);
      return files;
    },
    read: (file) => link.call('readSyncFile', { folder, file }),
    write: (file, text) => link.call('writeSyncFile', { folder, file, text }),
    delete: (files) => link.call('deleteSyncFiles', { folder, files }),
    dissolve: (computerId, heirId) => link.call('dissolveComputer', { folder, computerId, heirId }),
  };
}

/** Decides when a round of sync runs, for as long as one host does, and keeps `syncState` true. */
export class SyncDriver {
  private current: { engine: SyncEngine; state: SyncState } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private firstCommitAt: number | undefined;
  private isRoundWaiting = false;
  private shown: string | undefined;

  private readonly files: MovingFiles;
  private filesStatus: FilesStatus | undefined;

  constructor(private readonly link: HostLink) {
    this.files = moveFiles(link, (status) => {
      this.filesStatus = status;
      this.show();
    });
  }

  /** Takes each status of the host, and nothing once it has ended. */
  follow(host?: Pick<HostStatus, 'syncFolder' | 'hostName'>): void {
    const folder = host?.syncFolder ?? undefined;
    if (folder !== this.current?.state.folder) {
      clearTimeout(this.timer);
      this.filesStatus = undefined;
      this.current = host && folder !== undefined ? this.open(folder, host.hostName) : undefined;
      this.syncNow();
    }
    this.show();
  }

  libraryChanged(): void {
    if (!this.current || this.isRoundWaiting) return;
    this.firstCommitAt ??= performance.now();
    this.syncIn(Math.min(LULL_MS, this.firstCommitAt + LONGEST_WAIT_MS - performance.now()));
  }

  /** All that is asked for during a round shares the next. */
  syncNow(): void {
    if (!this.current || this.isRoundWaiting) return;
    this.isRoundWaiting = true;
    inTurn(() => this.round()).catch(console.error);
  }

  remove(computerId: string): Promise<void> {
    return this.ask((engine) => engine.remove(computerId));
  }

  joinAgain(): Promise<void> {
    return this.ask((engine) => engine.joinAgain());
  }

  private async ask(work: (engine: SyncEngine) => Promise<void>): Promise<void> {
    await inTurn(() => {
      if (!this.current) throw new Refusal('Sync is off.');
      return work(this.current.engine);
    });
    this.syncNow();
  }

  private open(folder: string, hostName: string): { engine: SyncEngine; state: SyncState } {
    const state: SyncState = { folder, name: `${hostName} (${browserName()})` };
    const engine = new SyncEngine(folderOver(this.link, folder), {
      name: state.name,
      onStatus: (status) => {
        state.status = status;
        this.show();
      },
    });
    return { engine, state };
  }

  private syncIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.syncNow(), delayMs);
  }

  private async round(): Promise<void> {
    // A failed upgrade is reported where it is started, and the round then says what it cannot do.
    await finishUpgrade().catch(() => {});
    await standBack();
    clearTimeout(this.timer);
    this.isRoundWaiting = false;
    this.firstCommitAt = undefined;
    const { current } = this;
    if (!current) return;
    let restMs = TROUBLED_MS;
    try {
      current.state.status = await current.engine.round();
      if (!current.state.status.problem) restMs = IDLE_MS;
      this.show();
    } finally {
      if (this.firstCommitAt === undefined && this.current) this.syncIn(restMs);
    }
  }

  private show(): void {
    const { folder, status } = this.current?.state ?? {};
    // Kept files go by this computer's id, which a round tells, and stop when the rows do.
    const isMoving = status && status.removedBy === undefined && !status.problem;
    if (!isMoving) this.filesStatus = undefined;
    this.files.follow(isMoving ? { syncFolder: folder, ownerId: status.computerId } : undefined);
    if (status) status.files = this.filesStatus;
    const state = this.current?.state ?? null;
    if (JSON.stringify(state) === this.shown) return;
    this.shown = JSON.stringify(state);
    void syncState.set(state);
  }
}
