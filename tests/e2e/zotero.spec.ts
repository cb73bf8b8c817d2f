import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { test as base, capture } from '../support/argus';
import { keptPdfs } from '../support/copies';
import { click, expectText, launchFirefox } from '../support/firefox';
import { column, makePdf } from '../support/make-pdf';
import { runFromPalette } from '../support/palette';
import { ARTICLE, SENTENCES } from '../support/site';
import { authors, lineBox, Zotero } from '../support/zotero';

const test = base.extend({
  zotero: async ({ argus }, use) => {
    const zotero = await Zotero.start();
    await (await argus.worker()).evaluate((zoteroPort) => chrome.storage.local.set({ zoteroPort }), zotero.port);
    await use(zotero);
    await zotero.stop();
  },
});

const LINES = ['Naps improved recall in every group.', 'Coffee did not help at all.'];
const PDF = makePdf([column(['A cover sheet']), column(LINES)]);

async function chooseFolder(page, button, folder, contents) {
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button }).click();
  await (await chooser).setFiles(folder);
}

test('a collection comes from Zotero with its PDF, and its highlight opens in its place', async ({ argus, zotero }) => {
  const sleep = zotero.addCollection('Sleep');
  const naps = zotero.addCollection('Naps and memory in older adults', sleep);
  zotero.addGroup('Reading group');
  zotero.add({ title: 'Not chosen' });
  const paper = zotero.add({
    title: 'On naps',
    creators: authors('Ito, Aya'),
    date: '2020',
    citationKey: 'ito2020',
    collections: [naps.key],
  });
  const pdf = zotero.addPdf(paper, 'Ito 2020.pdf', PDF.length);
  zotero.addPdf(paper, 'Supplement.pdf');
  zotero.annotate(
    pdf,
    LINES[0],
    { pageIndex: 1, rects: [lineBox(0)] },
    { annotationPageLabel: '112', annotationComment: 'Why?' },
  );
  zotero.isAllowed = false;

  const panel = await argus.panel();
  const dialog = panel.getByRole('dialog');
  await runFromPalette(panel, 'Import…');
  expect(zotero.asked).toEqual([]);
  await dialog.getByRole('button', { name: 'Connect Zotero…' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Allow other applications');
  zotero.isAllowed = true;
  await dialog.getByRole('button', { name: 'Try again' }).click();
  await expect(dialog.getByLabel('My Library')).toBeChecked();
  await dialog.getByLabel('Sleep').check();
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog).toContainText('Adds 1 capture, 1 source, 1 private note');
  await expect(dialog).toContainText('/home/reader/Zotero/storage');
  await chooseFolder(panel, 'Choose the folder…', join(argus.folder, 'storage'), {
    [`${pdf.key}/Ito 2020.pdf`]: PDF,
    'ZZZZ2222/Other.pdf': 'Not wanted',
  });
  await expect(dialog).toContainText('Attached to ito2020');
  await expect(dialog.getByRole('list', { name: 'Not in that folder' })).toContainText('Supplement.pdf');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toContainText('Imported 1 capture, 1 source, 1 PDF');
  await dialog.getByRole('button', { name: 'Later' }).click();

  const card = panel.getByRole('article').filter({ hasText: LINES[0] });
  await expect(card).toContainText('p. 112');
  await expect(card.getByRole('textbox')).toHaveValue('Why?');
  const opening = argus.context.waitForEvent('page');
  await card.getByRole('link', { name: 'On naps' }).click();
  const reader = await opening;
  await expect(reader.locator('.page[data-page-number="2"] .pdf-highlight > *').first()).toBeVisible();

  await panel.bringToFront();
  await runFromPalette(panel, 'Connect Zotero');
  await expect(dialog.getByLabel('Sleep')).toBeChecked();
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog).toContainText('Nothing to add');
});

test('Zotero is sent the sources that it lacks, once', async ({ argus, zotero }) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const panel = await argus.panel();
  const dialog = panel.getByRole('dialog');
  await runFromPalette(panel, 'Send to Zotero');
  await expect(dialog).toContainText('1 source goes into “My Library”');
  await dialog.getByRole('button', { name: 'Send', exact: true }).click();
  await expect(panel.getByText('Sent 1 source to Zotero')).toBeVisible();
  const [{ citeKey }] = await argus.rows('sources');
  expect(zotero.libraries[0].items).toMatchObject([{ title: 'On naps', citationKey: citeKey }]);

  const settings = await argus.screen('options.html#zotero-port');
  await expect(settings.getByLabel('Zotero’s port')).toHaveValue(String(zotero.port));
  await settings.getByRole('link', { name: 'Sources and PDFs' }).click();
  await settings.getByRole('button', { name: 'Send to Zotero…' }).click();
  await expect(settings.getByRole('dialog')).toContainText('Zotero has all of these already');
});

test('an exported folder imports in one go, with its PDFs attached', async ({ argus }) => {
  const panel = await argus.panel();
  const dialog = panel.getByRole('dialog');
  await runFromPalette(panel, 'Import…');
  await chooseFolder(panel, 'Choose a folder…', join(argus.folder, 'Export'), {
    'Export.bib':
      '@article{ito2020, title={On naps}, author={Ito, Aya}, year=2020, file={PDF:files/7/Ito.pdf:application/pdf}}',
    'files/7/Ito.pdf': PDF,
  });
  await expect(dialog).toContainText('Attached to ito2020');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(panel.getByText('Imported 2 passages, 1 source, 1 PDF')).toBeVisible();
  const sources = await argus.rows('sources');
  expect(sources).toMatchObject([{ citeKey: 'ito2020' }]);
  expect(await argus.rows('copies')).toMatchObject([{ sourceId: sources[0].id }]);
  expect(await keptPdfs(argus)).toHaveLength(1);
});

test('in Firefox too, a Worker reads Zotero', async () => {
  const [zotero, firefox] = await Promise.all([Zotero.start(), launchFirefox({ host: false })]);
  try {
    zotero.add({ title: 'On naps' });
    const settings = await firefox.screen('options.html#zotero');
    await settings.evaluate((zoteroPort) => browser.storage.local.set({ zoteroPort }), zotero.port);
    for (const name of ['Connect Zotero…', 'Continue', 'Import']) await click(settings, name);
    await expectText(settings, 'Imported 1 source');
  } finally {
    await Promise.all([zotero.stop(), firefox.close()]);
  }
});
