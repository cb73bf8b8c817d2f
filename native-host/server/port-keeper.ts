import { once } from 'node:events';
import type { Server } from 'node:http';
import pLimit from 'p-limit';
import type { HostProblem } from '@/lib/protocol/host-calls';
import type { Presence } from '../running/presence';
import { errorCode } from '../system/files';
import type { Problems } from '../system/problems';

const RETRY_MS = 500;
const ANKI_CONNECT_PORT = 8765;

export function portProblem(port: number, error: unknown): HostProblem {
  const taken = errorCode(error) === 'EADDRINUSE';
  const suspect = port === ANKI_CONNECT_PORT ? ', such as Anki with its add-on AnkiConnect' : '';
  return {
    part: 'socket',
    message: taken
      ? `Port ${port} is in use by another program${suspect}.`
      : `Port ${port} cannot be opened (${errorCode(error)}).`,
    remedy: `Capturing, the copy on disk and sync go on, but PromptBoard cannot connect. ${taken ? 'Close that program, or choose' : 'Choose'} another port in Settings.`,
  };
}

function otherProfileProblem(port: number): HostProblem {
  return {
    part: 'socket',
    message: `Port ${port} is in use by ARGUS in another browser profile.`,
    remedy: 'This profile takes over when that one closes. To serve both, choose another port in Settings.',
    minor: true,
  };
}

/** Listens on loopback alone, and takes the port as soon as it is free. */
export class PortKeeper {
  private wanted: number | null = null;
  private servers: Server[] = [];
  private readonly inTurn = pLimit(1);
  private retry: NodeJS.Timeout | undefined;
  served: number | null = null;

  constructor(
    private readonly createServer: () => Server,
    private readonly presence: Presence,
    private readonly problems: Problems,
  ) {}

  /** Resolves after the first try. With null, lets go of the port. */
  keep(port: number | null): Promise<void> {
    this.wanted = port;
    return this.inTurn(() => this.settle());
  }

  private async settle(): Promise<void> {
    clearTimeout(this.retry);
    const port = this.wanted;
    if (port === this.served) return;
    for (const server of this.servers.splice(0)) server.close().closeAllConnections();
    if (this.served !== null) this.nowServing(null);
    if (port === null) return;
    try {
      await this.listen(port, '127.0.0.1');
      // `localhost` is ::1 first for many clients, but not every machine has IPv6.
      await this.listen(port, '::1').catch(() => {});
      this.nowServing(port);
      this.problems.report('port');
    } catch (error) {
      const ours = await this.presence.anotherServes(port);
      this.problems.report('port', ours ? otherProfileProblem(port) : portProblem(port, error));
      this.retry = setTimeout(() => this.keep(this.wanted), RETRY_MS);
    }
  }

  private async listen(port: number, address: string): Promise<void> {
    const server = this.createServer();
    await once(server.listen(port, address), 'listening');
    this.servers.push(server);
  }

  private nowServing(port: number | null): void {
    this.served = port;
    this.presence.update({ servedPort: port });
  }
}
