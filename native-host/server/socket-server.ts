import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import type { Access } from '@/lib/protocol/access';
import type { Config } from '@/lib/protocol/config-schema';
import type { Pairing, PairingRequest } from '@/lib/protocol/host-calls';
import { Refusal } from '@/lib/text/refusal';
import type { Mirror } from '../mirror/mirror';
import type { Presence } from '../running/presence';
import type { Problems } from '../system/problems';
import { type Answerers, answer } from './answer';
import { Client } from './client';
import { createGate, type Gate } from './gate';
import { REFUSED_TEXT, serveHttp } from './http-routes';
import { pairedBoardCount, revokePairingTokens } from './paired-boards';
import { PortKeeper } from './port-keeper';
import { Subscribers } from './subscribers';

/** Counted apart, so that a website's waiting connections can never crowd out a script or the board. */
const LIMITS = {
  everything: { clients: 256, messageBytes: 32 * 2 ** 20 },
  board: { clients: 64, messageBytes: 2 ** 20 },
  waits: { clients: 16, messageBytes: 64 * 1024 },
} satisfies Record<Exclude<Access, 'refused'>, unknown>;

const GOING_AWAY = 1001;

/** The WebSocket and the HTTP routes, on the configured port. */
export class SocketServer {
  private readonly subscribers: Subscribers;
  private readonly keeper: PortKeeper;
  private readonly requests = new WeakMap<Client, IncomingMessage>();
  private gate: Gate = () => 'refused';

  constructor(
    private readonly extension: Answerers['extension'],
    private readonly mirror: Mirror,
    presence: Presence,
    private readonly problems: Problems,
  ) {
    this.subscribers = new Subscribers(mirror);
    this.keeper = new PortKeeper(() => this.createHttpServer(), presence, problems);
  }

  get port(): number | null {
    return this.keeper.served;
  }

  /** A client that came in under other rules, or on another port, is disconnected. */
  async configure(config: Config): Promise<void> {
    this.gate = createGate(config, this.problems);
    for (const client of this.subscribers.clients) {
      const request = this.requests.get(client);
      const stays =
        request?.socket.localPort === config.websocket_port &&
        this.gate(request, 'socket') === (client.isApproved ? 'waits' : client.access);
      if (!stays) client.socket.terminate();
    }
    await this.keeper.keep(config.websocket_port);
  }

  /** A file cannot be told from a site's sandboxed frame, so one is approved only while it alone is waiting. */
  pair(request: PairingRequest): Pairing {
    const isOpen = ({ socket }: Client): boolean => socket.readyState === socket.OPEN;
    const files = (access: Access): Client[] =>
      [...this.subscribers.clients].filter(
        (client) => client.access === access && isOpen(client) && this.requests.get(client)?.headers.origin === 'null',
      );
    if (request.do === 'approve') {
      const [only, another] = files('waits');
      if (another) throw new Refusal('More than one page is waiting, so none was approved.');
      if (only?.id !== request.id) throw new Refusal('That page is no longer waiting, so nothing was approved.');
      only.approve();
    } else if (request.do === 'revoke') {
      revokePairingTokens();
      for (const { socket } of files('board')) socket.terminate();
    }
    return {
      waiting: files('waits').map(({ id, since }) => ({ id, since })),
      connected: files('board').length,
      remembered: pairedBoardCount(),
    };
  }

  async close(): Promise<void> {
    for (const { socket } of this.subscribers.clients) socket.close(GOING_AWAY, 'The browser has closed');
    await this.keeper.keep(null);
  }

  private createHttpServer(): Server {
    return createServer((request, response) => serveHttp(request, response, this.gate, this.mirror)).on(
      'upgrade',
      (request, stream, head) => this.admit(request, stream, head),
    );
  }

  private admit(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const refuse = (status: string, text: string): void => {
      stream.on('error', () => stream.destroy());
      stream.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n${text}`, () =>
        stream.destroy(),
      );
    };
    const access = this.gate(request, 'socket');
    const { extension, mirror, subscribers } = this;
    if (access === 'refused') refuse('403 Forbidden', REFUSED_TEXT);
    else if ([...subscribers.clients].filter((client) => client.access === access).length >= LIMITS[access].clients) {
      refuse('503 Service Unavailable', `ARGUS takes ${LIMITS[access].clients} such connections at most.\n`);
    } else {
      const handshake = new WebSocketServer({ noServer: true, maxPayload: LIMITS[access].messageBytes });
      handshake.handleUpgrade(request, stream, head, (socket) => {
        const client = new Client(socket, access, (asker, text) =>
          answer({ extension, mirror, subscribers }, asker, text),
        );
        this.requests.set(client, request);
        subscribers.add(client);
      });
    }
  }
}
