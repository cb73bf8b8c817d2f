import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { subscribe } from '../support/socket-client';
import { installedHost } from './installed-host';
import { connectExtension, launchHost } from './stand-in-extension';

test('two profiles each mirror their own library, and the second takes over the port', async () => {
  const computer = await installedHost();
  const [first, second] = [await connectExtension(computer), await connectExtension(computer)];
  expect(second.status.port).toBeNull();
  expect(second.problems('socket')).toMatchObject([{ message: expect.stringContaining('another browser profile') }]);
  second.library.capture('Second');
  await second.sync();
  await expect.poll(() => computer.textsOnDisk(second.library)).toEqual(['Second']);
  expect((await subscribe(computer.port)).session.session_id).toBe(first.library.sessionId);

  for (const focused of [second, first]) {
    await focused.link.call('focused');
    expect(await computer.argus(['press', 'capture_green'])).toMatchObject({ code: 0, stdout: 'Did capture_green\n' });
    expect(focused.presses.splice(0)).toMatchObject([{ action: 'capture_green', trigger: 'command-line' }]);
  }
  expect([...first.presses, ...second.presses]).toEqual([]);

  await first.kill();
  expect((await subscribe(computer.port)).session.session_id).toBe(second.library.sessionId);
  await expect.poll(() => second.problems('socket')).toEqual([]);
  expect(second.status.port).toBe(computer.port);
  await computer.argus(['press', '8']);
  expect(second.presses).toMatchObject([{ action: 'capture_orange' }]);
});

test("a copied profile is told that its library is in use, but a profile's own dying host is waited for", async () => {
  const computer = await installedHost();
  const original = await connectExtension(computer);
  const copy = launchHost(computer, { library: original.library });
  expect(await copy.open()).toEqual({ last: null, inUse: true });
  await expect(copy.sync()).rejects.toThrow(/Open a library/);

  const successor = launchHost(computer, { library: original.library });
  await successor.configure();
  const opened = successor.open();
  await original.quit();
  expect(await opened).toMatchObject({ last: { token: original.token }, inUse: false });
});

test('a port that another program holds is reported, and pressing still works', async () => {
  const computer = await installedHost();
  const program = createServer().listen(computer.port, '127.0.0.1');
  await once(program, 'listening');
  const inUse = { code: 1, stdout: expect.stringContaining(`Port ${computer.port} is in use by another program`) };
  expect(await computer.argus(['doctor'])).toMatchObject(inUse);
  const extension = await connectExtension(computer);
  expect(extension.problems('socket')).toHaveLength(1);
  expect(await computer.argus(['doctor'])).toMatchObject(inUse);
  expect(await computer.argus(['press', 'capture_red'])).toEqual({
    code: 1,
    stdout: '',
    stderr: 'argus: Nothing is selected\n',
  });
  program.close();
  await expect.poll(() => extension.status.port).toBe(computer.port);
});
