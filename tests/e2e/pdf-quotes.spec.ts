import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { keptPdfs } from '../support/copies';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, dragInPdf, readerIn, selectInPdf, servePdf } from '../support/pdf-reader';
import { press, toastText } from '../support/reading';

const cells = (rows, y) =>
  rows.flatMap((row, line) => row.map((text, place) => ({ text, x: 76 + place * 80, y: y + line * 12, tag: 'Table' })));

/** As a journal sets it: tagged, with linked citations, a table in the middle of a sentence, and a font of signs. */
const PAPER = makePdf(
  [
    [
      column(
        [
          'Sleep helps people to keep what they have learnt [1],',
          'as two reviews of the trials have found [2, 3], and',
          'it does so at any age that has been studied [4].',
        ],
        { y: 100, tag: 'P' },
      ),
      [100, 112, 124].map((y) => ({ link: [250, y - 8, 30, 10] })),
      column(
        [
          'In 2017, we asked a large group of older adults to lie',
          'down for an hour after they had eaten their lunch, and',
        ],
        { y: 136, tag: 'P' },
      ),
      cells(
        [
          ['Group', 'Outcome'],
          ['Nap', 'Better'],
        ],
        180,
      ),
      column(
        [
          ['their mood then changed by ', { text: '−', font: 'signs' }, '3.1 points in all of the tests.'],
          ['It was ', { text: 'ℵ', font: 'signs' }, '5 in the rest.'],
        ],
        { y: 230, tag: 'P' },
      ),
    ],
  ],
  { info: { Title: 'On naps' } },
);
const ACROSS =
  'we asked a large group of older adults to lie down for an hour after they had eaten their lunch, and their mood then changed by −3.1 points';

async function openPaper(argus) {
  const page = await argus.visit(servePdf(argus, '/paper.pdf', PAPER));
  const reader = await readerIn(page);
  await expect(reader.locator('.annotationLayer a')).toHaveCount(3);
  await expect(reader.locator('.endOfContent')).toBeAttached();
  return { page, reader };
}

const texts = async (argus) => (await argus.rows('captures')).map(({ text }) => text);

test('a drag below links quotes the dragged words at any zoom, without the table in between', async ({ argus }) => {
  const { page, reader } = await openPaper(argus);
  const expected = [];
  for (const [zoom, first, last, words] of [
    ['Control+0', 'we asked', '3.1 points', ACROSS],
    ['Control+-', 'In 2017', 'older adults', 'In 2017, we asked a large group of older adults'],
    ['Control+=', 'two reviews', 'any age', 'two reviews of the trials have found [2, 3], and it does so at any age'],
  ]) {
    await reader.locator('.reader-pages').focus();
    for (let step = 0; step < 3; step++) await page.keyboard.press(zoom);
    await expect(reader.locator('.page:not(.loading) .textLayer:not([hidden])')).toBeVisible();
    await dragInPdf(page, reader, first, last);
    await press(page, 'capture_green');
    expected.push(words);
    await expect.poll(() => texts(argus)).toEqual(expected);
    if (words === ACROSS) await expect.poll(() => toastText(page)).toContain('without the table');
  }
  expect((await argus.rows('captures')).filter(({ doubt }) => doubt)).toEqual([]);
});

test('a drag may start in the margin or on a link, and end beside a line', async ({ argus }) => {
  const { page, reader } = await openPaper(argus);
  const [first, second] = await Promise.all(
    ['In 2017', 'down for an hour'].map((words) => reader.getByText(words).boundingBox()),
  );
  const link = await reader.locator('.annotationLayer a').first().boundingBox();
  async function drag(from, to) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
    return reader.evaluate(() => String(getSelection()));
  }
  expect(
    await drag(
      [first.x - 25, first.y + first.height / 2],
      [second.x + second.width + 60, second.y + second.height / 2],
    ),
  ).toMatch(/^In 2017, .*\n.*their lunch, and$/);
  expect(
    await drag([link.x + 2, link.y + link.height / 2], [link.x + link.width - 2, link.y + link.height / 2]),
  ).toMatch(/^.{4,9}$/);
  expect([page.url(), argus.context.pages().filter((tab) => tab.url().includes('example.org'))]).toEqual([
    expect.stringContaining('paper.pdf'),
    [],
  ]);
});

test('a drag takes the letters that are printed under it, however unevenly a line is spaced', async ({ argus }) => {
  const line = ['It is so in all of it, ', { text: 'and its users say so too.', gap: 2 }];
  const page = await argus.visit(servePdf(argus, '/uneven.pdf', makePdf([column([line])])));
  const reader = await readerIn(page);
  await expect(reader.locator('.endOfContent')).toBeAttached();
  const sheet = await reader.locator('.canvasWrapper').boundingBox();
  const at = (x) => [sheet.x + (x / 612) * sheet.width, sheet.y + (117 / 792) * sheet.height];
  async function drag(from, to) {
    await page.mouse.move(...at(from));
    await page.mouse.down();
    await page.mouse.move(...at(to), { steps: 4 });
    await page.mouse.up();
    return reader.evaluate(() => String(getSelection()));
  }
  // By the widths of Times, "it, and its" runs from 134.8 to 173.7 points. The second drag falls short at both ends.
  expect([await drag(134.8, 173.7), await drag(171.2, 136.8)]).toEqual(['it, and its', 'it, and its']);
});

