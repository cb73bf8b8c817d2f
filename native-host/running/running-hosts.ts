import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { z } from 'zod';
import { namesIn, readRecord } from '../system/files';
import { HOME } from '../system/home';

/** What a running host tells other hosts and the command line about itself. Times are in milliseconds since 1970. */
const hostRecordSchema = z.object({
  pid: z.int().positive(),
  startedAt: z.number(),
  controlPort: z.int(),
  /** Only who can read this file may use the control port. */
  secret: z.string(),
  focusedAt: z.number(),
  servedPort: z.int().nullable(),
  claim: z.object({ libraryId: z.string(), at: z.number() }).nullable(),
  /** Its browser has gone, and it is writing its last files. */
  closing: z.boolean(),
});
export type HostRecord = z.infer<typeof hostRecordSchema>;

export function recordPath(pid: number): string {
  return join(HOME.run, `host-${pid}.json`);
}

/** The profile focused last comes first. */
export function byFocus(a: HostRecord, b: HostRecord): number {
  return b.focusedAt - a.focusedAt || b.startedAt - a.startedAt || b.pid - a.pid;
}

/** A host that was killed leaves its record behind. */
export function hostRecords(): HostRecord[] {
  return namesIn(HOME.run)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => readRecord(join(HOME.run, name), hostRecordSchema) ?? [])
    .sort(byFocus);
}

/** A process id is given out again, as after a restart, so a host counts as running only if its port answers too. */
export async function connectTo({ pid, controlPort }: HostRecord): Promise<Socket | undefined> {
  try {
    process.kill(pid, 0);
    const socket = connect(controlPort, '127.0.0.1');
    await once(socket, 'connect');
    return socket;
  } catch {
    return undefined;
  }
}

export async function stillRunning(records: HostRecord[]): Promise<HostRecord[]> {
  const sockets = await Promise.all(records.map(connectTo));
  for (const socket of sockets) socket?.destroy();
  return records.filter((_, index) => sockets[index]);
}
