import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, writeRecord } from '../system/files';
import { HOME } from '../system/home';
import type { Problems } from '../system/problems';
import { newSecret } from '../system/secret';
import { type ControlHandlers, serveControl } from './control';
import { byFocus, type HostRecord, hostRecords, recordPath, stillRunning } from './running-hosts';

/** A browser can start a profile's new host a moment before the old one learns that its port has closed. */
const HANDOVER_MS = 3000;
const LONGEST_CLOSE_MS = 30_000;

/** This host among the others: its record in the run folder, its claim on a library, and whose turn a key is. */
export class Presence {
  private readonly record: HostRecord = {
    pid: process.pid,
    startedAt: Date.now(),
    controlPort: 0,
    secret: newSecret(),
    focusedAt: 0,
    servedPort: null,
    claim: null,
    closing: false,
  };
  private announced: Promise<void> | undefined;

  constructor(
    private readonly control: ControlHandlers,
    private readonly problems: Problems,
  ) {}

  /** Until this is called the host leaves no trace, so `argus doctor` can launch one beside a running one. */
  announce(): Promise<void> {
    this.announced ??= (async () => {
      const others = this.others();
      const [controlPort, running] = await Promise.all([
        serveControl(this.record.secret, this.control),
        stillRunning(others),
      ]);
      await Promise.all(others.filter((other) => !running.includes(other)).map(({ pid }) => removeRecord(pid)));
      this.update({ controlPort });
    })();
    return this.announced;
  }

  update(changes: Partial<HostRecord>): void {
    Object.assign(this.record, changes);
    if (!this.record.controlPort) return;
    try {
      writeRecord(recordPath(process.pid), this.record);
      this.problems.report('presence');
    } catch (error) {
      this.problems.report('presence', {
        part: 'keys',
        message: `"argus press" cannot find this browser, because ${HOME.run} cannot be written (${errorCode(error)}).`,
        remedy: 'Make that folder writable, or free some space on its disk.',
      });
    }
  }

  /** False if another running host mirrors this library. Each states its claim before it looks, so one gives way. */
  async claim(libraryId: string): Promise<boolean> {
    await this.announce();
    const at = Date.now();
    this.update({ claim: { libraryId, at } });
    for (; ; await sleep(25)) {
      const rivals = await stillRunning(this.others().filter(({ claim }) => claim?.libraryId === libraryId));
      if (rivals.length === 0) return true;
      const outranks = ({ claim, pid }: HostRecord): boolean => ((claim?.at ?? at) - at || pid - process.pid) < 0;
      const giveWay = rivals.some((rival) => !rival.closing && outranks(rival));
      if (Date.now() - at > (giveWay ? HANDOVER_MS : LONGEST_CLOSE_MS)) break;
    }
    this.update({ claim: null });
    return false;
  }

  /** Those that other browsers have open. */
  async librariesInUse(): Promise<string[]> {
    const running = await stillRunning(this.others().filter(({ closing }) => !closing));
    return running.flatMap(({ claim }) => claim?.libraryId ?? []);
  }

  async wasFocusedLast(): Promise<boolean> {
    const ahead = this.others().filter((other) => !other.closing && byFocus(other, this.record) < 0);
    return (await stillRunning(ahead)).length === 0;
  }

  async anotherServes(port: number): Promise<boolean> {
    return (await stillRunning(this.others().filter(({ servedPort }) => servedPort === port))).length > 0;
  }

  async withdraw(): Promise<void> {
    await removeRecord(process.pid);
  }

  private others(): HostRecord[] {
    return hostRecords().filter(({ pid }) => pid !== process.pid);
  }
}

/** A record that cannot be removed does no harm: every reader checks that its host runs. */
function removeRecord(pid: number): Promise<void> {
  return rm(recordPath(pid), { force: true }).catch(() => {});
}
