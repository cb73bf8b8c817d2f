import { expect } from '@playwright/test';

/** Types into the palette, and picks its first choice once that says `option`. */
export async function runFromPalette(page, words, option = words) {
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Find a capture or a command' }).fill(words);
  await expect(page.getByRole('option', { selected: true }).filter({ hasText: option })).toBeVisible();
  await page.keyboard.press('Enter');
}
