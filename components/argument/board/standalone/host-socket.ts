import { signal } from '@preact/signals';
import { z } from 'zod';

const FEATURES = ['claims', 'sources', 'removed_connections', 'pairing'];
const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 3000];

const messageSchema = z.object({ event: z.string(), data: z.unknown().optional(), message: z.string().optional() });
export type HostMessage = z.infer<typeof messageSchema>;

const query = new URLSearchParams(location.search);
const isServed = location.protocol === 'http:';

/** A served board talks to its own host. A file goes by its address, and else by what it was saved with. */
export const port = Number(
  (isServed && location.port) ||
    query.get('port') ||
    document.querySelector<HTMLMetaElement>('meta[name=argus-port]')?.content,
);
const pairingKey = `argus-pairing-${port}`;

/** `waiting` is open and unanswered, as a file is until the user approves it. */
export const connection = signal<'offline' | 'waiting' | 'live'>('offline');
let socket: WebSocket | undefined;

export function sendToHost(message: object): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function parse(text: string): HostMessage | undefined {
  try {
    return messageSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Subscribes at once, and again after each break, which brings a new `HYDRATE`. */
export function stayConnected(onMessage: (message: HostMessage) => void, failures = 0): void {
  const secrets = Object.entries({ token: query.get('token'), pairing: localStorage.getItem(pairingKey) });
  const shown = new URLSearchParams(secrets.filter((entry): entry is [string, string] => !!entry[1]));
  socket = new WebSocket(`ws://127.0.0.1:${port}/?${shown}`);
  socket.onopen = () => {
    connection.value = 'waiting';
    sendToHost({ event: 'SUBSCRIBE_PROMPTBOARD', features: FEATURES });
  };
  socket.onmessage = ({ data }) => {
    const message = parse(data);
    if (!message) return;
    if (message.event === 'HYDRATE') connection.value = 'live';
    if (message.event === 'PAIRED') localStorage.setItem(pairingKey, String(Object(message.data).token));
    else onMessage(message);
  };
  socket.onclose = () => {
    const failed = connection.peek() === 'live' ? 0 : Math.min(failures + 1, RETRY_DELAYS_MS.length - 1);
    connection.value = 'offline';
    setTimeout(() => stayConnected(onMessage, failed), RETRY_DELAYS_MS[failed]);
  };
}
