import { expect } from '@playwright/test';
import { PROVIDERS } from '../../lib/model/model-account';
import { test } from '../support/argus';
import { askIn, computeConnections, explainFirstConnection, NAPS, openAsk } from '../support/asking';
import { testAccount } from '../support/model-server/set-up';
import { stock } from '../support/stock';

const { ARGUS_LIVE_PROVIDER: provider = '', ARGUS_LIVE_KEY: key = '', ARGUS_LIVE_URL, ARGUS_LIVE_MODEL } = process.env;

test('a real model answers, declines, judges and explains', async ({ launch }) => {
  expect(Object.keys(PROVIDERS), 'Set ARGUS_LIVE_PROVIDER to one of these').toContain(provider);
  const argus = await launch();
  await stock(argus, NAPS, [[0, 1, 'contradicts']]);
  const baseUrl = ARGUS_LIVE_URL ?? PROVIDERS[provider].baseUrl;
  const settings = await testAccount(await argus.screen('options.html#models'), { provider, baseUrl, key });
  await expect(settings.getByRole('status')).toContainText(/loaded|Nothing was saved/);
  expect(await settings.getByRole('status').innerText()).toContain('It works');
  if (ARGUS_LIVE_MODEL) await settings.getByRole('combobox', { name: /^Model/ }).selectOption(ARGUS_LIVE_MODEL);
  const embeddings = settings.getByLabel('Search by meaning');
  if (await embeddings.isEnabled()) await embeddings.click();

  const panel = await openAsk(argus);
  const answer = await askIn(panel, 'What did naps do to recall? Quote the source.');
  console.log(await answer.innerText());
  expect
    .soft(await answer.getByRole('list', { name: 'Cited sources' }).allInnerTexts(), 'cited')
    .toEqual([expect.stringContaining('On naps')]);
  expect.soft(await answer.locator('.answer-fault').allInnerTexts(), 'failed checks').toEqual([]);
  const declined = await askIn(panel, 'How long do dolphins nap?');
  expect.soft(await declined.innerText()).toContain('do not answer this');

  const page = await argus.screen('workspace.html#graph');
  await computeConnections(page);
  await page.getByRole('button', { name: /^Verify/ }).click();
  await expect(page.getByRole('button', { name: 'Compute connections' })).toBeEnabled();
  console.log(await page.getByRole('region', { name: 'Discoveries' }).innerText());
  await expect.soft(page.getByRole('region', { name: 'Related', exact: true })).toHaveCount(0, { timeout: 10_000 });
  await page.getByRole('link', { name: 'Feed' }).click();
  console.log(await (await explainFirstConnection(page)).innerText());
});
