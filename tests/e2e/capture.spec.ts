import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { clickToastButton, press, select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { subscribe } from '../support/socket-client';

const STRICT = { 'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'" };

test('a key on a page reaches the feed, the session file and a subscriber', async ({ launch }) => {
  const argus = await launch({
    host: true,
    config: { default_themes: ['Sleep', 'Diet'], default_subtopics: ['Memory'] },
  });
  const subscriber = await subscribe(argus.port);
  const panel = await argus.panel();
  const page = await argus.open(ARTICLE, { headers: STRICT });

  await capture(page, SENTENCES.recall);

  expect(await toastText(page)).toBe('Saved as Supporting Sleep › Memory Note');
  expect(await page.evaluate(() => [getSelection().toString(), document.activeElement.tagName])).toEqual([
    SENTENCES.recall,
    'BODY',
  ]);
  const saved = {
    text: SENTENCES.recall,
    weight: 'green',
    theme: 'Sleep',
    subtopic: 'Memory',
    source_url: page.url(),
    source_title: 'On naps',
  };
  expect((await subscriber.next('CAPTURE_PUSH')).data).toMatchObject(saved);
  await expect(panel.getByRole('article')).toContainText(SENTENCES.recall);
  await expect.poll(() => argus.sessionFiles()[0]?.captures).toMatchObject([saved]);
});

test('the first capture can be made on the welcome page, with no host', async ({ argus }) => {
  const welcome = argus.welcomePage();
  await expect(welcome.getByText('Saved in this browser only')).toBeVisible();
  await capture(welcome, 'Copy a sentence exactly', 'orange');
  await expect(welcome.getByText('Saved, with its source')).toBeVisible();
  await welcome.getByRole('button', { name: 'Open the panel' }).click();
  await expect((await argus.sidePanel()).getByRole('article')).toContainText('Copy a sentence exactly');
});

test('a capture is saved although the worker is stopped in the middle of it', async ({ argus }) => {
  const settings = await argus.screen('options.html');
  const page = await argus.open(ARTICLE);
  // A long write of another page holds the capture back.
  await settings.evaluate(
    () =>
      new Promise((started) => {
        indexedDB.open('argus').onsuccess = ({ target }) => {
          const store = target.result.transaction('captures', 'readwrite').objectStore('captures');
          const goOn = () => {
            started();
            if (!globalThis.isDone) store.count().onsuccess = goOn;
          };
          store.count().onsuccess = goOn;
        };
      }),
  );
  await select(page, SENTENCES.recall);
  await press(page, 'capture_green');
  const worker = await argus.worker();
  const wasRead = async () => {
    const [{ id }] = await chrome.tabs.query({ title: 'On naps' });
    const [{ result }] = await chrome.scripting.executeScript({
      target: { tabId: id },
      func: () => !!globalThis.argusLastQuoted,
    });
    return result;
  };
  await expect.poll(() => worker.evaluate(wasRead)).toBe(true);
  await argus.stopWorker();
  await settings.evaluate(() => (globalThis.isDone = true));

  await expect((await argus.panel()).locator('blockquote')).toHaveText([SENTENCES.recall]);
});

test('quick presses land in order, each with the words selected at the time, also from a stopped worker', async ({
  argus,
}) => {
  const page = await argus.open(ARTICLE);
  await argus.stopWorker();
  for (const words of Object.values(SENTENCES)) {
    await select(page, words);
    await press(page, 'capture_green');
    await press(page, 'next_theme');
  }

  const cards = (await argus.panel()).getByRole('article');
  await expect(cards.locator('blockquote')).toHaveText(Object.values(SENTENCES).reverse());
  await expect(cards.locator('header')).toContainText(['Uncategorized', 'Research', 'Uncategorized', 'Research']);
});

test('a passage pressed again takes the new weight, and review undoes one press at a time', async ({ argus }) => {
  const page = await argus.open(ARTICLE, { headers: STRICT });
  const weights = async () => (await argus.rows('captures')).map(({ weight }) => weight);
  await capture(page, SENTENCES.recall, 'green');
  await capture(page, SENTENCES.recall, 'red');
  expect(await toastText(page)).toContain('Changed to Strong objection');
  expect(await weights()).toEqual(['red']);

  await press(page, 'review_last');
  await expect.poll(() => toastText(page)).toContain('Press again to undo');
  const review = () => page.frames().find((frame) => frame.url().includes('/review.html'));
  await expect.poll(() => review()?.locator('blockquote').textContent()).toBe(SENTENCES.recall);
  const copy = await argus.visit(review().url());
  await copy.waitForLoadState('networkidle');
  await expect(copy.locator('blockquote')).toBeEmpty();
  await copy.close();

  await press(page, 'review_last');
  await expect.poll(weights).toEqual(['green']);
  await press(page, 'review_last');
  await press(page, 'review_last');
  await expect.poll(weights).toEqual([]);
});

test('with nothing selected, nothing is saved and the toast offers to paste', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await press(page, 'capture_green');
  await expect.poll(() => toastText(page)).toContain('Nothing is selected');
  expect(await argus.rows('captures')).toEqual([]);

  await clickToastButton(page);
  const panel = await argus.sidePanel();
  await panel.getByRole('textbox', { name: 'Quote' }).fill('Words from a canvas.');
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => argus.rows('captures')).toMatchObject([{ text: 'Words from a canvas.', url: page.url() }]);
});

test('each theme remembers its subtopic, and wrapping offers a new one', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await press(page, 'cycle_subtopic');
  await expect.poll(() => toastText(page)).toContain('New subtopic');
  await clickToastButton(page);
  const panel = await argus.sidePanel();
  await panel.getByRole('textbox', { name: 'Name' }).fill('Method');
  await panel.getByRole('button', { name: 'Add' }).click();
  await expect(panel.getByRole('dialog')).toBeHidden();

  await press(page, 'prev_theme');
  await expect.poll(() => toastText(page)).toContain('Uncategorized › General');
  await press(page, 'next_theme');
  await expect.poll(() => toastText(page)).toContain('Research › Method');
});

test('the panel key opens and closes the side panel, whose buttons capture', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await select(page, SENTENCES.mood);
  await press(page, 'toggle_panel');
  const panel = await argus.sidePanel();
  await panel.getByRole('button', { name: 'Save as Counter-argument' }).click();
  await expect(panel.getByRole('article')).toContainText(SENTENCES.mood);

  await press(page, 'toggle_panel');
  await expect.poll(() => argus.openPanels()).toEqual([]);
});

test('a megabyte is saved whole, and a selection past the limit is refused', async ({ launch }) => {
  const argus = await launch({ host: true });
  const text = `${'Ünïcode, and more of it, in one line. '.repeat(28_000)}研究 😀`;
  const page = await argus.open(`<title>Long</title><p id=fits>${text}</p><p>${text}</p>`);
  await page.evaluate(() => getSelection().selectAllChildren(document.querySelector('#fits')));
  await press(page, 'capture_green');
  await expect.poll(() => argus.sessionFiles()[0]?.captures[0]?.text === text).toBe(true);

  await page.evaluate(() => getSelection().selectAllChildren(document.body));
  await press(page, 'capture_green');
  await expect.poll(() => toastText(page)).toContain('2,000,000 characters at most');
  expect((await subscribe(argus.port)).session.captures.map((each) => each.text.length)).toEqual([text.length]);
});
