import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { capture, test } from '../support/argus';
import { freePort } from '../support/free-port';
import { press, select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { connectSocket, subscribe } from '../support/socket-client';

const textsOnDisk = (argus) => argus.sessionFiles().flatMap(({ captures }) => captures.map(({ text }) => text));

function killHosts(argus) {
  for (const pid of argus.hostPids()) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // Killed before, and its file is still there.
    }
  }
}

test('captures made with the host dead reach the disk once it is back', async ({ launch }) => {
  const argus = await launch({ host: true });
  const panel = await argus.panel();
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall);
  await expect.poll(() => textsOnDisk(argus)).toEqual([SENTENCES.recall]);

  renameSync(join(argus.home, 'host'), join(argus.home, 'away'));
  killHosts(argus);
  await capture(page, SENTENCES.mood);
  await panel
    .getByRole('button', { name: /The helper program has stopped|Saved in this browser only|backed up daily/ })
    .click();
  await expect(panel.getByRole('dialog')).toContainText(/argus (doctor|install)/);
  expect(textsOnDisk(argus)).toEqual([SENTENCES.recall]);

  renameSync(join(argus.home, 'away'), join(argus.home, 'host'));
  await expect.poll(() => textsOnDisk(argus), { timeout: 45_000 }).toEqual([SENTENCES.recall, SENTENCES.mood]);
  await expect(panel.getByRole('dialog')).toContainText('The copy on disk is in');
});

test('the command line and the socket act on the library as the pad does', async ({ launch }) => {
  const argus = await launch({ host: true });
  const page = await argus.open(ARTICLE);
  const client = await subscribe(argus.port);
  await expect(argus.run('press', 'capture_green')).rejects.toThrow('Nothing is selected');
  await select(page, SENTENCES.recall);
  await argus.run('press', 'capture_orange');
  const { data: first } = await client.next('CAPTURE_PUSH');
  expect(first).toMatchObject({ text: SENTENCES.recall, weight: 'orange' });

  client.send({ event: 'NAV', action: 'NEXT_THEME' });
  expect((await client.next('STATE')).data).toMatchObject({ theme: 'Uncategorized', subtopic: 'General' });
  for (const text of ['Sent.', 'Sent again.'])
    client.send({ event: 'CAPTURE', data: { id: 'cap_1', text, weight: 'red' } });
  expect((await client.next('CAPTURE_ACK')).data).toEqual({ id: 'cap_1' });
  client.send({ event: 'ADD_CONNECTION', data: { from_id: 'cap_1', to_id: first.id, relationship: 'rebuts' } });
  expect((await client.next('CONNECTION_PUSH')).data).toMatchObject({ relationship: 'contradicts' });
  client.send({ event: 'ADD_CONNECTION', data: { from_id: 'cap_1', to_id: 'cap_none', relationship: 'supports' } });
  expect((await client.next('ERROR')).message).toContain('cap_none');
  await expect.poll(() => textsOnDisk(argus)).toEqual([SENTENCES.recall, 'Sent.']);

  client.send({ event: 'UNDO_LAST' });
  expect((await client.next('CAPTURE_DELETED')).data).toEqual({ id: 'cap_1' });
  expect(await (await fetch(`http://127.0.0.1:${argus.port}/export`)).json()).toMatchObject({
    meta: { total_captures: 1, total_connections: 0 },
  });
});

test('two profiles mirror their own libraries, and the second takes over the port', async ({ launch }) => {
  const first = await launch({ host: true });
  await capture(await first.open(ARTICLE), SENTENCES.recall);
  await subscribe(first.port);
  const second = await launch({ host: true, beside: first });
  await capture(await second.open(ARTICLE), SENTENCES.mood);
  // With no display, that is all there is to tell: a port that another profile serves is no fault.
  await expect(
    (await second.panel()).getByRole('button', { name: 'Saved. Keys work only in the browser' }),
  ).toBeVisible();
  await expect((await second.screen('options.html#host')).getByText('in another browser profile')).toBeVisible();
  await expect.poll(() => first.sessionFiles().map(({ captures }) => captures.length)).toEqual([1, 1]);

  await first.context.close();
  expect((await subscribe(second.port)).session.captures).toMatchObject([{ text: SENTENCES.mood }]);
});

