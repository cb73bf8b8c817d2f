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

test('a browser command straight after a pad key gets its own selection', async ({ page }) => {
  // The clock stands still, so the two presses are as close together on any machine.
  await page.clock.setFixedTime(Date.now());
  await page.setContent(ARTICLE);
  await page.evaluate(await bundleForPage('lib/capture/page/selection.ts', 'Selections'));
  await page.evaluate(() => {
    globalThis.tracker = Selections.trackSelection();
    Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() });
  });
  await select(page, SENTENCES.recall);
  await page.evaluate(() => tracker.hold(Date.now() - 100));
  await select(page, SENTENCES.mood);
  await page.keyboard.down('Control');
  expect(await page.evaluate(() => String(tracker.at(Date.now() + 20).range))).toBe(SENTENCES.mood);
});
