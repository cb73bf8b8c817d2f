import { expect } from '@playwright/test';
import { capture } from '../support/argus';
import { column, makePdf } from '../support/make-pdf';
import { setUpModels, test } from '../support/model-server/set-up';
import { readerIn } from '../support/pdf-reader';
import { ARTICLE, SENTENCES } from '../support/site';
import { noteEverything } from '../support/stock';

const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const wordFor = (number) => [...String(number)].map((digit) => 'bcdfghklmn'[digit]).join('a');
const bookOf = (length) =>
  makePdf(
    Array.from({ length }, (_, index) =>
      column([`The trial in ${wordFor(index + 1)} found that naps help.`], { y: 300 }),
    ),
  );

async function openFiles(argus) {
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'Files', exact: true }).click();
  return panel;
}

async function pick(panel, files, as = 'Chunks') {
  const chooser = panel.waitForEvent('filechooser');
  await panel.getByRole('button', { name: 'Import files…' }).click();
  await (await chooser).setFiles(files);
  await panel.getByRole('radio', { name: as }).check();
}

async function importFiles(panel, files, as) {
  await pick(panel, files, as);
  await panel.getByRole('button', { name: 'Import', exact: true }).click();
}

test('files come in once, keep their pages, and move or go with their passages', async ({ argus }) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const panel = await openFiles(argus);
  const paper = file('paper.pdf', makePdf([column([SENTENCES.mood]), [], column([SENTENCES.night])]));
  const notes = file('notes.md', '# Reading notes\n\nNaps <b>help</b>.');
  await pick(panel, [paper, notes, file('scan.pdf', makePdf([[]])), file('huge.txt', 'a'.repeat(11 * 1024 ** 2))]);
  await expect(panel.getByText('larger than 10 MB')).toBeVisible();
  await expect(panel.getByRole('radio', { name: 'Summary' })).toBeDisabled();
  await panel.getByRole('button', { name: 'Import', exact: true }).click();
  const results = panel.getByRole('dialog', { name: 'Imported 2 files' });
  await expect(results).toContainText('paper.pdfAdded 2 passages. 1 page had no extractable text.');
  await expect(results).toContainText('scan.pdfIt has no extractable text');
  await results.getByRole('button', { name: 'Close' }).click();
  const rows = panel.locator('.theme-source');
  await expect(rows).toHaveCount(2);
  await panel.getByLabel('Also list 1 source').check();
  await expect(rows).toHaveText([/^Reading notesFILE1 passage/, /^paper.pdfFILE2 passages/, /^On napsWEB1 capture/]);

  const dataTransfer = await panel.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['# Reading notes\r\n\r\nNaps <b>help</b>.\r\n'], 'copy.md'));
    return dropped;
  });
  await rows.first().dispatchEvent('drop', { dataTransfer });
  await panel.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(panel.getByRole('dialog', { name: 'Nothing imported' })).toContainText('has it already');
  await panel.keyboard.press('Escape');
  expect(await argus.rows('passages')).toHaveLength(3);

  await rows.getByRole('button', { name: /^paper/ }).click();
  await expect(panel.getByRole('article')).toHaveText([`p. 1${SENTENCES.mood}`, `p. 3${SENTENCES.night}`]);
  const opened = argus.context.waitForEvent('page');
  await panel.getByRole('button', { name: 'p. 3' }).click();
  await expect((await readerIn(await opened)).getByText(SENTENCES.night)).toBeInViewport();
  await panel.bringToFront();
  await panel.keyboard.press('Escape');

  for (const title of ['paper.pdf', 'On naps']) {
    await panel.getByRole('button', { name: `Actions for ${title}` }).click();
    await panel.getByRole('menuitem', { name: 'Move to another theme…' }).click();
    await panel.getByRole('button', { name: 'Move', exact: true }).click();
    await expect(rows.filter({ hasText: title })).toHaveCount(0);
  }
  await panel.getByRole('button', { name: 'Next theme' }).click();
  await expect(rows).toHaveText([/2 passages/, /1 capture/]);
  await panel.getByRole('button', { name: 'Actions for paper.pdf' }).click();
  await panel.getByRole('menuitem', { name: 'Delete from this theme' }).click();
  await expect.poll(() => argus.rows('passages')).toHaveLength(1);
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => argus.rows('passages')).toHaveLength(3);

  const book = file('book.pdf', bookOf(1000));
  await importFiles(panel, [book]);
  await panel.getByRole('dialog', { name: 'Importing' }).getByRole('button', { name: 'Cancel' }).click();
  await expect(panel.getByText('Cancelled. Nothing imported')).toBeVisible();
  expect(await argus.rows('passages')).toHaveLength(3);
  await importFiles(panel, [book]);
  await expect(panel.getByText('Imported 1 file')).toBeVisible({ timeout: 60_000 });
  await expect(rows.first()).toContainText('1,000 passages');
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect(rows).toHaveCount(2);
  expect(await argus.rows('passages')).toHaveLength(3);
});

test('a summary is made from every word, and is marked as model-written', async ({ argus, models }) => {
  await setUpModels(argus, models, { provider: 'compatible' });
  const panel = await openFiles(argus);
  const sentences = Array.from({ length: 600 }, (_, index) => `Trial ${index} found that naps help.`);
  const report = file('report.txt', sentences.join(' '));

  models.next({ cutShort: true, text: 'The report' });
  await importFiles(panel, [report], 'Both');
  await expect(panel.getByRole('dialog', { name: 'Imported 1 file' })).toContainText(/Added \d+ passages.*broke off/);
  await panel.keyboard.press('Escape');

  await noteEverything(argus);
  models.requests.length = 0;
  models.answer = ({ system, prompt }) =>
    system.includes('consecutive parts') ? 'Naps <i>help</i>, it says.' : `Gist of ${JSON.parse(prompt).part}.`;
  await pick(panel, [report], 'Summary');
  await expect(panel.getByText(/The whole text of each file is sent to 127/)).toBeVisible();
  await panel.getByRole('button', { name: 'Import', exact: true }).click();
  await panel.locator('.theme-source', { hasText: 'passages, a summary' }).getByRole('button').first().click();
  await expect(panel.getByRole('article').first()).toHaveText('SummaryModel-writtenNaps <i>help</i>, it says.');
  const sent = models.chats().map(({ prompt }) => JSON.parse(prompt).text.replace(/\s+/g, ' '));
  expect(sent.pop()).toBe('Gist of 1 of 3. Gist of 2 of 3. Gist of 3 of 3.');
  expect(sent.join(' ')).toBe(sentences.join(' '));
  await panel.keyboard.press('Escape');

  await importFiles(panel, [report], 'Both');
  await expect(panel.getByRole('dialog', { name: 'Nothing imported' })).toBeVisible();
  expect(models.chats()).toHaveLength(4);
});
