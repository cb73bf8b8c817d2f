import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { clickMenu } from '../support/browser-controls';
import { keptPdfs } from '../support/copies';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, readerIn, selectInPdf, servePdf } from '../support/pdf-reader';
import { press, select, toastText } from '../support/reading';

const LEFT = [
  'Sleep after learning helps people to keep',
  'what they have learnt, and a short nap in',
  'the afternoon does as much for the con-',
];
const RIGHT = [
  'solidation of a list of words as a whole',
  'night in bed, although the effect is small',
  'and fades in the weeks that follow.',
];
const ACROSS = 'a short nap in the afternoon does as much for the consolidation of a list';

/** Its columns are drawn row by row, and its last page has a claim. */
function paper(claim = 'Team Alpha raised its score by 12% in the winter of the trial.') {
  const [left, right] = [column(LEFT), column(RIGHT, { x: 320 })];
  const results = column(
    ['We followed two teams of adults for a year.', claim, 'Nobody left the study before its end.'],
    { y: 500 },
  );
  const catalog = '/PageLabels << /Nums [0 << /S /D /St 41 >>] >>';
  return makePdf(
    [
      left.flatMap((line, row) => [line, right[row]]),
      column(['The method was simple.']),
      column(['So was the design.']),
      results,
    ],
    {
      info: { Title: 'On naps', Author: 'Ann Author' },
      catalog,
      outline: [
        ['Method', 2],
        ['Results', 4],
      ],
    },
  );
}

const highlights = (reader) => reader.locator('.pdf-highlight');

async function goToPage(reader, label) {
  await reader.getByRole('textbox', { name: 'Page' }).fill(label);
  await reader.getByRole('textbox', { name: 'Page' }).press('Enter');
}

async function openSource(argus, panel) {
  const opened = argus.context.waitForEvent('page');
  await panel.locator('.card-source').first().click();
  return opened;
}

test('a quote from a PDF is clean and cited, and its highlight follows the library and a restart', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const url = servePdf(argus, '/naps.pdf', paper());
  const page = await argus.visit(url);
  const reader = await readerIn(page);
  await expect(page).toHaveTitle('On naps');
  await captureInPdf(page, reader, ['a short nap', 'of a list']);
  expect(await reader.evaluate(() => String(getSelection()))).not.toContain('night in bed');
  expect(await argus.rows('captures')).toMatchObject([
    { text: ACROSS, url, title: 'On naps', locator: { kind: 'pdf', page: 1, pageLabel: '41' } },
  ]);
  await expect(highlights(reader).locator('i')).toHaveCount(3);

  await argus.run('press', 'capture_red');
  await expect(highlights(reader)).toHaveAttribute('data-weight', 'red');
  await selectInPdf(reader, 'night in bed');
  await clickMenu(argus, page, { menuItemId: 'capture_orange', selectionText: 'night in bed' });
  await expect(highlights(reader)).toHaveCount(2);

  await highlights(reader)
    .getByRole('button', { name: /^Counter-argument/ })
    .click();
  const panel = await argus.sidePanel();
  await panel.getByRole('article').filter({ hasText: 'Counter-argument' }).hover();
  await panel
    .getByRole('article')
    .filter({ hasText: 'Counter-argument' })
    .getByRole('button', { name: 'Delete' })
    .click();
  await expect(highlights(reader)).toHaveCount(1);

  await argus.restart();
  const copy = join(argus.folder, 'another name.pdf');
  writeFileSync(copy, paper());
  const local = await argus.visit(pathToFileURL(copy).href);
  const again = await readerIn(local);
  await expect(highlights(again)).toHaveAttribute('data-weight', 'red');
  const { x, y } = await highlights(again).locator('i').first().boundingBox();
  await local.mouse.click(x + 5, y + 5);
  await expect(again.locator('argus-bar')).toBeAttached();
  await captureInPdf(local, again, ['Sleep after learning']);
  expect((await argus.rows('captures')).at(-1).url).toBe(pathToFileURL(copy).href);
  expect(await argus.rows('sources')).toMatchObject([
    { kind: 'pdf', csl: { title: 'On naps', author: [{ family: 'Author' }] } },
  ]);
  expect(await keptPdfs(argus)).toHaveLength(1);
});

