import type { Filing } from '@/lib/model/filing';
import { FEATURE_OF_EVENT, type HostEvent } from '@/lib/protocol/socket-events';
import { LogChanged } from '../mirror/library-log';
import type { Mirror } from '../mirror/mirror';
import type { RowTransition } from '../mirror/row-index';
import type { SessionReader } from '../mirror/session-reader';
import { PacedJob } from '../system/paced-job';
import { type Client, encodeEvent } from './client';
import { hydrateEvent, pushEvents, stateEvent } from './session-events';

/** The socket's clients, kept up to date with the active session. */
export class Subscribers {
  readonly clients = new Set<Client>();
  /** What subscribers were last told of. */
  private shown: { session: SessionReader; filing: Filing } | undefined;
  private readonly stateJob = new PacedJob({ delayMs: 100, longestRestMs: 2000 }, () => {
    const session = this.mirror.activeSession();
    const behind = (client: Client): boolean => client.followsState && client.stateRevision !== this.mirror.revision;
    try {
      if (session) this.sendState([...this.clients].filter(behind), session);
    } catch (error) {
      // The rows are sent again, and that requests this job.
      if (!(error instanceof LogChanged)) throw error;
    }
  });

  constructor(private readonly mirror: Mirror) {
    mirror.on('changed', (steps) => this.follow(steps));
  }

  add(client: Client): void {
    this.clients.add(client);
    client.socket.on('close', () => this.clients.delete(client));
  }

  push(event: HostEvent): void {
    const feature = FEATURE_OF_EVENT[event.event];
    const message = encodeEvent(event);
    for (const { features, outbox } of this.clients) {
      if (features && (!feature || features.includes(feature) || features.includes(event.event))) outbox.send(message);
    }
  }

  sendState(clients: Client[], session: SessionReader): void {
    let message: Buffer | undefined;
    for (const client of clients) {
      message ??= encodeEvent(stateEvent(session));
      client.stateRevision = this.mirror.revision;
      client.outbox.send(message);
    }
  }

  private follow(steps: RowTransition[]): void {
    const session = this.mirror.activeSession();
    const before = this.shown;
    this.shown = session && { session, filing: session.filing() };
    this.stateJob.request();
    if (!session || ![...this.clients].some(({ features }) => features)) return;
    if (session !== before?.session) this.push(hydrateEvent(session));
    else for (const event of pushEvents(session, steps, before.filing)) this.push(event);
  }
}
