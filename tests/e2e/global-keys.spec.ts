import { expect } from '@playwright/test';
import { test as base } from '../support/argus';
import { startDisplay } from '../support/display';
import { select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { subscribe } from '../support/socket-client';

base.skip(process.platform !== 'linux', 'Real keys are pressed through X11');

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  display: async ({}, use) => {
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
    await expect.poll(() => toastText(page)).toBe('Saved as Supporting Three › General');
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
