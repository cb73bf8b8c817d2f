import { expect, test } from '@playwright/test';
import { bundleForPage } from '../support/page-module';
import { select } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';

test('each press gets the words selected for it, whether the page or the host reports it first', async ({ page }) => {
  await page.setContent(ARTICLE);
  await page.evaluate(await bundleForPage('lib/capture/page/selection.ts', 'Selections'));
  await page.evaluate(() => Object.assign(globalThis, { tracker: Selections.trackSelection(), start: Date.now() }));
  const hold = (ms) => page.evaluate((after) => tracker.hold(start + after), ms);
  const read = (ms) => page.evaluate((after) => String(tracker.at(start + after).range), ms);

  await select(page, SENTENCES.recall);
  await hold(0);
  await select(page, SENTENCES.mood);
  expect([await read(10), await read(10)]).toEqual([SENTENCES.recall, SENTENCES.recall]);
  expect(await read(150)).toBe(SENTENCES.mood);
});
