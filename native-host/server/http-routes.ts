import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Caller } from '@/lib/protocol/access';
import { BOARD_PAGE, boardPolicy, MODEL_QUERY, MODEL_SERVICES, withPort } from '@/lib/protocol/board-page';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { noteExportedKeys } from '../mirror/exported-keys';
import type { Mirror } from '../mirror/mirror';
import { readMirroredImages } from '../mirror/mirrored-images';
import { BUNDLE_FOLDER } from '../system/home';
import { type Gate, targetOf } from './gate';

interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body: string | Uint8Array;
}

interface Route {
  wants: Caller['wants'];
  get(query: URLSearchParams, mirror: Mirror, request: IncomingMessage): Promise<Reply>;
}

const ROUTES: Record<string, Route> = {
  '/board': {
    wants: 'page',
    async get(query, _mirror, { socket }) {
      const body = await readFile(join(BUNDLE_FOLDER, BOARD_PAGE), 'utf8');
      const [, scriptHash = ''] = /script-src 'sha256-([^']+)'/.exec(body) ?? [];
      const policy = boardPolicy(
        scriptHash,
        `ws://127.0.0.1:${socket.localPort}${query.has(MODEL_QUERY) ? ` ${MODEL_SERVICES}` : ''}`,
      );
      return {
        headers: {
          'Content-Type': 'text/html; charset=utf-8',
          'Content-Security-Policy': `${policy}; frame-ancestors 'none'`,
        },
        body: withPort(body, socket.localPort ?? 0),
      };
    },
  },
  '/export': {
    wants: 'export',
    async get(query, mirror) {
      // The writers load only here, since a key press may be waiting for the host to start.
      const { formatNamed } = await import('@/lib/exchange/write/formats');
      const format = formatNamed(query.get('format') ?? 'json');
      await mirror.preload();
      const contents = await mirror.read((session) => session.contents());
      const images = format.isBinary && (await mirror.read(({ log }) => readMirroredImages(log, contents.captures)));
      const body = await format.write(contents, { exportedAt: new Date().toISOString(), images });
      if (format.hasCiteKeys && mirror.libraryId) noteExportedKeys(mirror.libraryId, contents.sources);
      return {
        headers: {
          'Content-Type': format.isBinary ? format.mimeType : `${format.mimeType}; charset=utf-8`,
          'Content-Disposition': `attachment; filename="argus-${contents.session.id}.${format.extension}"`,
        },
        body,
      };
    },
  },
};

/** No other site may frame, embed or read an answer, and none of these is a CORS header. */
const EVERY_REPLY = {
  'Content-Type': 'text/plain; charset=utf-8',
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
  'X-Frame-Options': 'DENY',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

export const REFUSED_TEXT =
  'ARGUS refuses this caller. See "allowed_origins" and "require_token" in its config.json.\n';

async function replyTo(request: IncomingMessage, gate: Gate, mirror: Mirror): Promise<Reply> {
  const { path, query } = targetOf(request);
  const route = Object.hasOwn(ROUTES, path) ? ROUTES[path] : undefined;
  if (gate(request, route?.wants ?? 'page') === 'refused') return { status: 403, body: REFUSED_TEXT };
  if (!route) return { status: 404, body: `ARGUS serves its WebSocket and ${Object.keys(ROUTES).join(', ')}.\n` };
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return { status: 405, headers: { Allow: 'GET, HEAD' }, body: 'Use GET.\n' };
  }
  return route.get(query, mirror, request);
}

export async function serveHttp(
  request: IncomingMessage,
  response: ServerResponse,
  gate: Gate,
  mirror: Mirror,
): Promise<void> {
  const {
    status = 200,
    headers,
    body,
  } = await replyTo(request, gate, mirror).catch(
    (error): Reply => ({ status: error instanceof Refusal ? 400 : 500, body: `${messageOf(error)}\n` }),
  );
  response.writeHead(status, { ...EVERY_REPLY, ...headers }).end(body);
}
