import { expect } from '@playwright/test';
import { capture } from '../support/argus';
import { runCommand } from '../support/browser-controls';
import { column, makePdf } from '../support/make-pdf';
import { setUpModels, test } from '../support/model-server/set-up';
import { readerIn, selectInPdf, servePdf } from '../support/pdf-reader';
import { select } from '../support/reading';
import { awaitPicker, dragRegion, pixelsIn } from '../support/regions';
import { ARTICLE, SENTENCES } from '../support/site';
import { noteEverything } from '../support/stock';

const STRICT = {
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; require-trusted-types-for 'script'",
  'cross-origin-embedder-policy': 'require-corp',
};

const composersIn = (page) => page.frames().filter((frame) => frame.url().includes('/composer.html'));

async function summon(argus, page) {
  await runCommand(argus, page, 'open_composer');
  await expect.poll(() => composersIn(page)).not.toHaveLength(0);
  const composer = composersIn(page).at(-1);
  await expect.poll(() => shapeOf(composer)).toBe('open');
  await expect(composer.getByLabel('Question')).toBeFocused();
  // The frame has a process of its own, and the browser sends keys there only a moment later.
  await expect.poll(() => composer.evaluate(() => document.hasFocus())).toBe(true);
  return composer;
}

async function shapeOf(composer) {
  return (await composer.frameElement()).getAttribute('class');
}

const expectShape = (composer, shape) => expect.poll(() => shapeOf(composer)).toBe(shape);
const chipsOf = (composer) => composer.getByRole('list', { name: 'Attachments' }).getByRole('listitem');

/** The browser sends the pointer to a frame only once it has drawn it at its new size. */
async function click(composer, name) {
  const button = composer.getByRole('button', { name, exact: true });
  await button.hover({ trial: true });
  // A screenshot resolves only once the page and its frames have been drawn.
  await button.page().screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 }, caret: 'initial' });
  await button.click();
}

test('the composer attaches, asks and saves on a strict page, which learns nothing of it', async ({
  launch,
  models,
}) => {
  const argus = await launch({ viewport: null, args: ['--window-size=1100,850'] });
  await setUpModels(argus, models, { embeds: false });
  const page = await argus.open(ARTICLE, { headers: STRICT });
  await capture(page, SENTENCES.night);
  await noteEverything(argus);
  await page.evaluate(() => {
    window.overheard = [];
    for (const type of ['keydown', 'keyup', 'input', 'message']) {
      addEventListener(type, (event) => overheard.push(event.key ?? event.data), true);
    }
  });

  await select(page, SENTENCES.recall);
  const composer = await summon(argus, page);
  const chips = chipsOf(composer);
  await expect(chips).toHaveText([SENTENCES.recall]);
  await page.keyboard.type('Why naps?');
  expect(
    await page.evaluate(() => [overheard, frames.length, document.querySelector('argus-composer').shadowRoot]),
  ).toEqual([[], 0, null]);

  await click(composer, 'Highlight');
  await expectShape(composer, 'highlight');
  await page.keyboard.press('Escape');
  await expectShape(composer, 'open');
  await click(composer, 'Highlight');
  await expectShape(composer, 'highlight');
  await page.locator('h1').click({ clickCount: 3, position: { x: 10, y: 10 } });
  await expect(chips).toHaveText([SENTENCES.recall, 'On naps']);

  await click(composer, 'Region');
  await awaitPicker(page);
  await page.keyboard.press('Escape');
  await expectShape(composer, 'open');
  await click(composer, 'Region');
  await expectShape(composer, 'region');
  const { x, y } = await (await composer.frameElement()).boundingBox();
  await dragRegion(page, [x - 20, y - 20], [x + 180, y + 40]);
  await expect(chips.last()).toHaveText('200 × 60 px');
  const { picture } = (await argus.rows('currentCaptures')).at(-1);
  expect(new Set((await pixelsIn(argus, picture.dataUrl)).flat())).toEqual(new Set(['255,255,255']));
  await click(composer, 'Remove On naps');

  models.next({ text: 'Naps', cutShort: true });
  await composer.getByLabel('Question').press('Enter');
  await expect(composer.getByRole('alert')).toContainText('broke off');
  await expect(composer.getByLabel('Question')).toHaveValue('Why naps?');

  let release = () => {};
  const text = `They “improved recall in every age group” [1], at a cost [3].\n\n${'More on that. '.repeat(60)}`;
  models.next({ text, hold: new Promise((resolve) => (release = resolve)) });
  await click(composer, 'Try again');
  const animations = () =>
    composer.evaluate(() => document.querySelector('.hexagon').getAnimations({ subtree: true }).length);
  await expect.poll(animations).toBe(6);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(animations).toBe(0);
  release();
  await expect(composer.getByRole('img', { name: 'Matches the source' })).toBeVisible();
  await expect(composer.getByLabel('Question')).toHaveValue('');
  const request = models.chats().at(-1);
  expect(request.prompt).toContain(SENTENCES.recall);
  expect(request.prompt).toContain(SENTENCES.night);
  expect(request.raw).toContain(picture.dataUrl.split(',')[1]);
  const isCut = () => composer.locator('.model-text').evaluate((shown) => shown.scrollHeight > shown.clientHeight);
  await expect.poll(isCut).toBe(true);
  await click(composer, 'Expand');
  await expect.poll(isCut).toBe(false);
  expect([await argus.rows('exchanges'), (await argus.rows('captures')).length]).toEqual([[], 1]);

  await click(composer, 'New theme');
  await composer.getByLabel('Name').fill('Methods');
  await page.emulateMedia({ colorScheme: 'dark' });
  await click(composer, 'Add');
  await expect(composer.getByRole('combobox', { name: 'Theme' }).locator(':checked')).toHaveText('Methods');
  await click(composer, 'Save as note');
  await click(composer, 'Save capture');
  await expect(chips).toHaveCount(0);
  const themeId = (await argus.rows('themes')).find(({ name }) => name === 'Methods').id;
  const saved = async () =>
    (await argus.rows('captures'))
      .filter((row) => row.themeId === themeId)
      .map(({ kind, modelWritten }) => [kind, modelWritten]);
  await expect.poll(saved).toEqual([
    ['quote', false],
    ['region', false],
    ['note', true],
  ]);

  await click(composer, 'Open in side panel');
  await expectShape(composer, 'dismissed');
  await expect((await argus.sidePanel()).getByRole('heading', { name: 'Why naps?' })).toBeVisible();
  expect((await page.evaluate(() => overheard)).filter((key) => key !== 'Escape')).toEqual([]);
});

