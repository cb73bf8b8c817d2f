import { expect, test } from '@playwright/test';
import { readFile, write } from '../support/imports';
import { HOSTILE, sampleSession } from '../support/sample-session';

test("Mermaid's own parser reads our diagram, and draws each quote as text", async ({ page }) => {
  const diagram = write('mermaid', (await readFile(sampleSession())).contents);
  await page.setContent('<main></main>');
  await page.addScriptTag({ path: 'node_modules/mermaid/dist/mermaid.min.js' });
  await page.evaluate(async (text) => {
    await globalThis.mermaid.parse(text);
    document.querySelector('main').innerHTML = (await globalThis.mermaid.render('diagram', text)).svg;
  }, diagram);
  await expect(page.locator('g.node')).toHaveCount(4);
  // Mermaid wraps a label, and drops the space at each break.
  const label = await page.locator('g.node', { hasText: 'Objects' }).textContent();
  expect(label.replace(/\s/g, '')).toContain(HOSTILE.replace(/\s/g, ''));
  await expect(page.locator('main')).toContainText('contradicts');
});
