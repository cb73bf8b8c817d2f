import { expect } from '@playwright/test';
import { click, expectText, launchFirefox, painted, pressChord } from '../support/firefox';
import { column, makePdf } from '../support/make-pdf';
import { test as base } from '../support/model-server/set-up';
import { select } from '../support/reading';
import { drag, endsOf } from '../support/selection-bar';
import { ARTICLE, SENTENCES } from '../support/site';
import { subscribe } from '../support/socket-client';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  firefox: async ({}, use) => {
    const firefox = await launchFirefox();
    await use(firefox);
    await firefox.close();
  },
});

/** Whether every pixel is a grey, as black words on a white page are. */
async function isColourless({ src }) {
  const bitmap = await createImageBitmap(await (await fetch(src)).blob());
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
  return data.every((value, index) => index % 4 !== 0 || Math.abs(value - data[index + 1]) < 12);
}

test('in Firefox, pages, regions and PDFs are captured to the host and the socket', async ({ firefox }) => {
  const subscriber = await subscribe(firefox.port);
  const pushed = async () => (await subscriber.next('CAPTURE_PUSH')).data;
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  // Text on a layer of its own is smoothed in greys.
  const smoothed = `${ARTICLE}<style>p { opacity: 0.99; will-change: opacity }</style>`;
  const url = firefox.site.serve('/naps', smoothed, { 'content-security-policy': policy });
  const page = await firefox.visit(url);

  await test.step('by key, by command and through the socket', async () => {
    await pressChord(page, 'F5');
    await select(page, SENTENCES.recall);
    await pressChord(page, 'F7');
    expect(await pushed()).toMatchObject({ text: SENTENCES.recall, source_url: url, source_title: 'On naps' });
    await page.waitForSelector('argus-toast');

    await page.bringToFront();
    await select(page, SENTENCES.night);
    await firefox.run('press', 'capture_red');
    expect(await pushed()).toMatchObject({ text: SENTENCES.night, weight: 'red' });
    subscriber.send({ event: 'CAPTURE', data: { text: 'Sent.', weight: 'orange' } });
    expect(await pushed()).toMatchObject({ text: 'Sent.' });
    // The panel's chord is left to the sidebar's command, and opens no window.
    expect(await firefox.welcome.evaluate(async () => (await browser.windows.getAll()).length)).toBe(1);
  });

  await test.step('highlights return, and stay out of a region', async () => {
    const both = [`argus-green: ${SENTENCES.recall}`, `argus-red: ${SENTENCES.night}`];
    await page.reload();
    await expect.poll(() => painted(page)).toEqual(both);
    expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(1);

    const panel = await firefox.screen('sidepanel.html');
    await click(panel, 'Capture region');
    await page.bringToFront();
    await page.waitForSelector('argus-region');
    const { x, y, height } = await (await page.$('p')).boundingBox();
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 200, y + height, { steps: 2 });
    await page.mouse.up();
    await expect.poll(async () => !!(await panel.$('.current-captures img'))).toBe(true);
    expect(await panel.$eval('.current-captures img', isColourless)).toBe(true);
    await expect.poll(() => painted(page)).toEqual(both);
  });

  await test.step('a PDF is quoted in the reader, under its own address', async () => {
    const pdf = firefox.site.serve('/naps.pdf', makePdf([[], column([SENTENCES.mood])]), {
      'content-type': 'application/pdf',
    });
    const reader = await firefox.screen(`reader.html?${new URLSearchParams({ url: pdf })}`);
    const line = await reader.waitForSelector('.textLayer:has(.endOfContent) span[role]');
    await line.evaluate((span) => getSelection().selectAllChildren(span));
    await pressChord(reader, 'F8');
    expect(await pushed()).toMatchObject({ text: SENTENCES.mood, source_url: pdf, page: 2 });
    await reader.close();
    const settings = await firefox.screen('options.html#pdfs');
    await expectText(settings, '1 kept PDF, using');
    await expect.poll(() => settings.evaluate(() => document.body.textContent)).not.toContain('Not arrived');
  });

  await test.step('the page has a copy, and both it and the PDF their text', async () => {
    const wordsOfTexts = async () => {
      const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open('argus'));
      const texts = await settled(database.transaction('texts').objectStore('texts').getAll());
      database.close();
      return texts.map(({ words, problem }) => problem ?? words).sort();
    };
    await expect.poll(() => firefox.welcome.evaluate(wordsOfTexts), { timeout: 60_000 }).toEqual([30, 6]);
  });

  await expect.poll(async () => JSON.parse((await firefox.run('export')).stdout).captures).toHaveLength(4);
  expect((await firefox.run('doctor', '--browser', 'firefox')).stdout).toMatch(/^ok .*Firefox/m);
});

