import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { search } from '../support/searching';
import { ARTICLE, SENTENCES } from '../support/site';
import { stock } from '../support/stock';

test('a search finds quotes, authors and notes as the library changes, and shows why', async ({ argus }) => {
  await stock(argus, [
    { text: 'Café owners were running late.', weight: 'red' },
    { text: 'He runs a cafe.', title: 'Trade', authors: ['Écrivain'], note: 'Check the sample size' },
    `${'A long preamble goes on. '.repeat(80)}At last comes the zeppelin, and more.`,
    '睡眠は記憶を強化する。',
    { text: 'A cafe abroad.', session: 'Old thesis' },
  ]);
  const panel = await argus.panel();
  const cards = panel.getByRole('article');
  await expect(cards).toHaveCount(4);
  expect(panel.workers()).toEqual([]);

  await search(panel, 'cafe run');
  await expect(cards.locator('mark')).toHaveText(['runs', 'cafe', 'Café', 'running']);
  await panel.getByLabel('Filter by weight').selectOption('red');
  await expect(cards).toHaveCount(1);
  await panel.getByLabel('Filter by weight').selectOption('');

  await search(panel, 'ecriv sample');
  await expect(cards.locator('.unseen-match')).toHaveText(['Author Écrivain', 'Note Check the sample size']);
  await search(panel, 'zepp');
  await expect(cards.locator('mark')).toHaveText('zeppelin');
  await expect(cards.locator('mark')).toBeInViewport();
  await search(panel, '記憶');
  await expect(cards.locator('mark')).toHaveText('記憶');

  await search(panel, '"cafe abroad"');
  await panel.getByRole('button', { name: 'Search all sessions' }).click();
  await expect(cards).toContainText('Old thesis Sleep › Memory');

  await search(panel, `"${SENTENCES.recall}"`);
  await expect(cards).toHaveCount(0);
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  await panel.bringToFront();
  await cards.getByRole('button', { name: 'Delete' }).click();
  await expect(cards).toHaveCount(0);
});
