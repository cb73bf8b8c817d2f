import { expect } from '@playwright/test';

/** The card whose own quote has these words. */
export const cardOf = (page, words) =>
  page.getByRole('article').filter({ has: page.locator('blockquote', { hasText: words }) });

const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

async function pressOn(page, handle) {
  await handle.hover();
  await page.mouse.down();
}

/** Any word but the four relations is typed as a custom label. */
async function dropAs(page, relation) {
  await page.mouse.up();
  const popover = page.getByRole('dialog', { name: 'Connect' });
  await expect(popover).toBeVisible();
  const choice = popover.getByRole('button', { name: relation, exact: true });
  if (await choice.count()) await choice.click();
  else {
    await popover.getByLabel('Custom label').fill(relation);
    await page.keyboard.press('Enter');
  }
  await expect(page.getByRole('status').getByText('Connected', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Dismiss' }).click();
}

/** Presses a card's link handle, and keeps the button down. */
export async function pickUpLink(page, words) {
  await page.bringToFront();
  await cardOf(page, words).hover();
  await pressOn(page, cardOf(page, words).getByRole('button', { name: 'Connect', exact: true }));
}

export async function dropLinkOn(page, words, relation) {
  await expect(async () => {
    await page.mouse.move(...middleOf(await cardOf(page, words).boundingBox()), { steps: 4 });
    await expect(cardOf(page, words)).toHaveAttribute('data-link-target', '', { timeout: 1000 });
  }).toPass();
  await dropAs(page, relation);
}

/** Drags with the mouse from one card of the feed to another. Both are named by words of their quotes. */
export async function connectInFeed(page, fromWords, toWords, relation) {
  await pickUpLink(page, fromWords);
  await dropLinkOn(page, toWords, relation);
}
