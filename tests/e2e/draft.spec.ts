import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { column, makePdf } from '../support/make-pdf';
import { need } from '../support/needs';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { ARTICLE, SENTENCES } from '../support/site';
import { damage, stock } from '../support/stock';
import { noteMark, paragraph, run, wordFile, zoteroField } from '../support/word-file';

const TRIAL = 'Naps improved recall by 12% in adults, and not at all in children.';
const TIDES = 'The harbour silted up within a decade of the new wall being built across its mouth.';

function inWord(markdown) {
  need('pandoc');
  return execFileSync('pandoc', ['-f', 'markdown', '-t', 'docx', '-o', '-'], { input: markdown });
}
const cards = (page) => page.getByRole('article');
const button = (within, name) => within.getByRole('button', { name, exact: true });

async function openFile(page, name, bytes) {
  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Open a file…').click();
  await (await choosing).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await page.locator('.draft').dispatchEvent('drop', { dataTransfer });
}

const setHidden = (page, value) =>
  page.evaluate((isHidden) => {
    Object.defineProperty(document, 'hidden', { value: isHidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);

test('a Word file is checked, outlives a reload, gives a report, and leaves pasted text alone', async ({ argus }) => {
  await stock(argus, [
    { text: TRIAL, authors: ['Oak'] },
    { text: TIDES, title: 'On harbours', authors: ['Elm'] },
  ]);
  const page = await argus.screen('workspace.html#draft');
  const field = page.getByRole('textbox', { name: 'Draft' });
  await field.fill('My own words.');
  const chapter = `# Naps\n\nSleep matters.^[They “improved recall by 21% in adults”.]\n\n> ${TIDES}`;
  await openFile(page, 'Chapter 2.docx', inWord(chapter));
  await expect(page.getByText('2 quotations: 1 altered, 0 unknown, 1 exact')).toBeVisible();
  await page.reload();

  await expect(cards(page)).toHaveCount(1);
  await expect(field).toBeHidden();
  await button(cards(page), 'Paragraph 2').click();
  await expect(page.getByRole('region', { name: 'Text of Chapter 2.docx' }).locator('mark')).toHaveText(
    'improved recall by 21% in adults',
  );
  await button(cards(page), 'Show passage').click();
  await expect(page.getByRole('dialog')).toContainText(TRIAL);
  await page.keyboard.press('Escape');
  await button(page.getByRole('navigation', { name: 'Kinds of finding' }), 'Exact, citation not checked 1').press(
    'Enter',
  );
  await expect(page.getByRole('button', { name: 'Exact, citation not checked 1', expanded: true })).toBeFocused();
  await expect(cards(page).last()).toContainText('Paragraph 3');

  const saving = page.waitForEvent('download');
  await button(page, 'Save report').click();
  const report = await saving;
  expect(report.suggestedFilename()).toBe('Chapter-2-check.md');
  expect(readFileSync(await report.path(), 'utf8')).toContain('### Paragraph 2\n\n> improved recall by 21% in adults');

  await openFile(page, 'old.doc', Buffer.from('d0cf11e0a1b11ae1', 'hex'));
  await expect(page.getByRole('alert')).toContainText('Cannot read old.doc. It is in Word’s old .doc format');
  await button(page, 'Close Chapter 2.docx').click();
  await expect(field).toHaveValue('My own words.');
});

test('LaTeX’s citations are checked, and the right one is copied', async ({ argus }) => {
  await stock(argus, [TRIAL, { text: TIDES, title: 'On harbours' }, { text: SENTENCES.mood, title: 'On moods' }]);
  await damage(argus, 'sources', 'src_On moods', { notices: [{ kind: 'retraction' }] });
  const page = await argus.screen('workspace.html#draft');
  const lines = [
    String.raw`Naps \enquote{improved recall by 12\% in adults} \citep{key1}. % "a comment"`,
    String.raw`Moods are stable \cite{key2}, and owls are not \cite{nobody}.`,
    TIDES,
  ];
  await drop(page, 'paper.tex', lines.join('\n\n'));
  await expect(page.getByRole('navigation', { name: 'Kinds of finding' }).getByRole('button')).toHaveText([
    'Wrong source 1',
    'Retracted source 1',
    'No quotation marks 1',
    'Source not in library 1',
  ]);
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await cards(page).first().getByRole('button', { name: 'Copy the citation' }).click();
  expect(await page.evaluate(() => window.copied)).toMatch(/^\\\w*cite\w*\{key0\}$/);
  await expect
    .poll(async () => (await argus.rows('sources')).find(({ citeKey }) => citeKey === 'key0').keyExported)
    .toBe(true);
});

test('a Zotero field with the wrong page leads to the words in the kept PDF', async ({ argus }) => {
  const pages = ['Sleep has long been studied.', 'Owls were not asked.', 'Nor were larks.', TRIAL];
  const title = 'A trial of short naps in adults';
  const pdf = makePdf(
    pages.map((text) => [column([text])]),
    { info: { Title: title }, catalog: '/PageLabels << /Nums [0 << /S /D /St 41 >>] >>' },
  );
  const tab = await argus.visit(servePdf(argus, '/naps.pdf', pdf));
  await captureInPdf(tab, await readerIn(tab), ['Sleep has', 'studied.']);
  await tab.close();
  const [{ csl }] = await argus.rows('sources');
  const page = await argus.screen('workspace.html#draft');
  const footnotes = [paragraph(zoteroField([{ itemData: csl, locator: '42' }], `${title}, 42.`))];
  const body = paragraph(run('They “improved recall by 12% in adults”.') + noteMark(1));
  await openFile(page, 'thesis.docx', wordFile(body, { footnotes }));
  await expect(cards(page)).toContainText('Wrong page');
  const opening = argus.context.waitForEvent('page');
  await button(cards(page), 'Show passage').click();
  const reader = await opening;
  await expect.poll(() => reader.evaluate(() => getSelection().toString())).toContain('improved recall by 12%');
});

test('a capture has the draft checked again once it is in sight, and the list keeps its place', async ({ argus }) => {
  const page = await argus.screen('workspace.html#draft');
  const unknown = Array.from({ length: 500 }, (_, index) => `“Owl number ${index} flew home.”`);
  await page.getByRole('textbox', { name: 'Draft' }).fill([...unknown, `“${SENTENCES.recall}”`].join('\n\n'));
  await expect(page.getByText('501 quotations: 0 altered, 501 unknown, 0 exact')).toBeVisible();
  const list = page.locator('.draft-list > *');
  await list.evaluate((element) => element.scrollTo(0, 20_000));
  await expect(button(page, 'Line 1')).toBeHidden();
  const shown = await cards(page).nth(3).elementHandle();

  await setHidden(page, true);
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  await expect.poll(() => argus.rows('texts')).toHaveLength(1);
  expect(workers.filter((url) => url.includes('draft'))).toEqual([]);
  await page.bringToFront();
  await setHidden(page, false);
  await expect(page.getByText('501 quotations: 0 altered, 500 unknown, 1 exact')).toBeVisible();
  expect(await shown.evaluate((card) => card.isConnected)).toBe(true);
  expect(await list.evaluate((element) => element.scrollTop)).toBeGreaterThan(15_000);
});
