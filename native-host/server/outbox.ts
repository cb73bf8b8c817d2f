import type { WebSocket } from 'ws';

/** A long message leaves in fragments, so that a client that is reading can be told from one that has stopped. */
const FRAGMENT_BYTES = 256 * 1024;
const STALLED = { bytes: 8 * 2 ** 20, forMs: 5000 };
/** Behind the message that is leaving, which can be of any size. */
const MAX_WAITING_BYTES = 128 * 2 ** 20;

/** What waits to be sent to one client. A client that does not keep up is dropped. */
export class Outbox {
  private waiting: Buffer[] = [];
  private waitingBytes = 0;
  private sending = false;

  constructor(private readonly socket: WebSocket) {}

  send(message: Buffer): void {
    if (this.waitingBytes > MAX_WAITING_BYTES) this.socket.terminate();
    if (this.socket.readyState !== this.socket.OPEN) return;
    this.waiting.push(message);
    this.waitingBytes += message.length;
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
        this.waitingBytes -= message.length;
        for (let start = 0; start < message.length; start += FRAGMENT_BYTES) {
          leavingBytes = message.length - start;
          const fragment = message.subarray(start, start + FRAGMENT_BYTES);
          const options = { binary: false, fin: leavingBytes <= FRAGMENT_BYTES };
          await new Promise((sent) => this.socket.send(fragment, options, sent));
          watchdog.refresh();
        }
      }
    }
    clearInterval(watchdog);
    this.sending = false;
  }
}
