import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { connectSocket, subscribe } from '../support/socket-client';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

async function request(port, path, headers = {}) {
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('a website gets nothing, a listed origin may subscribe, and a null origin waits', async () => {
  const computer = await installedHost({ allowed_origins: ['https://board.example'] });
  const { port } = computer;
  const extension = await connectExtension(computer);
  await expect(connectSocket(port, { origin: 'https://site.example' })).rejects.toThrow('403');
  await expect(connectSocket(port, { headers: { Host: `site.example:${port}` } })).rejects.toThrow('403');

  const waiting = await connectSocket(port, { origin: 'null' });
  waiting.send({ event: 'SUBSCRIBE_PROMPTBOARD' });
  waiting.send({ event: 'CAPTURE', data: { text: 'Planted', weight: 'green' } });
  waiting.socket.send('nonsense');
  const board = await subscribe(port, { origin: 'https://board.example' });
  board.send({ event: 'CAPTURE', data: { text: 'Planted', weight: 'green' } });
  expect((await board.next('ERROR')).message).toContain('cannot send CAPTURE');
  extension.library.capture('Real');
  await extension.sync();
  await board.next('CAPTURE_PUSH');

  const download = await request(port, '/export');
  expect(download.headers).toMatchObject({
    'content-disposition': expect.stringMatching(/^attachment; filename=".*\.json"/),
    'x-frame-options': 'DENY',
  });
  expect(Object.keys(download.headers).join()).not.toContain('access-control');
  expect(JSON.parse(download.body)).toMatchObject({
    meta: { export_version: '1.0', total_captures: 1 },
    captures: [{ text: 'Real' }],
  });
  for (const headers of [
    { Origin: 'null' },
    { Origin: 'https://site.example' },
    { 'Sec-Fetch-Site': 'same-site' },
    { Host: 'site.example' },
  ]) {
    expect((await request(port, '/export', headers)).status).toBe(403);
  }
  expect(await request(port, '/export?format=pdf')).toMatchObject({
    status: 400,
    body: expect.stringContaining('json'),
  });
  expect((await request(port, '//')).status).toBe(404);
  expect(waiting.unread).toEqual([]);
  expect(waiting.socket.readyState).toBe(waiting.socket.OPEN);
});

test('with require_token every caller shows the token, and those already in without it are disconnected', async () => {
  const computer = await installedHost();
  const { port } = computer;
  await connectExtension(computer);
  const early = await subscribe(port);
  computer.configure({ require_token: true });
  await once(early.socket, 'close');

  const token = readFileSync(join(computer.home, 'token'), 'utf8');
  await expect(connectSocket(port)).rejects.toThrow('403');
  await expect(connectSocket(port, { path: '/?token=wrong' })).rejects.toThrow('403');
  await expect(connectSocket(port, { path: `/?token=${token}`, origin: 'https://site.example' })).rejects.toThrow(
    '403',
  );
  expect((await subscribe(port, { path: `/?token=${token}` })).session.name).toBe('Thesis');
  expect((await request(port, '/export')).status).toBe(403);
  expect((await request(port, '/export', { Authorization: `Bearer ${token}` })).status).toBe(200);
});
