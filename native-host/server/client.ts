import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import type { WebSocket } from 'ws';
import type { Access } from '@/lib/protocol/access';
import { type HostEvent, parseClientEvent } from '@/lib/protocol/socket-events';
import { messageOf } from '@/lib/text/refusal';
import { Outbox } from './outbox';

/** Of a caller that waits. A subscription is among the first things that any client says. */
const MESSAGES_HELD = 8;

export function encodeEvent(event: HostEvent): Buffer {
  return Buffer.from(JSON.stringify(event));
}

function isAboutSubscribing(text: string): boolean {
  try {
    return parseClientEvent(text).event.endsWith('SUBSCRIBE_PROMPTBOARD');
  } catch {
    return false;
  }
}

/** One connection to the socket. Its messages are answered one after another, in the order it sent them. */
export class Client {
  /** What it listed when it subscribed. Nothing while it is not a subscriber. */
  features: string[] | undefined;
  /** Whether it has asked for `STATE`, and the revision of the last one that it was sent. */
  followsState = false;
  stateRevision = -1;
  readonly outbox: Outbox;
  private readonly inTurn = pLimit(1);
  private unanswered = 0;
  readonly id = randomUUID();
  readonly since = new Date().toISOString();
  /** The user let it in, for as long as this connection lasts. */
  isApproved = false;
  hasToken = false;
  private readonly held: string[] = [];

  constructor(
    readonly socket: WebSocket,
    public access: Access,
    private readonly answer: (client: Client, text: string) => Promise<void>,
  ) {
    this.outbox = new Outbox(socket);
    // `ws` closes a connection that breaks the protocol, with the reason as its code.
    socket.on('error', () => {});
    socket.on('message', (bytes) => {
      if (this.access !== 'waits') this.take(bytes.toString());
      else if (this.held.length < MESSAGES_HELD) this.held.push(bytes.toString());
    });
  }

  /** Answers the subscription that has been waiting. A write from before the approval is never made. */
  approve(): void {
    this.access = 'board';
    this.isApproved = true;
    for (const text of this.held.splice(0).filter(isAboutSubscribing)) this.take(text);
  }

  private take(text: string): void {
    // Not reading holds back a client that sends faster than the browser commits.
    this.socket.pause();
    this.unanswered += 1;
    this.inTurn(() => this.answer(this, text))
      .catch((error) => this.send({ event: 'ERROR', message: messageOf(error) }))
      .finally(() => {
        this.unanswered -= 1;
        if (this.unanswered === 0) this.socket.resume();
      });
  }

  send(event: HostEvent): void {
    this.outbox.send(encodeEvent(event));
  }
}
