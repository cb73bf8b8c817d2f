import { test as base, expect } from '@playwright/test';
import { Argus } from './launch';
import { press, select, toastText } from './reading';

/** `argus` is a browser with the extension and no host. `launch(options)` starts others, which close with the test. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  launch: async ({}, use) => {
    const launched = [];
    await use(async (options) => {
      launched.unshift(await Argus.launch(options));
      return launched[0];
    });
    for (const argus of launched) await argus.close();
  },
  argus: async ({ launch }, use) => use(await launch()),
});

/** Selects some words, presses a weight's key, and waits for the toast that says they are saved. */
export async function capture(page, words, weight = 'green') {
  await page.bringToFront();
  await page.evaluate(() => document.querySelector('argus-toast')?.remove());
  await select(page, words);
  await press(page, `capture_${weight}`);
  await expect.poll(() => toastText(page)).toMatch(/Saved as|Changed to/);
}
