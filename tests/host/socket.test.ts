import { once } from 'node:events';
import { expect, test } from 'vitest';
import { connectSocket, subscribe } from '../support/socket-client';
import { installedHost } from './installed-host';
import { connectExtension, launchHost } from './stand-in-extension';

async function running() {
  const computer = await installedHost();
  const extension = await connectExtension(computer);
  return { computer, extension, library: extension.library, port: computer.port };
}

/** Whatever was pushed before the answer to this has arrived by then. */
async function eventsSoFar(client) {
  client.send({ event: 'BARRIER' });
  await client.next('ERROR');
  return client.unread.splice(0).map(({ event }) => event);
}

test('a subscriber hears of captures as they are made, edited, deleted and restored', async () => {
  const { extension, library, port } = await running();
  const client = await subscribe(port);
  expect(client.session).toMatchObject({ session_id: library.sessionId, name: 'Thesis', captures: [] });

  const { id } = library.capture('Naps improved recall.');
  library.put('privateNotes', {
    id: 'note_1',
    captureId: id,
    text: 'For my eyes',
    updatedAt: new Date().toISOString(),
  });
  await extension.sync();
  expect((await client.next('CAPTURE_PUSH')).data).toMatchObject({
    id,
    text: 'Naps improved recall.',
    weight: 'green',
    theme: 'Sleep',
    subtopic: 'General',
    source_url: 'https://example.org/naps',
    connections: [],
  });
  library.edit('captures', id, { weight: 'red' });
  await extension.sync();
  expect((await client.next('CAPTURE_PUSH')).data.weight).toBe('red');
  library.trash('captures', id);
  await extension.sync();
  expect((await client.next('CAPTURE_DELETED')).data).toEqual({ id });
  library.edit('captures', id, {});
  await extension.sync();
  expect((await client.next('CAPTURE_PUSH')).data.id).toBe(id);

  library.edit('themes', `${library.sessionId}_Sleep`, { name: 'Rest' });
  await extension.sync();
  expect((await client.next('THEME_PUSH')).data.map(({ name }) => name)).toEqual(['Rest', 'Diet']);
  expect((await client.next('CAPTURE_PUSH')).data).toMatchObject({ id, theme: 'Rest' });

  const other = library.addSession('Other');
  library.capture('Elsewhere', { sessionId: other });
  await extension.sync();
  expect(await eventsSoFar(client)).toEqual([]);
  library.activate(other);
  await extension.sync();
  expect((await client.next('HYDRATE')).data.captures.map(({ text }) => text)).toEqual(['Elsewhere']);

  client.send({ event: 'UNSUBSCRIBE_PROMPTBOARD' });
  await eventsSoFar(client);
  library.capture('Unheard');
  await extension.sync();
  expect(await eventsSoFar(client)).toEqual([]);
});

test('each write is answered once the mirror shows it', async () => {
  const { extension, port } = await running();
  const client = await connectSocket(port);
  client.send({ event: 'CAPTURE', data: { id: 'cap_1', text: 'One', weight: 'orange' } });
  client.send({ event: 'NAV', action: 'NEXT_THEME' });
  client.send({ event: 'UNDO_LAST' });
  expect((await client.next('CAPTURE_ACK')).data).toEqual({ id: 'cap_1' });
  expect((await client.next('STATE')).data).toMatchObject({
    theme: 'Diet',
    subtopic: 'General',
    captures: [{ id: 'cap_1' }],
  });
  expect((await client.next('STATE')).data.captures).toEqual([]);
  expect(extension.presses).toMatchObject([{ action: 'next_theme', trigger: 'socket' }]);

  client.send({ event: 'GET_STATE' });
  await client.next('STATE');
  extension.library.capture('Later');
  await extension.sync();
  expect((await client.next('STATE')).data.captures).toMatchObject([{ text: 'Later' }]);
});

