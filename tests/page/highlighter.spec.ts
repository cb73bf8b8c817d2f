import { expect, test } from '@playwright/test';
import { painted } from '../support/highlights';
import { bundleForPage } from '../support/page-module';
import { ARTICLE, SENTENCES } from '../support/site';

const { recall } = SENTENCES;

test.beforeEach(async ({ page }) => {
  await page.setContent(ARTICLE);
  await page.evaluate(await bundleForPage('lib/documents/web/page/highlights/highlighter.ts', 'Highlights'));
  await page.evaluate((recall) => {
    Object.assign(globalThis, { checks: [], looks: 0 });
    const highlighter = new Highlights.Highlighter({
      onChecked: (news) => checks.push(...news),
      // It is asked once at each look at the page.
      rangeOf: () => undefined,
      isRetired: () => looks++ < 0,
    });
    highlighter.show([
      { id: 'kept', weight: 'green', anchor: { exact: recall, prefix: 'On naps\n', suffix: ' Mood was unchanged' } },
      { id: 'late', weight: 'red', anchor: { exact: 'A sentence that comes later.' } },
    ]);
  }, recall);
  await expect.poll(() => painted(page)).toEqual({ green: [recall] });
});

test('a passage is painted again when the page redraws it, unfolds it or edits it', async ({ page }) => {
  await page.evaluate(() => {
    document.body.innerHTML = `${document.body.innerHTML}<p hidden>A sentence that comes later.</p>`;
  });
  await expect.poll(() => painted(page)).toEqual({ green: [recall] });
  await page.evaluate(() => document.querySelector('[hidden]').removeAttribute('hidden'));
  await expect.poll(() => painted(page)).toHaveProperty('red');
  await page.evaluate(() => document.querySelector('p').firstChild.insertData(0, 'Cat'));
  await expect
    .poll(() => page.evaluate(() => checks.at(-1)))
    .toEqual({ captureId: 'kept', state: 'changed', text: `Cat${recall}` });
});

test('a page that never rests is looked at a few times a second at most', async ({ page }) => {
  const { seconds, looked } = await page.evaluate(async () => {
    const [start, clock] = [performance.now(), document.body.appendChild(new Text())];
    for (let tick = 0; tick < 400; tick++) {
      clock.data = String(tick);
      await new Promise((resolve) => setTimeout(resolve));
    }
    return { seconds: (performance.now() - start) / 1000, looked: looks };
  });
  expect(looked).toBeLessThan(4 * seconds + 3);
  expect(await painted(page)).toEqual({ green: [recall] });
});
