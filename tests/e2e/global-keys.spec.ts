import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test as base } from '../support/argus';
import { startDisplay } from '../support/display';
import { need } from '../support/needs';
import { select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { subscribe } from '../support/socket-client';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  display: async ({}, use) => {
    need('desktop');
    let stop = () => {};
    const display = await startDisplay((step) => (stop = step));
    display.start('openbox');
    await use(display);
    stop();
  },
});

test('real keys count once, with the browser focused or not', async ({ display, launch }) => {
  const config = { default_themes: ['One', 'Two', 'Three', 'Four'] };
  const argus = await launch({ host: true, config, display: display.env.DISPLAY });
  const page = await argus.open(ARTICLE);
  const worker = await argus.worker();
  const subscriber = await subscribe(argus.port);
  const hasFocus = () => worker.evaluate(async () => (await chrome.windows.getLastFocused()).focused);
  const saved = async () => (await argus.rows('captures')).map(({ text, weight }) => [text, weight]);
  await worker.evaluate(() => {
    const { create } = chrome.notifications;
    globalThis.notified = [];
    chrome.notifications.create = (id, options) => notified.push(options) && create(id, options);
  });
  const lastNotification = () => worker.evaluate(() => notified.at(-1));
  const hostListens = () =>
    worker.evaluate(async () => (await chrome.storage.session.get()).hostState?.status?.globalKeys);
  await expect.poll(hostListens).toBe(true);
  await expect.poll(hasFocus).toBe(true);
  await display.xdotool('mousemove 600 600 click 1');

  await test.step('the host and the page both see a key, and it acts once', async () => {
    await select(page, SENTENCES.recall);
    await display.xdotool('key ctrl+shift+F3 sleep 0.1 key ctrl+shift+F3 sleep 0.1 key ctrl+shift+F7');
    expect((await subscriber.next('CAPTURE_PUSH')).data).toMatchObject({ text: SENTENCES.recall, theme: 'Three' });
    await expect.poll(() => toastText(page)).toBe('Saved as Supporting Three › General Note');
  });

  await test.step("the browser's own shortcut captures", async () => {
    await select(page, SENTENCES.mood);
    await display.xdotool('key ctrl+shift+8');
    await expect.poll(saved).toContainEqual([SENTENCES.mood, 'orange']);
  });

  await test.step('the panel key opens the side panel and no window, and closes it from inside', async () => {
    await display.xdotool('key ctrl+shift+F5');
    await expect((await argus.sidePanel()).getByRole('article')).toHaveCount(2);
    expect(await argus.openPanels()).toEqual(['SIDE_PANEL']);
    await display.xdotool('sleep 0.5 key ctrl+shift+F5');
    await expect.poll(() => argus.openPanels()).toEqual([]);
  });

  await test.step('from another application, a key captures once and names the quote, and refuses it again', async () => {
    await select(page, SENTENCES.sample);
    display.start('xterm');
    await expect.poll(hasFocus).toBe(false);
    await display.xdotool('key ctrl+shift+F9');
    await expect
      .poll(lastNotification)
      .toMatchObject({ title: 'Saved as Strong objection', message: /The sample was.*\nOn naps/ });
    await display.xdotool('key ctrl+shift+F7');
    await expect.poll(lastNotification).toMatchObject({ title: 'Nothing saved' });
    expect(await saved()).toEqual([
      [SENTENCES.recall, 'green'],
      [SENTENCES.mood, 'orange'],
      [SENTENCES.sample, 'red'],
    ]);
  });

  await test.step('from there, the panel key opens the panel as a window', async () => {
    await display.xdotool('key ctrl+shift+F5');
    await expect.poll(() => argus.openPanels()).toEqual(['TAB']);
  });
});

/** As in Google Docs, the keys go to an editor in a frame with no address, which knows them by their old key codes. */
const EDITORS = `<title>Draft</title><p>${SENTENCES.recall}</p><div contenteditable>${SENTENCES.mood}</div><iframe></iframe>
  <script>
    const inner = frames[0].document;
    inner.body.contentEditable = true;
    inner.body.textContent = 'First point';
    inner.addEventListener('keydown', (event) => {
      if (!event.ctrlKey || !event.shiftKey || ![55, 56].includes(event.keyCode)) return;
      event.preventDefault();
      inner.execCommand(event.keyCode === 55 ? 'insertOrderedList' : 'insertUnorderedList');
    });
  </script>`;

test("an editor keeps the browser's shortcuts that it has a use for", async ({ display, launch }) => {
  const argus = await launch({ display: display.env.DISPLAY });
  const page = await argus.open(EDITORS);
  const saved = async () => (await argus.rows('captures')).map(({ text }) => text);
  const editor = page.frameLocator('iframe').locator('body');
  const worker = await argus.worker();
  await expect.poll(() => worker.evaluate(async () => (await chrome.windows.getLastFocused()).focused)).toBe(true);
  await display.xdotool('mousemove 600 600 click 1');

  await editor.getByText('First point').click({ clickCount: 3, position: { x: 10, y: 8 } });
  await display.xdotool('key ctrl+shift+7');
  await expect(editor.locator('ol')).toHaveText('First point');
  await display.xdotool('key ctrl+shift+8');
  await expect(editor.locator('ul')).toHaveText('First point');
  expect(await toastText(page)).toBe('');

  for (const words of [SENTENCES.mood, SENTENCES.recall]) {
    await page.getByText(words).click();
    await select(page, words);
    await display.xdotool('key ctrl+shift+7');
    await expect.poll(saved).toContain(words);
  }
  expect(await saved()).toEqual([SENTENCES.mood, SENTENCES.recall]);
});

test('the suggested keys are ones that Windows and a Mac let through', () => {
  const commandsOf = (browser) => JSON.parse(readFileSync(`.output/${browser}-mv3/manifest.json`, 'utf8')).commands;
  expect(commandsOf('chrome').open_composer.suggested_key).toEqual({
    default: 'Ctrl+Shift+0',
    windows: 'Ctrl+Shift+6',
  });
  expect(commandsOf('firefox').toggle_panel.suggested_key.mac).toBe('MacCtrl+Shift+F5');
});

test('the recorder warns of an everyday key, and the panel says when keys in other applications are off', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const settings = await argus.screen('options.html#pad');
  const note = settings.getByRole('button', { name: /Write a note/ });
  await note.click();
  for (const [keys, use] of [
    ['Control+KeyC', 'Ctrl+C copies'],
    ['Control+KeyZ', 'Ctrl+Z undoes'],
    ['F5', 'F5 reloads a page'],
  ]) {
    await settings.keyboard.press(keys);
    await expect(settings.getByText(`${use} in most programs`)).toContainText('Press another key');
  }
  await expect(note).toContainText('Press a key…');
  await settings.keyboard.press('F5');
  await expect(note).toContainText('F5');
  await expect(settings.getByText('F5 reloads a page in most programs')).toBeVisible();
  await note.click();
  await settings.keyboard.press('Backspace');
  await expect(note).toContainText('No key');

  await settings.getByRole('checkbox', { name: /in other applications too/ }).click();
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'Saved here and on disk' }).click();
  await expect(panel.getByText('their use in other applications is switched off')).toBeVisible();
});
