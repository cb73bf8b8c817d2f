import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

const ROOT = join(import.meta.dirname, '../..');

test('the client in the manual prints each new capture', async () => {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/programmers/protocol.md'), 'utf8'));
  expect(code).toContain('localhost:8765');
  const script = code.replace('8765', computer.port);
  const client = spawn(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => client.kill());
  const lines = createInterface(client.stdout)[Symbol.asyncIterator]();

  expect((await lines.next()).value).toBe('0 captures so far');
  extension.library.capture('Naps improved recall.');
  await extension.sync();
  expect((await lines.next()).value).toBe('green Naps improved recall.');
});
