import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { cardOf } from '../support/connecting';
import { stock, stockEvidence } from '../support/stock';

const by = (author, text) => ({ text, title: `${author} on naps`, authors: [author] });

test('the matrix shows sides and quotes, narrows, follows a new weight, and exports', async ({ argus }) => {
  await stock(argus, [by('Oak', 'Recall rose.'), by('Elm', 'Recall held.'), by('Oak', 'Mood rose.')]);
  await stockEvidence(argus, { 'Naps help': { 0: 'supports', 1: 'supports' }, 'Naps cheer': { 2: 'supports' } });
  const page = await argus.screen('workspace.html#matrix');
  const cells = page.getByRole('gridcell');
  await expect(page.getByRole('rowheader')).toHaveText([/^Elm/, /^Oak/]);
  await expect(cells).toHaveText(['For 1', '', 'For 1', 'For 1']);
  await expect(page.getByRole('columnheader', { name: '2. Naps cheer' })).toContainText('One source');

  await page.getByRole('button', { name: 'Export…' }).last().focus();
  for (const key of ['Tab', 'ArrowDown', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  const quotes = page.getByRole('complementary', { name: 'Quotes' }).getByRole('blockquote');
  await expect(quotes).toHaveText(['Recall held.']);
  await page.keyboard.press('ArrowUp');
  await expect(quotes).toHaveText(['Recall held.', 'Recall rose.']);
  await page.keyboard.press('Escape');
  await expect(quotes).toHaveCount(0);

  const panel = await argus.panel();
  await cardOf(panel, 'Recall held.').getByRole('button', { name: 'Weight: Supporting' }).click();
  await panel.getByRole('menuitemradio', { name: 'Strong objection' }).click();
  await expect(panel.getByText('Changed to Strong objection. It now rebuts “Naps help”')).toBeVisible();
  await page.bringToFront();
  await page.getByRole('button', { name: 'Sources disagree 1' }).click();
  await expect(cells).toHaveText(['Against 1', 'For 1']);

  await page.getByRole('region', { name: 'Matrix' }).getByRole('button', { name: 'Export…' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(
    /"1\. Naps help","2\. Naps cheer"\r\n"Elm".*"Against \(1\)",""/,
  );
});

test('a large matrix keeps its headers in sight, and the keys reach its last cell', async ({ argus }) => {
  const indexes = Array.from({ length: 200 }, (_, index) => index);
  await stock(
    argus,
    indexes.map((index) => by(`Author ${index}`, `Words ${index}.`)),
  );
  const evidenceOf = (claim) =>
    Object.fromEntries(indexes.filter((index) => index % 20 === claim).map((index) => [index, 'supports']));
  await stockEvidence(
    argus,
    Object.fromEntries(indexes.slice(0, 20).map((claim) => [`Claim ${claim}`, evidenceOf(claim)])),
  );
  const page = await argus.screen('workspace.html#matrix');
  await expect(page.getByRole('grid')).toHaveAttribute('aria-rowcount', '201');
  await page.getByRole('columnheader', { name: 'Source', exact: true }).press('Control+End');
  await expect(page.locator('td:focus')).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByRole('rowheader', { name: 'Author 198' })).toBeInViewport();
  await expect(page.getByRole('columnheader', { name: '20. Claim 19' })).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('blockquote')).toHaveText('Words 199.');
});