test('where the text layer no longer fits its items, the plain selection is saved and doubted', async ({ argus }) => {
  const { page, reader } = await openPaper(argus);
  await reader.evaluate(() => {
    const [first, second] = document.querySelectorAll('.textLayer span:not(.markedContent)');
    [first.textContent, second.textContent] = [second.textContent, first.textContent];
  });
  await selectInPdf(reader, 'Sleep helps people');
  await press(page, 'capture_green');
  await expect.poll(() => toastText(page)).toMatch(/Saved as Supporting, but check this quote.*did not match/);
  expect(await argus.rows('captures')).toMatchObject([
    { text: 'Sleep helps people', doubt: 'mismatch', locator: { page: 1 } },
  ]);

  const card = (await argus.panel()).getByRole('article');
  await expect(card.getByRole('note')).toContainText('Check this quote');
  await card.getByRole('button', { name: 'It is right' }).click();
  await expect(card.getByRole('note')).toHaveCount(0);
});

test('an unreadable sign is said, and corrected beside the picture of its passage', async ({ argus }) => {
  const { page, reader } = await openPaper(argus);
  await captureInPdf(page, reader, ['It was', 'in the rest.'], 'orange');
  expect(await toastText(page)).toMatch(/check this quote.*unreadable/);
  await expect.poll(() => keptPdfs(argus)).toHaveLength(1);

  const workspace = await argus.screen('workspace.html');
  await workspace.getByRole('link', { name: 'Quotes to check' }).click();
  await workspace.getByRole('button', { name: 'Correct…' }).click();
  const dialog = workspace.getByRole('dialog');
  await expect.poll(() => dialog.getByRole('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(500);
  await dialog.getByLabel('Words').fill('It was ℵ5 in the rest.');
  await dialog.getByLabel('Page, as printed').fill('pp. 249-250');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(workspace.getByText('No quote needs a look')).toBeVisible();

  await workspace.getByRole('link', { name: 'Feed' }).click();
  await expect(workspace.getByRole('article')).toContainText(
    /Counter-argument.*It was ℵ5 in the rest\..*Corrected by you.*pp\. 249–250/,
  );
  await workspace.getByRole('button', { name: 'Corrected by you' }).click();
  await expect(dialog.getByLabel('The original')).toContainText('It was \ufffd5 in the rest.');
  await dialog.getByRole('button', { name: 'Restore it' }).click();
  await expect.poll(() => texts(argus)).toEqual(['It was \ufffd5 in the rest.']);
});

test('a quote that 0.2.0 took below a link is listed once, and a new selection takes its place', async ({ argus }) => {
  const { page, reader } = await openPaper(argus);
  await captureInPdf(page, reader, ['Sleep helps people'], 'red');
  await expect.poll(() => keptPdfs(argus)).toHaveLength(1);
  const [capture] = await argus.rows('captures');
  await (await argus.worker()).evaluate(
    async (row) => {
      const opening = indexedDB.open('argus');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const writing = opening.result.transaction('captures', 'readwrite');
      writing.objectStore('captures').put(row);
      await new Promise((resolve) => writing.addEventListener('complete', resolve));
      opening.result.close();
    },
    { ...capture, anchor: { ...capture.anchor, version: 1 } },
  );

  const workspace = await argus.screen('workspace.html');
  const notice = workspace.getByRole('region', { name: 'Quotes to check' });
  await expect(notice).toContainText('Check 1 quote from PDFs');
  await notice.getByRole('button', { name: 'Review' }).click();
  await expect(notice).toHaveCount(0);
  await workspace.getByRole('button', { name: 'Correct…' }).click();
  await workspace.getByRole('button', { name: 'Select it again' }).click();

  await page.bringToFront();
  await expect(reader.getByRole('button', { name: 'Use the selection' })).toBeVisible();
  await dragInPdf(page, reader, 'their mood', 'changed');
  await reader.getByRole('button', { name: 'Use the selection' }).click();
  await expect.poll(() => toastText(page)).toContain('Quote replaced');
  const [retaken] = await argus.rows('captures');
  expect(retaken).toMatchObject({
    id: capture.id,
    text: 'their mood then changed',
    weight: 'red',
    correction: { original: { text: 'Sleep helps people' } },
  });
  expect(retaken.doubt).toBeUndefined();
  const line = await reader.getByText('their mood then').boundingBox();
  await expect
    .poll(async () => Math.abs((await reader.locator('.pdf-highlight > *').first().boundingBox()).y - line.y))
    .toBeLessThan(8);
});
