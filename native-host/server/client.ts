import type { WebSocket } from 'ws';
import { messageOf } from '@/lib/model/refusal';
import type { Access } from '@/lib/protocol/access';
import type { HostEvent } from '@/lib/protocol/socket-events';
import { Outbox } from './outbox';

export function encodeEvent(event: HostEvent): Buffer {
  return Buffer.from(JSON.stringify(event));
}

/** One connection to the socket. Its messages are answered one after another, in the order it sent them. */
export class Client {
  /** What it listed when it subscribed. Nothing while it is not a subscriber. */
  features: string[] | undefined;
  /** Whether it has asked for `STATE`, and the revision of the last one that it was sent. */
  followsState = false;
  stateRevision = -1;
  readonly outbox: Outbox;
  private answered: Promise<void> = Promise.resolve();
  private unanswered = 0;

  constructor(
    readonly socket: WebSocket,
    readonly access: Access,
    answer: (client: Client, text: string) => Promise<void>,
  ) {
    this.outbox = new Outbox(socket);
    // `ws` closes a connection that breaks the protocol, with the reason as its code.
    socket.on('error', () => {});
    socket.on('message', (bytes) => {
      if (this.access === 'waits') return;
      // Not reading holds back a client that sends faster than the browser commits.
      socket.pause();
      this.unanswered += 1;
      this.answered = this.answered
        .then(() => answer(this, bytes.toString()))
        .catch((error) => this.send({ event: 'ERROR', message: messageOf(error) }))
        .finally(() => {
          this.unanswered -= 1;
          if (this.unanswered === 0) socket.resume();
        });
    });
  }

  send(event: HostEvent): void {
    this.outbox.send(encodeEvent(event));
  }
}
