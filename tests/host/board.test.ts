import { once } from 'node:events';
import { expect, test } from 'vitest';
import { connectSocket, subscribe } from '../support/socket-client';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

test('a board file gets in only when it alone waits and is approved, and its token can be revoked', async () => {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  const pair = (request) => extension.link.call('pairBoards', request);
  const open = (path) => connectSocket(computer.port, { origin: 'null', path });
  const [a, b] = [extension.library.capture('One'), extension.library.capture('Two')];
  await extension.sync();

  const [board, other] = [await open(), await open()];
  board.send({ event: 'ADD_CONNECTION', data: { from_id: a.id, to_id: b.id, relationship: 'extends' } });
  board.send({ event: 'SUBSCRIBE_PROMPTBOARD', features: ['pairing'] });
  const [first, second] = (await pair({ do: 'list' })).waiting;
  await expect(pair({ do: 'approve', id: first.id })).rejects.toThrow('More than one');
  other.close();
  await expect.poll(async () => (await pair({ do: 'list' })).waiting).toEqual([first]);
  await expect(pair({ do: 'approve', id: second.id })).rejects.toThrow('no longer waiting');
  expect(board.unread).toEqual([]);

  await pair({ do: 'approve', id: first.id });
  expect((await board.next('HYDRATE')).data).toMatchObject({ captures: [{}, {}], connections: [] });
  const path = `/?pairing=${(await board.next('PAIRED')).data.token}`;
  await extension.configure({ toast_duration_ms: 3000 });
  await subscribe(computer.port, { origin: 'null', path });
  expect(await pair({ do: 'list' })).toEqual({ waiting: [], connected: 2, remembered: 1 });

  await Promise.all([once(board.socket, 'close'), pair({ do: 'revoke' })]);
  await open(path);
  expect(await pair({ do: 'list' })).toMatchObject({ waiting: [{}], connected: 0, remembered: 0 });
});

test('the installed host serves the board, which may reach its own socket alone', async () => {
  const computer = await installedHost();
  await connectExtension(computer);
  const { headers } = await fetch(`http://127.0.0.1:${computer.port}/board`, { method: 'HEAD' });
  expect(headers.get('content-security-policy')).toMatch(
    new RegExp(
      `^default-src 'none'; script-src 'sha256-\\S{44}';.* connect-src ws://127.0.0.1:${computer.port};.*frame-ancestors 'none'$`,
    ),
  );
});
