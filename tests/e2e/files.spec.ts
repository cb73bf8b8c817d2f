import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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

async function pick(panel, files, as) {
  const chooser = panel.waitForEvent('filechooser');
  await panel.getByRole('button', { name: 'Import files…' }).click();
  await panel.getByRole('button', { name: 'Choose files…' }).click();
  await (await chooser).setFiles(files);
  if (as) await panel.getByRole('radio', { name: as }).check();
}

async function importFiles(panel, files, as) {
  await pick(panel, files, as);
  await panel.getByRole('button', { name: 'Import', exact: true }).click({ timeout: 90_000 });
}

test('files come in once, keep their pages, and move or go with their passages', async ({ argus }) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const panel = await openFiles(argus);
  const paper = file('paper.pdf', makePdf([column([SENTENCES.mood]), [], column([SENTENCES.night])]));
  const notes = file('notes.md', '# Reading notes\n\nNaps <b>help</b>.');
  await pick(panel, [paper, notes, file('scan.pdf', makePdf([[]])), file('huge.txt', 'a'.repeat(11 * 1024 ** 2))]);
  await expect(panel.getByText('larger than 10 MB')).toBeVisible();
  await expect(panel.getByRole('radio', { name: 'Summary' })).toBeDisabled();
  const dialog = panel.getByRole('dialog');
  await expect(dialog).toContainText('paper.pdfPDFAdds 2 passages1 page has no extractable text.');
  await expect(dialog).toContainText('scan.pdfIt has no extractable text');
  await expect(dialog).toContainText('Adds 3 passages. 2 files are left out.');
  await panel.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(panel.getByText('Imported 2 files')).toBeVisible();
  const rows = panel.locator('.theme-source');
  await expect(rows).toHaveCount(2);
  await panel.getByLabel('Also list 1 source').check();
  await expect(rows).toHaveText([/^paper.pdfFILE2 passages/, /^Reading notesFILE1 passage/, /^On napsWEB1 capture/]);

  const dataTransfer = await panel.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['# Reading notes\r\n\r\nNaps <b>help</b>.\r\n'], 'copy.md'));
    return dropped;
  });
  await rows.first().dispatchEvent('drop', { dataTransfer });
  await expect(dialog).toContainText('Nothing to addThis theme has its text already');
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
  await pick(panel, [book]);
  await expect(dialog).toContainText('Reading…');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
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
  await expect(panel.getByRole('dialog', { name: 'Imported 1 file' })).toContainText(/report.txt.*broke off/);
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

  await pick(panel, [report], 'Both');
  await expect(panel.getByRole('dialog')).toContainText('Nothing to add');
  await expect(panel.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  expect(models.chats()).toHaveLength(4);
});

test('a folder comes in whole, picked or dropped, and into the theme that was chosen', async ({ argus, models }) => {
  await setUpModels(argus, models, { provider: 'compatible' });
  const folder = join(argus.folder, 'reading');
  const contents = {
    'refs.bib': '@book{ito2020, title={On naps}}',
    'notes/2024/naps.md': '# Naps\n\nThey help.',
    'notes/paper without ending': makePdf([column([SENTENCES.mood])]),
    'notes/.obsidian/app.json': '{}',
    'Thumbs.db': 'hidden',
    ...Object.fromEntries(Array.from({ length: 110 }, (_, day) => [`diary/${day}.txt`, `Day ${day}`])),
  };
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const panel = await openFiles(argus);
  const dialog = panel.getByRole('dialog', { name: 'Import 113 files' });
  const chooser = panel.waitForEvent('filechooser');
  await panel.getByRole('button', { name: 'Import files…' }).click();
  await panel.getByRole('button', { name: 'Choose a folder…' }).click();
  await (await chooser).setFiles(folder);
  await expect(dialog).toContainText('Adds 112 passages, 1 source.');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  const devTools = await argus.context.newCDPSession(panel);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: 150, y: 300, data });
  await expect(dialog).toContainText('reading/notes/paper without endingPDF');
  const [themeId] = await dialog.getByLabel('Text goes into the theme').selectOption({ index: 1 });
  await dialog.getByRole('radio', { name: 'Both' }).check();
  await expect(dialog).toContainText('112 summaries');
  await expect(dialog.getByLabel('Text goes into the theme')).toHaveValue(themeId);
  await dialog.getByRole('radio', { name: 'Chunks' }).check();
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(panel.getByText('Imported 113 files')).toBeVisible({ timeout: 60_000 });
  expect((await argus.rows('passages')).map((passage) => passage.themeId)).toEqual(Array(112).fill(themeId));
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => argus.rows('passages'), { timeout: 60_000 }).toEqual([]);
});
