import type { WebSocket } from 'ws';

/** A long message leaves in fragments, so that a client that is reading can be told from one that has stopped. */
const FRAGMENT_BYTES = 256 * 1024;
const STALLED = { bytes: 8 * 2 ** 20, forMs: 5000 };
/** Behind the message that is leaving, which can be of any size. */
const MAX_WAITING_BYTES = 128 * 2 ** 20;

const lengthOf = (message: Buffer[]): number => message.reduce((sum, { length }) => sum + length, 0);

function fragmentsOf(piece: Buffer): Buffer[] {
  return Array.from({ length: Math.ceil(piece.length / FRAGMENT_BYTES) }, (_, number) =>
    piece.subarray(number * FRAGMENT_BYTES, (number + 1) * FRAGMENT_BYTES),
  );
}

/** What waits to be sent to one client. A client that does not keep up is dropped. */
export class Outbox {
  private waiting: Buffer[][] = [];
  private waitingBytes = 0;
  private sending = false;

  constructor(private readonly socket: WebSocket) {}

  /** Several pieces make one message. */
  send(...message: Buffer[]): void {
    if (this.waitingBytes > MAX_WAITING_BYTES) this.socket.terminate();
    if (this.socket.readyState !== this.socket.OPEN) return;
    this.waiting.push(message);
    this.waitingBytes += lengthOf(message);
    if (!this.sending) void this.drain();
  }

  private async drain(): Promise<void> {
    this.sending = true;
    let leavingBytes = 0;
    const watchdog = setInterval(() => {
      if (this.waitingBytes + leavingBytes > STALLED.bytes) this.socket.terminate();
    }, STALLED.forMs);

    while (this.waiting.length > 0) {
      for (const message of this.waiting.splice(0)) {
        this.waitingBytes -= lengthOf(message);
        leavingBytes = lengthOf(message);
        for (const fragment of message.flatMap(fragmentsOf)) {
          const options = { binary: false, fin: leavingBytes === fragment.length };
          await new Promise((sent) => this.socket.send(fragment, options, sent));
          leavingBytes -= fragment.length;
          watchdog.refresh();
        }
      }
    }
    clearInterval(watchdog);
    this.sending = false;
  }
}
