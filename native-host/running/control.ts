import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { z } from 'zod';
import { EXTENSION_CALLS, HOST_CALLS } from '@/lib/protocol/host-calls';
import type { Handlers, RpcLink } from '@/lib/protocol/link';
import { Refusal } from '@/lib/text/refusal';
import { linkStreams } from '../system/framing';
import { isSameSecret } from '../system/secret';
import { connectTo, type HostRecord } from './running-hosts';

// The command line reaches a host on a loopback port of the system's choosing. The socket's port may be taken or
// changed, and the path of a Unix socket cannot be as long as a home folder's.

const PATIENCE_MS = 15_000;

const CONTROL_CALLS = {
  press: EXTENSION_CALLS.press,
  checkLibrary: EXTENSION_CALLS.checkLibrary,
  propose: EXTENSION_CALLS.propose,
  status: { takes: z.void(), gives: HOST_CALLS.configure.gives },
};
export type ControlHandlers = Handlers<typeof CONTROL_CALLS>;

/** A caller sends the secret first. Anything else, such as a website's request, is hung up on. */
export async function serveControl(secret: string, handlers: ControlHandlers): Promise<number> {
  const server = createServer((socket) => {
    socket.setTimeout(PATIENCE_MS * 2, () => socket.destroy());
    socket.on('error', () => socket.destroy());
    socket.on('readable', function admit() {
      const shown: Buffer | null = socket.read(secret.length);
      if (!shown) return;
      socket.off('readable', admit);
      if (!isSameSecret(shown.toString(), secret)) socket.destroy();
      else linkStreams(socket.setTimeout(0), socket, { local: CONTROL_CALLS, remote: {}, handlers });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Nothing, if that host is not running. */
export async function askHost<T>(
  record: HostRecord,
  ask: (link: RpcLink<typeof CONTROL_CALLS>) => Promise<T>,
  patienceMs = PATIENCE_MS,
): Promise<T | undefined> {
  const socket = await connectTo(record);
  if (!socket) return undefined;
  const silence = new Refusal(
    `The browser did not answer within ${patienceMs / 1000} seconds. Restart it and try again`,
  );
  socket.setTimeout(patienceMs, () => socket.destroy(silence));
  socket.write(record.secret);
  return ask(linkStreams(socket, socket, { local: {}, remote: CONTROL_CALLS, handlers: {} })).finally(() =>
    socket.destroy(),
  );
}
