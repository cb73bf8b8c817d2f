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

const openSources = (argus) => argus.screen('workspace.html#sources');

/** Opens a source's details, and gives its row for the first theme that has it. */
async function filingOf(workspace, hasText) {
  await workspace.locator('.source-link', { hasText }).click();
  await expect(workspace.getByRole('heading', { level: 2, name: hasText })).toBeVisible();
  return workspace.getByRole('region', { name: 'Filed under' }).getByRole('listitem').first();
}

async function pick(workspace, files, as) {
  const chooser = workspace.waitForEvent('filechooser');
  await workspace.getByRole('button', { name: 'Import…' }).click();
  await workspace.getByRole('button', { name: 'Choose files…' }).click();
  await (await chooser).setFiles(files);
  if (as) await workspace.getByRole('radio', { name: as }).check();
}

async function importFiles(workspace, files, as) {
  await pick(workspace, files, as);
  await workspace.getByRole('button', { name: 'Import', exact: true }).click({ timeout: 90_000 });
}

test('files come in once, keep their pages, and move or go with their passages', async ({ argus }) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const workspace = await openSources(argus);
  const paper = file('paper.pdf', makePdf([column([SENTENCES.mood]), [], column([SENTENCES.night])]));
  const notes = file('notes.md', '# Reading notes\n\nNaps <b>help</b>.');
  await pick(workspace, [paper, notes, file('scan.pdf', makePdf([[]])), file('huge.txt', 'a'.repeat(11 * 1024 ** 2))]);
  await expect(workspace.getByText('larger than 10 MB')).toBeVisible();
  await expect(workspace.getByRole('radio', { name: 'Summary' })).toBeDisabled();
  const dialog = workspace.getByRole('dialog');
  await expect(dialog).toContainText('paper.pdfPDFAdds 2 passages1 page has no extractable text.');
  await expect(dialog).toContainText('scan.pdfIt has no extractable text');
  await expect(dialog).toContainText('Adds 3 passages. 2 files are left out.');
  await workspace.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(workspace.getByText('Imported 2 files')).toBeVisible();
  const [rows, scope] = [workspace.locator('.source-link'), workspace.getByLabel('Show sources of')];
  await expect(rows).toHaveCount(3);
  await scope.selectOption('Files and saved chats');
  await expect(rows).toHaveCount(2);
  await expect(rows.filter({ hasText: 'paper.pdf' })).toContainText('2 passages');
  await expect(rows.filter({ hasText: 'Reading notes' })).toContainText('FILE1 passage');

  const dataTransfer = await workspace.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['# Reading notes\r\n\r\nNaps <b>help</b>.\r\n'], 'copy.md'));
    return dropped;
  });
  await rows.first().dispatchEvent('drop', { dataTransfer });
  await expect(dialog).toContainText('Nothing to addThis theme has its text already');
  await workspace.keyboard.press('Escape');
  expect(await argus.rows('passages')).toHaveLength(3);

  await (await filingOf(workspace, 'paper.pdf')).getByRole('button', { name: 'Read' }).click();
  await expect(workspace.getByRole('article')).toHaveText([`p. 1${SENTENCES.mood}`, `p. 3${SENTENCES.night}`]);
  const opened = argus.context.waitForEvent('page');
  await workspace.getByRole('button', { name: 'p. 3' }).click();
  await expect((await readerIn(await opened)).getByText(SENTENCES.night)).toBeInViewport();
  await workspace.bringToFront();
  await workspace.keyboard.press('Escape');

  const themes = await scope.locator('optgroup option').allTextContents();
  await scope.selectOption(themes[0]);
  for (const title of ['paper.pdf', 'On naps']) {
    await (await filingOf(workspace, title)).getByRole('button', { name: `Actions in ${themes[0]}` }).click();
    await workspace.getByRole('menuitem', { name: 'Move to another theme…' }).click();
    await workspace.getByRole('button', { name: 'Move', exact: true }).click();
    await expect(rows.filter({ hasText: title })).toHaveCount(0);
  }
  await scope.selectOption(themes[1]);
  await expect(rows).toHaveText([/^paper.pdf/, /^On naps/]);
  await expect(await filingOf(workspace, 'On naps')).toHaveText(`${themes[1]} · 1 capture`);
  await (await filingOf(workspace, 'paper.pdf')).getByRole('button', { name: `Actions in ${themes[1]}` }).click();
  await workspace.getByRole('menuitem', { name: 'Delete from this theme' }).click();
  await expect.poll(() => argus.rows('passages')).toHaveLength(1);
  await workspace.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => argus.rows('passages')).toHaveLength(3);

  await scope.selectOption('This session');
  const book = file('book.pdf', bookOf(1000));
  await pick(workspace, [book]);
  await expect(dialog).toContainText('Reading…');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  expect(await argus.rows('passages')).toHaveLength(3);
  await importFiles(workspace, [book]);
  await expect(workspace.getByText('Imported 1 file')).toBeVisible({ timeout: 60_000 });
  await expect(rows.first()).toContainText('1,000 passages');
  await workspace.getByRole('button', { name: 'Undo' }).click();
  await expect(rows).toHaveCount(3);
  expect(await argus.rows('passages')).toHaveLength(3);
});

