import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { capture, test } from '../support/argus';
import { keptPdfs } from '../support/copies';
import { painted } from '../support/highlights';
import { column, makePdf } from '../support/make-pdf';
import { press } from '../support/reading';
import { saveRegion } from '../support/regions';
import { sampleSession } from '../support/sample-session';
import { ARTICLE, SENTENCES } from '../support/site';
import { PRIVATE_MARKER, stock } from '../support/stock';

async function choose(panel, name) {
  await panel.getByRole('button', { name: 'Menu' }).click();
  await panel.getByRole('menuitem', { name }).click();
}

async function pick(panel, name, content) {
  const choosing = panel.waitForEvent('filechooser');
  await choose(panel, 'Import…');
  await panel.getByRole('button', { name: 'Choose files…' }).click();
  await (await choosing).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  return panel.getByRole('dialog');
}

function drop(panel, name, text) {
  return panel.evaluate(
    ([fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

const weights = async (argus) => (await argus.rows('captures')).map(({ weight }) => weight);

test('words that Hypothesis ran together are parted once their page has been seen', async ({ argus }) => {
  const read = (extension) => readFileSync(`tests/fixtures/formats/cases/hypothesis-run-together.${extension}`, 'utf8');
  const page = await argus.open(read('html'));
  const file = read('json').replaceAll('https://example.org/kettle', page.url());
  const panel = await argus.panel();
  await (await pick(panel, 'hypothesis.json', file)).getByRole('button', { name: 'Import', exact: true }).click();
  const texts = async () => (await argus.rows('captures')).map(({ text }) => text);
  await expect.poll(texts).toEqual(['The kettle sang while the snow fell', 'of the debt. It was paid in spring']);
});

test('a bibliography is read in the browser, and a warning is not called a skip', async ({ argus }) => {
  const read = (name) => readFileSync(`tests/fixtures/formats/cases/${name}.bib`, 'utf8');
  const file = read('bib-accent-commands') + read('bib-undefined-abbreviation');
  const dialog = await pick(await argus.panel(), 'library.bib', file);
  await expect(dialog.getByRole('list', { name: 'Imported with a warning' })).toContainText(/Entry b: .*WETJ/);
  await expect(dialog).not.toContainText('Skipped');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  const titles = async () => (await argus.rows('sources')).map(({ csl }) => csl.title);
  await expect.poll(titles).toContain('Ice on a 100 Å film');
});

test('highlights from other tools are previewed, painted, rated with the pad and undone', async ({ launch }) => {
  const argus = await launch({ host: true });
  const page = await argus.open(ARTICLE);
  const panel = await argus.panel();
  const { recall, mood, sample } = SENTENCES;
  const annotations = [recall, mood, sample, ''].map((exact, index) => ({
    id: `h${index}`,
    uri: page.url(),
    text: exact && 'My remark',
    document: { title: 'On naps' },
    target: [{ selector: [{ type: 'TextQuoteSelector', exact }] }],
  }));
  const file = JSON.stringify({ annotations });

  await drop(panel, 'cut.json', file.slice(0, 90));
  await expect(panel.getByRole('dialog')).toContainText(/cut.json.*cut short/);
  await panel.getByRole('button', { name: 'Cancel' }).click();
  const dialog = await pick(panel, 'hypothesis.json', file);
  await expect(dialog).toContainText('Adds 3 captures, 1 source, 3 private notes');
  await expect(dialog).toContainText('Annotation 4: it quotes no text');
  expect(await weights(argus)).toEqual([]);
  await dialog.getByRole('button', { name: 'Import' }).click();
  await dialog.getByRole('button', { name: 'Weigh them now' }).click();

  await expect(dialog).toContainText(recall);
  await expect(dialog).toContainText('My remark');
  await press(panel, 'capture_red');
  await expect(dialog).toContainText(mood);
  await argus.run('press', 'capture_orange');
  await expect(dialog).toContainText(sample);
  await expect.poll(() => weights(argus)).toEqual(['red', 'orange', 'neutral']);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await page.bringToFront();
  await expect.poll(() => painted(page)).toEqual({ red: [recall], orange: [mood], neutral: [sample] });

  await panel.bringToFront();
  await drop(panel, 'again.json', file);
  await expect(dialog).toContainText('Nothing to add');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  const marks = '/Annots [<< /Subtype /Highlight /Rect [0 0 600 700] /QuadPoints [70 682 400 682 70 669 400 669] >>]';
  await pick(
    panel,
    'paper.pdf',
    makePdf([column(['Caffeine hid the debt.', 'It did not repay it.'])], { page: marks }),
  );
  await expect(dialog).toContainText('PDF with highlightsAdds 1 capture, 1 passage');
  await dialog.getByLabel('From a document with highlights').selectOption('highlights');
  await expect(dialog).toContainText('Adds 1 capture, 1 source');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await dialog.getByRole('button', { name: 'Later' }).click();
  await expect(panel.getByRole('article').filter({ hasText: 'Caffeine hid the debt.' })).toBeVisible();
  await expect.poll(async () => (await keptPdfs(argus)).length).toBe(1);
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => weights(argus)).toHaveLength(3);
});

test('the dialog, GET /export and argus export give the same bytes, and notes only when ticked', async ({ launch }) => {
  const argus = await launch({ host: true });
  const panel = await argus.panel();
  const dialog = await pick(panel, 'session.json', JSON.stringify(sampleSession()));
  await dialog.getByRole('button', { name: 'Import' }).click();
  await dialog.getByRole('button', { name: 'Later' }).click();
  const bibtex = '@article{author2020naps, title={On naps}, doi={10.1234/naps_1}, annote={Secret}}';
  await pick(panel, 'library.bib', bibtex);
  await expect(dialog).toContainText('Adds 1 private note');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(panel.getByText(/^Imported 1 private note/)).toBeVisible();

  const exportedKeys = async () => (await argus.rows('sources')).map(({ keyExported }) => keyExported);
  expect(await exportedKeys()).not.toContain(true);
  for (const format of ['markdown', 'csv', 'matrix']) {
    await choose(panel, 'Export…');
    await dialog.getByLabel('Format').selectOption(format);
    const downloading = panel.waitForEvent('download');
    await dialog.getByRole('button', { name: 'Download' }).click();
    const saved = readFileSync(await (await downloading).path(), 'utf8');
    const served = async () =>
      Buffer.from(await (await fetch(`http://127.0.0.1:${argus.port}/export?format=${format}`)).arrayBuffer());
    await expect.poll(async () => String(await served())).toBe(saved);
    expect((await argus.run('export', '--format', format)).stdout).toBe(saved);
    expect(saved).not.toContain('Secret');
  }
  await expect.poll(exportedKeys).not.toContain(undefined);

  await choose(panel, 'Export…');
  await dialog.getByLabel('Format').selectOption('markdown');
  await dialog.getByLabel('Include my private notes').check();
  await expect(dialog.getByLabel('Preview')).toHaveValue(/Secret/);
  await dialog.getByLabel('Format').selectOption('json');
  await dialog.getByLabel('What').selectOption('claim_1');
  await expect(dialog.getByRole('status')).toHaveText(/^2 captures · 2 sources.*about [\d,]+ tokens/);
  await expect(dialog.getByLabel('Preview')).not.toHaveValue(/Secret/);

  writeFileSync(join(argus.folder, 'library.bib'), bibtex);
  const { stdout } = await argus.run('export', '--from', join(argus.folder, 'library.bib'), '--format', 'ris');
  expect(stdout).toMatch(/^TY {2}- JOUR\r\nID {2}- author2020naps\r\n/);
});

test('an export holds just what is filtered or ticked, and Markdown with a region is a zip', async ({ argus }) => {
  await stock(argus, [
    { text: SENTENCES.recall, note: PRIVATE_MARKER },
    { text: SENTENCES.night, weight: 'red' },
    { text: 'Markets close early at night.', theme: 'Travel', title: 'On markets' },
    { text: 'A night in another session.', session: 'Other', weight: 'red' },
  ]);
  const panel = await saveRegion(argus, await argus.open(ARTICLE));
  const dialog = panel.getByRole('dialog');
  async function exported(what, format = 'json') {
    await choose(panel, 'Export…');
    await dialog.getByLabel('What').selectOption(what);
    await dialog.getByLabel('Format').selectOption(format);
    const downloading = panel.waitForEvent('download');
    await dialog.getByRole('button', { name: 'Download' }).click();
    const download = await downloading;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  async function expectOnly(what, texts) {
    const json = String((await exported(what)).bytes);
    expect(JSON.parse(json).captures.map(({ text }) => text)).toEqual(texts);
    expect(/Travel|market/i.test(json)).toBe(/Markets/.test(texts));
    expect(json).not.toContain(PRIVATE_MARKER);
  }

  const { name, bytes } = await exported('session', 'markdown');
  const { 'My research.md': markdown, 'images/image-1.png': png, ...others } = unzipSync(bytes);
  expect([name, ...Object.keys(others)]).toEqual(['My-research.zip', 'references.bib']);
  expect(strFromU8(markdown)).toContain('](images/image-1.png)');
  expect(strFromU8(markdown)).not.toContain(PRIVATE_MARKER);
  expect(createHash('sha256').update(png).digest('hex')).toBe((await argus.rows('images'))[0].file.hash);

  await panel.getByRole('article').filter({ hasText: SENTENCES.recall }).getByRole('checkbox').click();
  await expectOnly('selection', [SENTENCES.recall]);
  await panel.getByRole('button', { name: 'Clear the selection' }).click();
  await panel.getByRole('searchbox').fill('night');
  await expectOnly('filter', [SENTENCES.night, 'Markets close early at night.']);
  await panel.getByRole('combobox', { name: 'Filter by weight' }).selectOption('red');
  await expectOnly('filter', [SENTENCES.night]);
  await panel.getByRole('searchbox').fill('zebra');
  await expectOnly('filter', []);
});

test('a cancelled import leaves nothing, and a quote captured meanwhile stays', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  const panel = await argus.panel();
  const rows = Array.from(
    { length: 40_000 },
    (_, index) => `Trial ${index} found that naps help.,${page.url()},On naps`,
  );
  const dialog = await pick(panel, 'many.csv', ['Quote,URL,Title', ...rows].join('\n'));
  await dialog.getByRole('button', { name: 'Import' }).click({ timeout: 90_000 });
  await expect(dialog.locator('progress[value]')).toBeVisible();
  await expect.poll(async () => (await argus.rows('sources')).length).toBe(1);
  await capture(page, SENTENCES.recall);
  await panel.bringToFront();
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(panel.getByText('The import was cancelled')).toBeVisible({ timeout: 90_000 });
  const [source] = await argus.rows('sources');
  expect(await argus.rows('captures')).toMatchObject([{ text: SENTENCES.recall, sourceId: source.id }]);
  await expect(panel.getByRole('article')).toHaveCount(1);
});

test('an import whose panel is closed is taken back, also in the mirror, and the next screen says so', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const panel = await argus.panel();
  await argus.welcomePage().close();
  const rows = Array.from({ length: 20_000 }, (_, index) => `Trial ${index} found that naps help.,On naps`);
  const dialog = await pick(panel, 'many.csv', ['Quote,Title', ...rows].join('\n'));
  await dialog.getByRole('button', { name: 'Import' }).click({ timeout: 90_000 });
  await expect.poll(async () => (await argus.rows('captures')).length).toBeGreaterThan(0);
  await panel.close();

  await expect.poll(() => argus.rows('runningJobs'), { timeout: 90_000 }).toMatchObject([{ isTakenBack: true }]);
  expect(await argus.rows('captures')).toEqual([]);
  await expect.poll(async () => JSON.parse((await argus.run('export')).stdout).captures).toEqual([]);
  await expect((await argus.panel()).getByText(/“Import” was cut off.*taken back/)).toBeVisible();
});

test('Export, Download gives the Word file with its image, and notes join it as comments', async ({ launch }) => {
  const argus = await launch({ host: true });
  await stock(argus, [{ text: SENTENCES.recall, note: PRIVATE_MARKER }]);
  const panel = await saveRegion(argus, await argus.open(ARTICLE));
  const dialog = panel.getByRole('dialog');
  async function downloaded() {
    const downloading = panel.waitForEvent('download');
    await dialog.getByRole('button', { name: 'Download' }).click();
    const download = await downloading;
    return { name: download.suggestedFilename(), files: unzipSync(readFileSync(await download.path())) };
  }
  const [{ file }] = await argus.rows('images');
  const hasImage = (files) =>
    Object.values(files).some((bytes) => createHash('sha256').update(bytes).digest('hex') === file.hash);

  await choose(panel, 'Export…');
  await expect(dialog.getByLabel('Preview')).toContainText(SENTENCES.recall);
  const { name, files } = await downloaded();
  expect([name, hasImage(files)]).toEqual(['My-research.docx', true]);
  expect(strFromU8(files['word/document.xml'])).toContain('ZOTERO_ITEM');
  expect(strFromU8(files['word/document.xml'])).not.toContain(PRIVATE_MARKER);

  const served = () => fetch(`http://127.0.0.1:${argus.port}/export?format=docx`);
  await expect.poll(async () => hasImage(unzipSync(new Uint8Array(await (await served()).arrayBuffer())))).toBe(true);
  expect((await served()).headers.get('content-type')).toMatch(/wordprocessingml\.document$/);
  await argus.run('export', '--format', 'docx', '--output', join(argus.folder, 'outline.docx'));
  expect(hasImage(unzipSync(readFileSync(join(argus.folder, 'outline.docx'))))).toBe(true);

  await choose(panel, 'Export…');
  await expect(dialog).toContainText('Your notes on 1 capture are left out');
  for (const [button, isThere] of [
    ['Turn them into comments', true],
    ['Undo', false],
    ['Turn them into comments', true],
  ]) {
    await dialog.getByRole('button', { name: button }).click();
    await expect(dialog.getByLabel('Preview').getByText(`Comment: ${PRIVATE_MARKER}`)).toHaveCount(isThere ? 1 : 0);
  }
  await dialog.getByLabel('Format').selectOption('latex');
  const project = await downloaded();
  expect(Object.keys(project.files)).toEqual(['main.tex', 'references.bib', 'images/image-1.png']);
  expect(strFromU8(project.files['main.tex'])).toContain('\\textbf{Comment:}');
});