test('a capture opens at its place: at its address, in a changed version, and from the kept copy', async ({
  argus,
}) => {
  const first = await argus.visit(`${servePdf(argus, '/naps.pdf', paper())}#page=4`);
  await captureInPdf(first, await readerIn(first), ['Team Alpha', 'of the trial.']);
  await expect.poll(() => keptPdfs(argus)).toHaveLength(1);
  await first.close();
  const panel = await argus.panel();

  servePdf(argus, '/naps.pdf', paper('Team Alpha raised its score by 2% in the winter of the trial.'));
  const changed = await openSource(argus, panel);
  await expect(highlights(await readerIn(changed))).toHaveAttribute('data-state', 'changed');
  await expect(highlights(await readerIn(changed)).locator('i')).toBeInViewport();
  await expect(panel.locator('.drift ins')).toContainText('2');
  await changed.close();

  servePdf(argus, '/naps.pdf', paper('Both teams slept well.'));
  const cut = await openSource(argus, panel);
  await expect((await readerIn(cut)).getByRole('button', { name: 'Open the kept copy' })).toBeVisible();
  await expect(highlights(await readerIn(cut))).toHaveCount(0);
  await cut.close();

  for (const breakLink of [() => argus.site.remove('/naps.pdf'), () => argus.site.close()]) {
    breakLink();
    const kept = await openSource(argus, panel);
    await expect(kept.getByText('Kept copy')).toBeVisible();
    await expect(highlights(kept).locator('i')).toBeInViewport();
    await captureInPdf(kept, kept, ['Nobody left'], 'orange');
    await press(kept, 'review_last');
    await press(kept, 'review_last');
    await expect(highlights(kept)).toHaveCount(1);
    await panel.getByRole('button', { name: 'This page' }).dispatchEvent('click');
    await captureInPdf(kept, kept, ['Nobody left'], 'red');
    await expect(panel.getByRole('article')).toHaveCount(2);
    await panel.getByRole('article').first().getByRole('button', { name: 'Delete' }).dispatchEvent('click');
    await expect(panel.getByRole('article')).toHaveCount(1);
    await panel.getByRole('button', { name: 'This page' }).dispatchEvent('click');
    await kept.close();
  }

  const settings = await argus.screen('options.html#pdfs');
  await expect(settings.getByText(/^1 kept PDF, using \d+ kB$/)).toBeVisible();
  await settings.getByRole('button', { name: 'Delete all kept PDFs' }).click();
  await expect(settings.getByText('No PDF is kept yet.')).toBeVisible();
  await settings.getByLabel('Keep a copy of each PDF').uncheck();

  const picked = await argus.screen('reader.html');
  await picked
    .locator('input[type=file]')
    .setInputFiles({ name: 'naps.pdf', mimeType: 'application/pdf', buffer: paper() });
  await captureInPdf(picked, picked, ['Sleep after learning']);
  await expect(highlights(picked).first()).toBeAttached();
  expect(await argus.rows('sources')).toHaveLength(1);
  expect(await argus.rows('copies')).toEqual([]);
});

test('the reader copies, finds, zooms, turns pages, follows the outline, downloads and prints', async ({ argus }) => {
  const page = await argus.visit(servePdf(argus, '/naps.pdf', paper()));
  const reader = await readerIn(page);
  const pageField = reader.getByRole('textbox', { name: 'Page' });
  await expect(pageField).toHaveValue('41');
  await selectInPdf(reader, 'a short nap', 'of a list');
  // The clean text replaces the raw lines on the clipboard a moment after the key.
  await reader.locator('html').evaluate((root) => {
    const write = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = (text) => write(text).then(() => root.setAttribute('data-copied', ''));
  });
  await page.keyboard.press('Control+c');
  await expect(reader.locator('html')).toHaveAttribute('data-copied');
  await page.keyboard.press('Control+f');
  await expect(reader.getByLabel('Find in PDF')).toBeFocused();
  await reader.getByLabel('Find in PDF').clear();
  await page.keyboard.press('Control+v');
  await expect(reader.getByLabel('Find in PDF')).toHaveValue(ACROSS);
  await page.keyboard.press('Escape');

  await goToPage(reader, '43');
  await expect(reader.getByText('(3 of 4)')).toBeVisible();

  await reader.getByRole('button', { name: 'Outline' }).click();
  await reader.getByRole('button', { name: 'Method' }).click();
  await expect(pageField).toHaveValue('42');
  await reader.getByRole('button', { name: 'Back to page 43' }).click();
  await expect(pageField).toHaveValue('43');

  await page.keyboard.press('Control+f');
  await reader.getByLabel('Find in PDF').fill('team');
  await expect(reader.locator('output')).toHaveText('1 of 2');
  await expect(reader.locator('.highlight.selected')).toBeInViewport();
  await page.keyboard.press('Escape');

  await reader.getByTitle('Zoom', { exact: true }).click();
  await reader.getByRole('menuitemradio', { name: '100%' }).click();
  await page.keyboard.press('Control+=');
  await expect(reader.getByTitle('Zoom', { exact: true })).toHaveText('110%');

  const downloading = page.waitForEvent('download');
  await page.keyboard.press('Control+s');
  expect((await downloading).suggestedFilename()).toBe('naps.pdf');
  expect(readFileSync(await (await downloading).path())).toEqual(paper());

  await reader.evaluate(() => {
    window.print = () => {};
  });
  await page.keyboard.press('Control+p');
  await expect(reader.locator('.print-sheets img')).toHaveCount(4);
});