test('a summary is made from every word, and is marked as model-written', async ({ argus, models }) => {
  await setUpModels(argus, models, { provider: 'compatible' });
  const workspace = await openSources(argus);
  const sentences = Array.from({ length: 600 }, (_, index) => `Trial ${index} found that naps help.`);
  const report = file('report.txt', sentences.join(' '));

  models.next({ cutShort: true, text: 'The report' });
  await importFiles(workspace, [report], 'Both');
  await expect(workspace.getByRole('dialog', { name: 'Imported 1 file' })).toContainText(/report.txt.*broke off/);
  await workspace.keyboard.press('Escape');

  await noteEverything(argus);
  models.requests.length = 0;
  models.answer = ({ system, prompt }) =>
    system.includes('consecutive parts') ? 'Naps <i>help</i>, it says.' : `Gist of ${JSON.parse(prompt).part}.`;
  await pick(workspace, [report], 'Summary');
  await expect(workspace.getByText(/The whole text of each file is sent to 127/)).toBeVisible();
  await workspace.getByRole('button', { name: 'Import', exact: true }).click();
  const filing = await filingOf(workspace, 'report');
  await expect(filing).toContainText('passages, a summary');
  await filing.getByRole('button', { name: 'Read' }).click();
  await expect(workspace.getByRole('article').first()).toHaveText('SummaryModel-writtenNaps <i>help</i>, it says.');
  const sent = models.chats().map(({ prompt }) => JSON.parse(prompt).text.replace(/\s+/g, ' '));
  expect(sent.pop()).toBe('Gist of 1 of 3. Gist of 2 of 3. Gist of 3 of 3.');
  expect(sent.join(' ')).toBe(sentences.join(' '));
  await workspace.keyboard.press('Escape');

  await pick(workspace, [report], 'Both');
  await expect(workspace.getByRole('dialog')).toContainText('Nothing to add');
  await expect(workspace.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  expect(models.chats()).toHaveLength(4);
});

test('a file that is dropped just as an import is cancelled starts another', async ({ argus }) => {
  const workspace = await openSources(argus);
  await workspace.getByRole('button', { name: 'Import…' }).click();
  await workspace.getByRole('button', { name: 'Cancel' }).evaluate((cancel) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['Naps help.'], 'naps.txt'));
    cancel.click();
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(workspace.getByRole('dialog')).toContainText('naps.txt');
  await workspace.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await expect(workspace.getByText('Imported 1 file')).toBeVisible();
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
  const workspace = await openSources(argus);
  const dialog = workspace.getByRole('dialog', { name: 'Import 113 files' });
  const chooser = workspace.waitForEvent('filechooser');
  await workspace.getByRole('button', { name: 'Import…' }).click();
  await workspace.getByRole('button', { name: 'Choose a folder…' }).click();
  await (await chooser).setFiles(folder);
  await expect(dialog).toContainText('Adds 112 passages, 1 source.');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  const devTools = await argus.context.newCDPSession(workspace);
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
  await expect(workspace.getByText('Imported 113 files')).toBeVisible({ timeout: 60_000 });
  expect((await argus.rows('passages')).map((passage) => passage.themeId)).toEqual(Array(112).fill(themeId));
  await workspace.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => argus.rows('passages'), { timeout: 60_000 }).toEqual([]);
});
