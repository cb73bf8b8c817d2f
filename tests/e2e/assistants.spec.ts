import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { connectAssistant } from '../support/assistant';
import { startModelServer } from '../support/model-server/server';
import { setUpModels } from '../support/model-server/set-up';
import { press } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { noteEverything, PRIVATE_MARKER } from '../support/stock';

test('an assistant that is set up from Settings proposes quotes, which count only once a key accepts them', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const models = await startModelServer();
  await setUpModels(argus, models).finally(models.close);
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'New claim' }).click();
  await panel.getByRole('textbox', { name: 'Claim' }).fill('Naps help');
  await panel.keyboard.press('Enter');
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall);
  await noteEverything(argus);

  const settings = (await argus.screen('options.html#assistants')).getByRole('region', { name: 'Assistants' });
  await expect(settings).toContainText('the whole text of every page and PDF');
  const setUp = await settings.locator('pre').textContent();
  expect(`${setUp}\n`).toBe((await argus.run('mcp', '--print-config')).stdout);
  const assistant = await connectAssistant(setUp);
  try {
    const found = async () => (await assistant.call('search_library', { query: SENTENCES.mood })).results;
    await expect.poll(found, { timeout: 20_000 }).toContainEqual(expect.objectContaining({ kind: 'kept_text' }));
    const { source_id } = (await found())[0];
    const [{ claim_id }] = (await assistant.call('get_outline')).claims;
    for (const quote of [SENTENCES.mood, SENTENCES.mood, SENTENCES.sample])
      await assistant.call('propose_evidence', { quote, source_id, claim_id, relation: 'rebuts' });
    await assistant.call('read_source', { source_id });
    await assistant.call('check_quotations', { text: `“${SENTENCES.recall}”` });

    await expect(panel.getByRole('region', { name: 'Proposals' })).toContainText('proposes 2 quotes');
    await expect(panel.locator('.claim-picker')).not.toContainText('1 against');
    expect((await argus.run('export')).stdout).not.toContain('rebuts"');
    expect(await argus.rows('captures')).toHaveLength(1);

    await panel.bringToFront();
    await panel.getByRole('button', { name: 'Review' }).click();
    const offers = panel.getByRole('list', { name: 'Passages' }).getByRole('listitem');
    await expect(offers.first()).toContainText(`Proposed against Naps help`);
    await expect(offers.first()).toContainText(SENTENCES.recall);
    await press(panel, 'capture_red');
    await expect(offers.first()).toContainText('Filed against the claim');
    await panel.getByRole('button', { name: 'Dismiss' }).click();
    await panel.getByRole('button', { name: 'Done' }).click();
    await expect(panel.getByRole('region', { name: 'Proposals' })).toHaveCount(0);
    expect((await argus.rows('captures')).slice(1)).toMatchObject([
      { text: SENTENCES.mood, weight: 'red', url: page.url() },
    ]);
    const roles = async () => (await assistant.call('get_outline')).claims[0].points.map(({ role }) => role);
    await expect.poll(roles).toEqual(['evidence', 'counter-argument']);

    await expect.poll(() => argus.rows('sources')).toMatchObject([{ keyExported: true }]);

    await settings.page().bringToFront();
    await settings.getByRole('checkbox').click();
    await expect.poll(async () => (await assistant.call('list_sessions')).sessions).toEqual([]);
    expect([await found(), assistant.faults]).toEqual([[], []]);
    for (const secret of [PRIVATE_MARKER, models.key]) expect(assistant.heard).not.toContain(secret);
  } finally {
    await assistant.close();
  }
});
