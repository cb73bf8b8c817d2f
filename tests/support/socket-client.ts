import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

const PATIENCE_MS = 20_000;

/** Waits for the host to listen. `options` are those of `ws`, and a `path`. A refused handshake rejects. */
export async function connectSocket(port, { path = '', retryMs = 50, ...options } = {}) {
  const unread = [];
  let wake = () => {};
  let socket: WebSocket;
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(retryMs)) {
    socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { maxPayload: 0, ...options });
    socket.on('message', (text) => {
      unread.push(JSON.parse(text));
      wake();
    });
    const error = await once(socket, 'open').then(
      () => undefined,
      (reason) => reason,
    );
    if (!error) break;
    if (error.code !== 'ECONNREFUSED' || Date.now() > deadline) throw error;
  }
  socket.on('error', () => {});

  return {
    socket,
    /** Every message that `next` has not returned yet. */
    unread,
    send: (message) => socket.send(JSON.stringify(message)),
    close: () => socket.terminate(),
    /** The oldest unread message of this event, whole, whose `data` passes `matches`. */
    async next(event, matches = (_data) => true) {
      const deadline = Date.now() + PATIENCE_MS;
      while (Date.now() < deadline) {
        const index = unread.findIndex((message) => message.event === event && matches(message.data));
        if (index >= 0) return unread.splice(index, 1)[0];
        await new Promise((resolve) => {
          wake = resolve;
          setTimeout(resolve, 100);
        });
      }
      throw new Error(`No ${event} arrived. Unread: ${JSON.stringify(unread).slice(0, 1000)}`);
    },
  };
}

/** A client that has subscribed. `session` is the data of its first HYDRATE. */
export async function subscribe(port, options) {
  const client = await connectSocket(port, options);
  client.send({ event: 'SUBSCRIBE_PROMPTBOARD' });
  return { ...client, session: (await client.next('HYDRATE')).data };
}
