import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFrames, encodeFrame } from '@/native-host/system/framing';
import { freePort } from '../support/free-port';
import { subscribe } from '../support/socket-client';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

test('frames come out whole however the stream is cut', () => {
  const values = fc.array(fc.string({ unit: 'grapheme' }));
  fc.assert(
    fc.property(values, fc.integer({ min: 1, max: 40 }), (frames, size) => {
      const bytes = Buffer.concat(frames.map(encodeFrame));
      const decoded = [];
      const take = decodeFrames({ frame: (frame) => decoded.push(frame) });
      for (let start = 0; start < bytes.length; start += size) take(bytes.subarray(start, start + size));
      expect(decoded).toEqual(frames);
    }),
    { seed: 1 },
  );
});

test('a malformed frame gets ERROR, and the host carries on until its input ends', async () => {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  const oversized = Buffer.alloc(4 + 65 * 2 ** 20);
  oversized.writeUInt32LE(65 * 2 ** 20);
  const malformed = [
    Buffer.from('\x03\0\0\0{{{'),
    Buffer.alloc(4),
    oversized,
    encodeFrame(null),
    encodeFrame({ type: 'dance' }),
  ];
  for (const bytes of malformed) extension.child.stdin.write(bytes);
  await expect(extension.link.call('open', { libraryId: '../outside' })).rejects.toThrow('libraryId');
  expect(extension.frames).toHaveLength(malformed.length + 1);

  extension.library.capture('Last words');
  await extension.sync();
  await extension.quit();
  expect(await extension.exited).toEqual([0, null]);
  expect(computer.textsOnDisk(extension.library)).toEqual(['Last words']);
  expect(readdirSync(join(computer.home, 'run'))).toEqual([]);
});

test('a bad config.json names each key, runs on the rest, and is read again when it changes', async () => {
  const computer = await installedHost({ toast_duration_ms: 'long', default_themes: ['Sleep'], sesion_dir: 'x' });
  const extension = await connectExtension(computer);
  expect(extension.status).toMatchObject({ port: computer.port, config: { default_themes: ['Sleep'] } });
  expect(extension.problems('config').map(({ message }) => message)).toEqual([
    expect.stringContaining('toast_duration_ms'),
    expect.stringContaining('did you mean "session_dir"'),
  ]);

  const port = await freePort();
  computer.configure(`\uFEFF{"websocket_port": ${port}}\r\n`);
  await expect.poll(() => extension.status).toMatchObject({ port });
  expect(extension.problems('config')).toEqual([]);

  computer.configure('{"websocket_port": ');
  await expect.poll(() => extension.problems('config')).toHaveLength(1);
  await extension.quit();
  expect((await connectExtension(computer)).status.port).toBe(port);
});

test('the settings page wins over the file, but only the file can move the mirror', async () => {
  const computer = await installedHost();
  const port = await freePort();
  const elsewhere = join(computer.root, 'elsewhere');
  const extension = await connectExtension(computer, { settings: { websocket_port: port, session_dir: elsewhere } });
  expect((await subscribe(port)).session.name).toBe('Thesis');
  expect((await computer.argus(['press', 'prev_theme'])).code).toBe(0);
  expect(existsSync(elsewhere)).toBe(false);

  computer.configure({ session_dir: elsewhere });
  await extension.exited;
  await connectExtension(computer, { library: extension.library });
  expect(readdirSync(elsewhere)).toEqual([extension.library.id]);
});