test('of two embedded PDFs and their page, the one with the latest selection is quoted', async ({ launch }) => {
  const argus = await launch({ host: true });
  const urls = ['One', 'Two'].map((name) =>
    servePdf(argus, `/${name}.pdf`, makePdf([column([`${name} says that naps help.`])])),
  );
  const page = await argus.open(
    `<p>The page has words too.</p><embed src="${urls[0]}" width=500 height=400><iframe src="${urls[1]}" width=500 height=400></iframe>`,
  );
  const readers = await Promise.all(urls.map((url) => readerIn(page, url)));
  await select(page, 'The page has words');
  await captureInPdf(page, readers[0], ['naps help']);
  await selectInPdf(readers[1], 'says that');
  await argus.run('press', 'capture_red');
  await expect.poll(() => argus.rows('captures')).toHaveLength(2);
  await page.getByText('The page has words').click();
  await select(page, 'words too');
  await argus.run('press', 'capture_green');
  await expect.poll(() => argus.rows('captures')).toHaveLength(3);
  const captures = await argus.rows('captures');
  expect(captures.map(({ text, url }) => [text, url])).toEqual([
    ['naps help', urls[0]],
    ['says that', urls[1]],
    ['words too', page.url()],
  ]);
});

test("a scan, a password and a damaged file say so, and the browser's viewer still captures", async ({ argus }) => {
  const page = await argus.visit(servePdf(argus, '/scan.pdf', makePdf([[]])));
  await expect((await readerIn(page)).getByText('This page has no text to select')).toBeVisible();
  await press(page, 'capture_green');
  await expect.poll(() => toastText(page)).toContain('it is a scan');

  await page.goto(servePdf(argus, '/locked.pdf', makePdf([column(['A secret finding.'])], { password: 'nap' })));
  const locked = await readerIn(page);
  for (const password of ['nip', 'nap']) {
    await locked.getByLabel('Password').fill(password);
    await page.keyboard.press('Enter');
    if (password === 'nip') await expect(locked.getByRole('alert')).toContainText('That password is wrong');
  }
  await captureInPdf(page, locked, ['secret finding']);

  for (const [bytes, reason] of [
    ['<html>Please log in</html>', 'It is not a PDF'],
    [paper().subarray(0, 90), 'damaged'],
  ]) {
    await page.goto(servePdf(argus, `/broken-${bytes.length}.pdf`, bytes));
    await expect((await readerIn(page)).getByRole('alert')).toContainText(reason);
    await expect((await readerIn(page)).getByRole('button', { name: 'Paste a quote' })).toBeVisible();
  }

  const url = servePdf(argus, '/naps.pdf', paper());
  const showsBuiltInViewer = () => page.evaluate(() => document.contentType === 'application/pdf').catch(() => false);
  await page.goto(url);
  await (await readerIn(page)).getByRole('button', { name: 'Open in the browser’s viewer' }).click();
  await expect.poll(showsBuiltInViewer).toBe(true);
  await clickMenu(argus, page, { menuItemId: 'capture_green', selectionText: 'night in bed, although the\r\neffect' });
  await expect.poll(() => argus.rows('captures')).toHaveLength(2);
  expect((await argus.rows('captures'))[1]).toMatchObject({ text: 'night in bed, although the effect', url });
  expect((await argus.rows('sources')).map(({ kind }) => kind)).toEqual(['pdf', 'pdf']);

  const settings = await argus.screen('options.html#pdfs');
  await expect(settings.getByLabel('Open PDFs in the ARGUS reader')).toBeChecked();
  await settings.getByLabel('Open PDFs in the ARGUS reader').uncheck();
  await page.goto(`${url}?again`);
  await expect.poll(showsBuiltInViewer).toBe(true);
  const other = servePdf(argus, '/other.pdf', paper('Another claim.'));
  const embedding = await argus.open(`<title>A course</title><iframe src="${other}"></iframe>`);
  await expect.poll(() => embedding.frames().length).toBeGreaterThan(2);
  await clickMenu(argus, embedding, { menuItemId: 'capture_red', frameUrl: other, selectionText: 'Another claim.' });
  await expect.poll(async () => (await argus.rows('captures'))[2]).toMatchObject({ url: other, title: 'other.pdf' });

  const opened = argus.context.waitForEvent('page');
  await clickMenu(argus, page, { menuItemId: 'open_in_reader link', linkUrl: url });
  await expect(highlights(await opened)).toHaveCount(1);
});