test('a connection is pushed once for each request, and its removal only to those who asked', async () => {
  const { extension, library, port } = await running();
  const [from, to] = [library.capture('One'), library.capture('Two')];
  await extension.sync();
  const plain = await subscribe(port);
  const modern = await connectSocket(port);
  modern.send({ event: 'SUBSCRIBE_PROMPTBOARD', features: ['removed_connections', 'from the future'] });
  await modern.next('HYDRATE');

  const request = { event: 'ADD_CONNECTION', data: { from_id: from.id, to_id: to.id, relationship: 'rebuts' } };
  plain.send(request);
  plain.send(request);
  expect(await eventsSoFar(plain)).toEqual(['CONNECTION_PUSH', 'CONNECTION_PUSH']);
  const { data } = await modern.next('CONNECTION_PUSH');
  expect(data).toMatchObject({ from_id: from.id, to_id: to.id, relationship: 'contradicts' });
  expect((await subscribe(port)).session.captures.map(({ connections }) => connections)).toEqual([[to.id], [from.id]]);

  library.trash('connections', data.id);
  await extension.sync();
  expect((await modern.next('CONNECTION_DELETED')).data).toEqual({ id: data.id });
  expect(await eventsSoFar(plain)).toEqual([]);
});

test('anything wrong gets ERROR, and the host carries on', async () => {
  const { port } = await running();
  const client = await connectSocket(port);
  const faults = [
    ['not json', /JSON object/],
    ['null', /object/],
    ['['.repeat(100_000) + ']'.repeat(100_000), /nested more than 64 levels/],
    ['{"event":"DANCE"}', /^event/],
    ['{"event":"NAV","action":"UP"}', /^action.*PREV_THEME/],
    ['{"event":"CAPTURE","data":{"text":"One","weight":"blue"}}', /^data\.weight/],
    [
      JSON.stringify({ event: 'CAPTURE', data: { text: 'x'.repeat(2_000_001), weight: 'red' } }),
      /^data\.text.*2000000/,
    ],
    ['{"event":"CAPTURE","data":{"text":"One","weight":"red","tags":{}}}', /^data\.tags: Give a list of words/],
    ['{"event":"ADD_CONNECTION","data":{"from_id":"a","to_id":"b","relationship":"supports"}}', /no capture b/],
  ];
  for (const [text, message] of faults) {
    client.socket.send(text);
    expect((await client.next('ERROR')).message).toMatch(message);
  }
  client.socket.send('x'.repeat(33 * 2 ** 20));
  expect((await once(client.socket, 'close'))[0]).toBe(1009);
  expect((await subscribe(port)).session.captures).toEqual([]);
});

test('a subscriber that comes before the first batch waits for the whole session', async () => {
  const computer = await installedHost();
  const extension = launchHost(computer);
  for (let count = 0; count < 1200; count += 1) extension.library.capture(`Quote ${count}`);
  await extension.configure();
  const client = await connectSocket(computer.port);
  client.send({ event: 'SUBSCRIBE_PROMPTBOARD' });
  await extension.open();
  await extension.sync();
  expect((await client.next('HYDRATE')).data.captures).toHaveLength(1200);
  expect(await eventsSoFar(client)).toEqual([]);
});

test('a subscriber that stops reading is dropped, while a healthy one gets a session far above 1 MiB', async () => {
  const { extension, library, port } = await running();
  const stalled = await subscribe(port);
  stalled.socket.pause();
  const healthy = await subscribe(port);
  const text = 'é😀 "quoted"\n'.repeat(60_000);
  for (let count = 0; count < 24; count += 1) {
    library.capture(text);
    await extension.sync();
    expect((await healthy.next('CAPTURE_PUSH')).data.text === text).toBe(true);
  }
  expect((await subscribe(port)).session.captures.filter((capture) => capture.text === text)).toHaveLength(24);

  // A paused socket learns that it was dropped only by writing.
  const ping = setInterval(() => stalled.socket.ping(), 200);
  await once(stalled.socket, 'close').catch(() => {});
  clearInterval(ping);
  expect(healthy.socket.readyState).toBe(healthy.socket.OPEN);
});
