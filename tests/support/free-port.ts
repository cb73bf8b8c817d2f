import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** From below the ports that the system hands out, or another test's server could be given it before it is used. */
export async function freePort() {
  for (;;) {
    const port = randomInt(12_000, 23_000);
    const server = createServer().listen(port, '127.0.0.1');
    if (await once(server, 'listening').catch(() => false)) return once(server.close(), 'close').then(() => port);
  }
}