test('with the browser and the host killed at random moments, nothing acknowledged is lost or doubled', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const acknowledged = [];
  let sent = 0;

  for (const [round, delay] of fc.sample(fc.integer({ min: 0, max: 400 }), { seed: 8, numRuns: 4 }).entries()) {
    const page = await argus.open(`<title>Round</title><p>Pressed in round ${round}.</p>`);
    const client = await connectSocket(argus.port);
    await capture(page, `Pressed in round ${round}.`);
    acknowledged.push(`Pressed in round ${round}.`);
    for (let count = 0; count < 40; count += 1, sent += 1) {
      client.send({ event: 'CAPTURE', data: { id: `cap_${sent}`, text: `cap_${sent}`, weight: 'green' } });
    }
    acknowledged.push((await client.next('CAPTURE_ACK')).data.id);
    await sleep(delay);
    if (round % 2) await argus.crash();
    else killHosts(argus);
    await expect.poll(() => client.socket.readyState).toBe(client.socket.CLOSED);
    acknowledged.push(...client.unread.flatMap(({ event, data }) => (event === 'CAPTURE_ACK' ? data.id : [])));
  }

  const saved = async () => (await argus.rows('captures')).map(({ text }) => text).sort();
  await expect.poll(async () => `${textsOnDisk(argus).sort()}` === `${await saved()}`).toBe(true);
  expect(await saved()).toEqual(expect.arrayContaining(acknowledged));
  expect(new Set(await saved()).size).toBe((await saved()).length);
  const libraries = readdirSync(join(argus.home, 'sessions'));
  expect(libraries).toHaveLength(1);
  const log = readFileSync(join(argus.home, 'sessions', libraries[0], 'library.jsonl'), 'utf8');
  expect(() =>
    log
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).not.toThrow();
});

test('the settings page records keys, refuses a clash, tests the pad and moves the port', async ({ launch }) => {
  const argus = await launch({ host: true });
  const page = await argus.open(ARTICLE);
  const settings = await argus.screen('options.html#pad');
  const green = settings.getByRole('button', { name: /Save as Supporting/ });

  await green.click();
  await settings.keyboard.press('Control+Shift+F9');
  await expect(settings.getByText('is taken by “Save as Strong objection”')).toBeVisible();
  const session = await argus.context.newCDPSession(settings);
  await session.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    code: 'F13',
    key: 'F13',
    windowsVirtualKeyCode: 124,
  });
  await expect(green).toContainText('F13');
  await green.click();
  await settings.keyboard.press('Alt+KeyG');
  await expect(green).toContainText('AltG');

  await settings.getByRole('button', { name: 'Test the pad' }).click();
  await press(settings, 'capture_red');
  await expect(settings.getByText('Button 9, seen by this page')).toBeVisible();
  await settings.getByRole('button', { name: 'Test the pad' }).click();
  await settings.getByRole('combobox', { name: 'Button 6' }).selectOption('next_theme');

  const port = await freePort();
  await settings.goto(argus.urlOf('options.html#host'));
  await settings.getByRole('spinbutton', { name: /^Port/ }).fill(String(port));
  await settings.keyboard.press('Enter');
  const subscriber = await subscribe(port);
  await page.bringToFront();
  await select(page, SENTENCES.recall);
  await press(page, 'reserved');
  await page.keyboard.press('Alt+KeyG');
  expect((await subscriber.next('CAPTURE_PUSH')).data).toMatchObject({ weight: 'green', theme: 'Uncategorized' });
  await expect.poll(() => toastText(page)).toContain('Saved as Supporting');
});