test('in Firefox, the workspace draws, searches, exports and asks, and Watch paints a finding', async ({
  firefox,
  models,
}) => {
  const quote = 'Notes become an argument when each one is tied to a claim';
  await click(firefox.welcome, 'See a sample session');
  const workspace = await firefox.pageAt('/workspace.html');
  await workspace.waitForSelector('.react-flow__edge');
  await click(workspace, 'Graph');
  await workspace.waitForSelector('[role=application] canvas');
  await click(workspace, 'Feed');
  await workspace.locator('input[type=search]').fill('tied');
  await expectText(workspace, '1 result');
  await click(workspace, 'Export…');
  await expectText(workspace, '2 claims · 9 captures');
  await click(workspace, 'Download');
  await expect.poll(() => firefox.downloaded('.docx')).toContain('word/document.xml');

  const settings = await firefox.screen('options.html#backup');
  await click(settings, 'Save a backup');
  await expect.poll(() => firefox.downloaded('.argus.jsonl')).toContain(quote);
  await settings.locator('a[href="#ai"]').click();
  await settings.locator('.model-account input:not([type=password])').fill(models.baseUrl('gemini'));
  await settings.locator('.model-account input[type=password]').fill(models.key);
  await click(settings, 'Test & load models');
  await expectText(settings, 'It works');

  models.next('A quotation “can be checked” [1].');
  await click(workspace, 'Ask');
  await workspace.locator('textarea[aria-label=Question]').fill('Can a quotation be checked?');
  await workspace.keyboard.press('Enter');
  await workspace.waitForSelector('[aria-label="Matches the source"]');

  const findings = [{ turn: 1, category: 'factuality', words: SENTENCES.recall, note: 'Doubtful.' }];
  models.answer = () => ({ json: { findings, concepts: [], relations: [], contradictions: [] } });
  const page = await firefox.visit(firefox.site.serve('/naps', ARTICLE));
  const panel = await firefox.screen('sidepanel.html');
  await click(panel, 'Check');
  await panel.locator('.watch-line input').click();
  await page.bringToFront();
  await expect.poll(() => painted(page), { timeout: 60_000 }).toEqual([`argus-factuality: ${SENTENCES.recall}`]);
});

test('in Firefox, Help shows the guide with its pictures, and follows a link', async ({ firefox }) => {
  const help = await firefox.screen('help.html');
  await expectText(help, 'Select a sentence on any web page');
  const widths = () => help.evaluate(() => [...document.querySelectorAll('main img')].map((each) => each.naturalWidth));
  await expect.poll(async () => (await widths()).filter((width) => width > 0).length).toBeGreaterThan(4);
  await click(help, 'Use Firefox');
  await expectText(help, 'Firefox forgets a temporary add-on');
});

/** No debugger sees into the bar here, so a button is found by its distance from the bar's left or right end. */
async function clickBarAt(page, distance) {
  await page.waitForSelector('argus-bar');
  const { y, left, right } = await page.evaluate(() => {
    for (let y = 0; y < innerHeight; y += 2) {
      const row = Array.from({ length: innerWidth }, (_, x) => document.elementFromPoint(x, y)?.localName);
      if (row.includes('argus-bar'))
        return { y: y + 14, left: row.indexOf('argus-bar'), right: row.lastIndexOf('argus-bar') };
    }
  });
  await page.mouse.click(distance + (distance > 0 ? left : right), y);
}

test('in Firefox, the bar saves from a page and a PDF, and a quote takes a note and a tag', async ({ firefox }) => {
  const subscriber = await subscribe(firefox.port);
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  const page = await firefox.visit(firefox.site.serve('/naps', ARTICLE, { 'content-security-policy': policy }));
  const [start, end] = await endsOf(page, SENTENCES.night);
  await drag(page, [start, end]);
  await clickBarAt(page, 20);
  expect((await subscriber.next('CAPTURE_PUSH')).data).toMatchObject({ text: SENTENCES.night, weight: 'green' });
  await expect.poll(() => painted(page)).toHaveLength(1);

  await page.mouse.click(start.x + 20, start.y);
  await clickBarAt(page, -68);
  await page.waitForFunction(() => document.activeElement.localName === 'argus-note');
  await page.keyboard.type('In Firefox');
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => !document.querySelector('argus-note'));
  const panel = await firefox.screen('sidepanel.html');
  await expect
    .poll(() => panel.evaluate(() => document.querySelector('.private-note textarea')?.value))
    .toBe('In Firefox');

  await click(panel, 'Tags');
  await panel.keyboard.type('method,');
  await subscriber.next('CAPTURE_PUSH', ({ tags }) => tags?.includes('method'));

  const pdf = firefox.site.serve('/naps.pdf', makePdf([column([SENTENCES.mood])]), {
    'content-type': 'application/pdf',
  });
  const reader = await firefox.screen(`reader.html?${new URLSearchParams({ url: pdf })}`);
  const { x, y, width, height } = await (
    await reader.waitForSelector('.textLayer:has(.endOfContent) span[role]')
  ).boundingBox();
  await drag(
    reader,
    [x + 1, x + width - 1].map((end) => ({ x: end, y: y + height / 2 })),
  );
  await clickBarAt(reader, 20);
  expect((await subscriber.next('CAPTURE_PUSH', ({ page: number }) => number === 1)).data.text).toBe(SENTENCES.mood);
});
