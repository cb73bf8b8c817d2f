import { expect, test } from '@playwright/test';
import { bundleForPage } from '../support/page-module';

const scripts = [
  await bundleForPage('lib/documents/web/page/highlights/paint.ts', 'painting'),
  await bundleForPage('lib/capture/page/region/hide-overlays.ts', 'regions'),
];

test('highlights that are painted anew during a screenshot show only after it', async ({ page }) => {
  await page.setContent('<p>Naps help.</p>');
  for (const script of scripts) await page.evaluate(script);
  const paintAs = (weight) =>
    page.evaluate((weight) => {
      const range = new Range();
      range.selectNodeContents(document.querySelector('p'));
      painting.paint([{ range, weight, isChanged: false }]);
    }, weight);
  const shown = () => page.evaluate(() => [...CSS.highlights.keys()]);

  await paintAs('green');
  await page.evaluate(() => regions.hideOverlays(true));
  await paintAs('red');
  expect(await shown()).toEqual([]);
  await page.evaluate(() => regions.hideOverlays(false));
  expect(await shown()).toEqual(['argus-red']);
});
