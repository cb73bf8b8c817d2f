import { expect } from '@playwright/test';
import axe from 'axe-core';

/** Waits for `shown`, and has axe look at the page or frame that holds it. Only colours differ in the dark. */
export async function audit(name, shown) {
  await shown.first().waitFor();
  const frame = await (await shown.first().elementHandle()).ownerFrame();
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axe.source);
  for (const [colorScheme, runOnly] of [['dark', ['color-contrast', 'link-in-text-block']], ['light']]) {
    await frame.page().emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const found = await frame.evaluate(
      async (options) => {
        const { violations } = await window.axe.run({ ...options, iframes: false, resultTypes: ['violations'] });
        return violations
          .filter(({ impact }) => ['serious', 'critical'].includes(impact))
          .map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 160)}`);
      },
      runOnly ? { runOnly } : {},
    );
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
}
