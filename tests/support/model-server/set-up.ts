import { expect } from '@playwright/test';
import { test as base } from '../argus';
import { PRIVATE_MARKER } from '../stock';
import { startModelServer } from './server';

/** Adds `models`, a model server of the test's own, to `argus` and `launch`. It must get no private note. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  models: async ({}, use) => {
    const models = await startModelServer();
    await use(models);
    models.close();
    expect(models.requests.filter(({ raw }) => raw.includes(PRIVATE_MARKER))).toEqual([]);
  },
});

/** Fills in the Models section of an open settings page, presses Test, and gives the section. */
export async function testAccount(page, { provider, baseUrl, key }) {
  const section = page.getByRole('region', { name: 'Models' });
  await section.getByRole('combobox', { name: /^Provider/ }).selectOption(provider);
  await section.getByLabel('Base URL').fill(baseUrl);
  await section.getByLabel('API key').fill(key);
  await section.getByRole('button', { name: 'Test & load models' }).click();
  return section;
}

/**
 * Connects a browser to the model server through the settings page, and forgets the requests that this made. Call it
 * before scripting any reply. With `embeds` left out, the user has not been asked about embeddings yet.
 */
export async function setUpModels(argus, models, { provider = 'gemini', embeds = undefined } = {}) {
  const page = await argus.screen('options.html#models');
  const section = await testAccount(page, { provider, baseUrl: models.baseUrl(provider), key: models.key });
  await expect(section.getByRole('status')).toContainText('It works');
  if (embeds !== undefined) {
    for (const isOn of embeds ? [true] : [true, false]) {
      await section.getByLabel('Search by meaning').click();
      await expect.poll(async () => (await argus.rows('modelAccount'))[0].settings.embeds).toBe(isOn);
    }
  }
  await page.close();
  models.requests.length = 0;
}
