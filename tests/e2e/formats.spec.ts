import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { painted } from '../support/highlights';
import { column, makePdf } from '../support/make-pdf';
import { press } from '../support/reading';
import { sampleSession } from '../support/sample-session';
import { ARTICLE, SENTENCES } from '../support/site';

async function choose(panel, name) {
  await panel.getByRole('button', { name: 'Menu' }).click();
  await panel.getByRole('menuitem', { name }).click();
}

async function pick(panel, name, content) {
  const choosing = panel.waitForEvent('filechooser');
  await choose(panel, 'Import…');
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
  await expect(panel.getByText(/Nothing was imported from cut.json.*cut short/)).toBeVisible();
  await panel.getByRole('button', { name: 'Dismiss' }).click();
  const dialog = await pick(panel, 'hypothesis.json', file);
  await expect(dialog).toContainText('Adds 3 captures, 1 source, 3 private notes');
  await expect(dialog).toContainText('Annotation 4: it quotes no text');
  expect(await weights(argus)).toEqual([]);
  await dialog.getByRole('button', { name: 'Import' }).click();
  await dialog.getByRole('button', { name: 'Rate them now' }).click();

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
  await dialog.getByRole('button', { name: 'Import' }).click();
  await dialog.getByRole('button', { name: 'Later' }).click();
  await expect(panel.getByRole('article').filter({ hasText: 'Caffeine hid the debt.' })).toBeVisible();
  await expect.poll(async () => (await argus.rows('keptPdfs')).length).toBe(1);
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

  for (const format of ['markdown', 'csv']) {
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

  await choose(panel, 'Export…');
  await dialog.getByLabel('Format').selectOption('markdown');
  await dialog.getByLabel('Include my private notes').check();
  await expect(dialog.getByLabel('Preview')).toHaveValue(/Secret/);
  await dialog.getByLabel('Format').selectOption('json');
  await dialog.getByLabel('What').selectOption('claim_1');
  await expect(dialog.getByRole('status')).toHaveText(/^1 capture · 1 source.*about [\d,]+ tokens/);
  await expect(dialog.getByLabel('Preview')).not.toHaveValue(/Secret/);

  writeFileSync(join(argus.folder, 'library.bib'), bibtex);
  const { stdout } = await argus.run('export', '--from', join(argus.folder, 'library.bib'), '--format', 'ris');
  expect(stdout).toMatch(/^TY {2}- JOUR\r\nID {2}- author2020naps\r\n/);
});