test('the composer keeps what was typed, works over a PDF, and opens for no site', async ({ launch }) => {
  const argus = await launch({
    viewport: null,
    args: ['--window-size=1100,850', '--test-third-party-cookie-phaseout'],
  });
  const page = await argus.open(`${ARTICLE}<input aria-label="Search">`);
  await page.getByLabel('Search').focus();
  const composer = await summon(argus, page);
  await page.keyboard.type('Half a thought');
  await page.keyboard.press('Escape');
  await expectShape(composer, 'dismissed');
  await page.keyboard.type('back');
  await expect(page.getByLabel('Search')).toHaveValue('back');

  await argus.stopWorker();
  await page.keyboard.press('Control+Shift+F3');
  await expect(page.locator('argus-toast')).toBeAttached();
  await summon(argus, page);
  await click(composer, 'Minimise');
  await expectShape(composer, 'pill');
  await page.mouse.click(20, 20);
  await click(composer, 'Half a thought');
  await expectShape(composer, 'open');
  await page.mouse.click(20, 20);
  await expectShape(composer, 'dismissed');

  const spent = composer.url();
  await page.evaluate(
    (addresses) => {
      for (const src of addresses) document.body.append(Object.assign(document.createElement('iframe'), { src }));
    },
    [spent, spent.split('#')[0]],
  );
  await expect.poll(() => composersIn(page)).toHaveLength(3);
  await page.evaluate(() => frames[0].postMessage({ type: 'pageEvent', data: 'summoned' }, '*'));

  const pdf = await argus.visit(servePdf(argus, '/naps.pdf', makePdf([column([SENTENCES.recall, SENTENCES.mood])])));
  const reader = await readerIn(pdf);
  await selectInPdf(reader, 'Naps improved');
  const overPdf = await summon(argus, pdf);
  await expect(overPdf.getByLabel('Question')).toHaveValue('Half a thought');
  await click(overPdf, 'Highlight');
  await expectShape(overPdf, 'highlight');
  await reader.getByText(SENTENCES.mood).dblclick({ position: { x: 8, y: 5 } });
  await expect(chipsOf(overPdf)).toHaveText(['Naps improved', 'Mood']);
  await expect(overPdf.getByLabel('Question')).toBeFocused();
  await pdf.keyboard.press('Enter');
  await expect(overPdf.getByRole('region', { name: 'Answer' })).toContainText('Best passages');
  expect(pdf.workers().map((worker) => worker.url())).toContainEqual(expect.stringContaining('finder'));
  await pdf.mouse.click(500, 400);
  await expectShape(overPdf, 'dismissed');

  for (const embedded of composersIn(page).slice(1)) await expect(embedded.locator('body')).toBeEmpty();
  expect(await shapeOf(composer)).toBe('dismissed');

  const browserPage = await argus.visit('chrome://version');
  const opened = argus.context.waitForEvent('page');
  await runCommand(argus, browserPage, 'open_composer');
  const inWindow = await opened;
  await expect(chipsOf(inWindow)).toHaveCount(2);
  await click(inWindow, 'Region');
  await expect(inWindow.getByText('The browser lets no extension capture this page')).toBeVisible();
});

test('after an update, the composer goes at Esc or at a click on the page', async ({ argus }) => {
  const [escaped, clicked] = [await argus.open(ARTICLE), await argus.open(ARTICLE)];
  const composer = await summon(argus, escaped);
  await summon(argus, clicked);
  await argus.update();
  await clicked.bringToFront();
  await clicked.mouse.click(20, 20);
  await expect(clicked.locator('argus-composer')).toHaveCount(0);
  await escaped.bringToFront();
  await composer.getByLabel('Question').dispatchEvent('keydown', { key: 'Escape' });
  await expect(escaped.locator('argus-composer')).toHaveCount(0);
});

test('a quotation of an attached chatbot’s answer is not verified', async ({ launch, models }) => {
  const argus = await launch({ args: ['--host-resolver-rules=MAP chatgpt.com ~NOTFOUND'] });
  await setUpModels(argus, models, { embeds: false });
  const body = `<title>A chat</title><div data-message-author-role="assistant">${SENTENCES.recall}</div>`;
  await argus.context.route('https://chatgpt.com/**', (route) => route.fulfill({ contentType: 'text/html', body }));
  const page = await argus.visit('https://chatgpt.com/c/naps');
  await select(page, SENTENCES.recall);
  const composer = await summon(argus, page);
  await expect(chipsOf(composer)).toHaveCount(1);

  models.next({ text: 'They “improved recall in every age group” [1].' });
  await composer.getByLabel('Question').fill('Why naps?');
  await composer.getByLabel('Question').press('Enter');
  await expect(composer.locator('.answer-quotation')).toHaveAttribute('data-fault', 'model-written');
});
