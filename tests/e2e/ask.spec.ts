import { expect } from '@playwright/test';
import { capture } from '../support/argus';
import { askIn, computeConnections, explainFirstConnection, NAPS, openAsk, send } from '../support/asking';
import { drawnGraph } from '../support/connecting';
import { setUpModels, test, testAccount } from '../support/model-server/set-up';
import { ARTICLE, SENTENCES } from '../support/site';
import { stock } from '../support/stock';

test('a user asks without a key, then with Gemini, and sees what was checked', async ({ argus, models }) => {
  await stock(argus, NAPS);
  const panel = await openAsk(argus);
  const found = await askIn(panel, 'Which improves recall?');
  await expect(found.getByRole('list', { name: 'Best passages' }).getByRole('listitem')).toHaveText([
    /Naps improved recall/,
  ]);

  const settings = await argus.screen('options.html#models');
  const section = await testAccount(settings, { provider: 'gemini', baseUrl: models.baseUrl('gemini'), key: 'wrong' });
  await expect(section.getByRole('status')).toContainText('did not accept the key');
  await setUpModels(argus, models);
  await panel.bringToFront();

  const image = `${argus.site.origin}/pixel.png`;
  models.next(
    `Yes: “improved **recall** in every age group” [1], and “naps cure colds” [1] [9].\n\n<b>Bold</b> ![a](${image}) [more](${image})`,
  );
  const answer = await askIn(panel, 'Do naps improve recall?');
  await expect(answer.getByRole('img', { name: 'Matches the source' })).toHaveCount(1);
  await expect(answer.locator('.answer-fault')).toHaveText(['not in the sources', '9: no such source']);
  await expect(answer).toContainText('<b>Bold</b>');
  await expect(answer.locator('img, a, b')).toHaveCount(0);
  await expect(answer).toContainText('gemini-3-pro · keywords · theme');
  expect(models.requests.map(({ kind }) => kind)).toEqual(['chat']);

  await answer.getByRole('button', { name: 'Source 1' }).first().click();
  await expect(panel.getByRole('dialog').locator('mark')).toHaveText('improved recall in every age group');
  await panel.keyboard.press('Escape');
  await answer.getByRole('button', { name: 'What was sent' }).click();
  const [{ system, turns }] = models.chats();
  await expect(panel.getByRole('dialog').locator('pre')).toHaveText([system, ...turns]);
  await panel.keyboard.press('Escape');
  await answer.getByRole('button', { name: 'Save as note' }).dblclick({ delay: 60 });
  await expect
    .poll(async () => (await argus.rows('captures')).at(-1))
    .toMatchObject({ kind: 'note', modelWritten: true });
  expect(await argus.rows('captures')).toHaveLength(NAPS.length + 1);

  await panel.getByRole('button', { name: 'Search by meaning' }).click();
  await panel.getByLabel('Search in').selectOption('session');
  models.next({ text: 'Half of', cutShort: true });
  await send(panel, 'And spaced practice?');
  await expect(panel.getByRole('alert')).toContainText('broke off');
  await expect(panel.getByLabel('Question', { exact: true })).toHaveValue('And spaced practice?');
  models.next({ error: 'dailyQuota' }, 'NOT_IN_LIBRARY Nothing gives an interval.');
  const second = await askIn(panel, 'And spaced practice?');
  await expect(second).toContainText('The passages that were sent do not answer this.');
  await expect(second).toContainText('gemini-3-pro has used its daily quota, so gemini-3-flash answered.');
  await expect(second).toContainText('meaning and keywords · session');
  expect(models.chats().at(-1).turns[0]).toBe('Do naps improve recall?');

  await argus.stopWorker();
  await panel.reload();
  await panel.getByRole('navigation').getByRole('button', { name: 'Ask' }).click();
  await expect(panel.getByRole('article')).toHaveCount(3);
  await expect(await askIn(panel, 'Are long naps bad?')).toContainText('so gemini-3-flash answered');
  await panel.setViewportSize({ width: 320, height: 800 });
  await panel.getByRole('navigation').getByRole('button', { name: 'Feed' }).click();
  await expect(panel.getByRole('article').first()).toContainText('Model-written');
});

test('with no model, a long list of passages opens at its best', async ({ argus }) => {
  const filler = 'The rest of this passage only takes up room on the screen. '.repeat(4);
  const texts = Array.from({ length: 12 }, (_, index) => `Naps ${index === 5 ? 'improve recall' : index}. ${filler}`);
  await stock(argus, texts);
  const panel = await openAsk(argus);
  const answer = await askIn(panel, 'Do naps improve recall?');
  await expect(answer.getByRole('listitem').first()).toContainText('improve recall');
  await expect(answer.getByRole('listitem').first()).toBeInViewport({ ratio: 1 });
  await expect(answer.getByRole('listitem').last()).not.toBeInViewport();
  await expect(await askIn(panel, 'Why are there tides?')).toContainText('No passage has these words.');
});

test('a model that Ollama runs elsewhere is marked, and answers only once it is chosen', async ({ argus, models }) => {
  models.lists.compatible.push('gpt-oss:120b-cloud');
  await setUpModels(argus, models, { provider: 'compatible' });
  const settings = (await argus.screen('options.html#models')).getByRole('region', { name: 'Models' });
  await expect(settings).toContainText('Now large:27b for questions');
  await settings.locator('.model-choice').selectOption({ label: 'gpt-oss:120b-cloud (remote: ollama.com)' });
  await expect(settings).toContainText('leaves this computer, for ollama.com');
});

test('Anthropic and a local server answer in the workspace', async ({ argus, models }) => {
  await stock(argus, NAPS);
  const page = await argus.screen('workspace.html#ask');
  await page.getByLabel('Theme', { exact: true }).selectOption({ label: 'Sleep' });
  for (const [provider, model] of Object.entries({ anthropic: 'claude-opus-4-5', compatible: 'large:27b' })) {
    await setUpModels(argus, models, { provider });
    models.next('They help [1].');
    await expect(await askIn(page, `Do naps help, ${provider}?`)).toContainText(model);
  }
});

test('links are found, judged, accepted and explained, and no private note is ever sent', async ({ argus, models }) => {
  await stock(argus, NAPS);
  const page = await argus.screen('workspace.html#graph');
  await computeConnections(page);
  await expect(page.getByRole('button', { name: /^Verify/ })).toHaveCount(0);

  await setUpModels(argus, models, { embeds: true });
  models.answer = ({ schema, prompt }) => {
    if (!schema) return 'Both concern recall [1][2].';
    const isGenuine = prompt.includes('Spaced practice') && prompt.includes('Naps improved');
    const reason = isGenuine ? 'Both rest on consolidation.' : 'They only share a word.';
    return { json: { verdict: isGenuine ? 'genuine' : 'surface', relationship: 'supports', reason } };
  };
  await page.getByRole('button', { name: 'Compute connections' }).click();
  await expect.poll(() => argus.rows('vectors')).toHaveLength(NAPS.length);
  await page.getByRole('button', { name: /^Verify/ }).click();
  await expect(page.getByRole('region', { name: 'Related', exact: true })).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Looks related, but…' })).toContainText('They only share a word.');
  await expect
    .poll(async () => (await drawnGraph(page, 'Overview of themes')).edges.map(({ label }) => label))
    .toEqual(['1 suggestion']);
  expect(await argus.rows('connections')).toEqual([]);
  await page.getByRole('application').press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Sources' })).toContainText('On ');
  await page.getByRole('button', { name: 'Show all themes' }).click();
  await page.getByRole('button', { name: 'Accept' }).click();
  await expect.poll(() => argus.rows('connections')).toMatchObject([{ relationship: 'supports' }]);

  await page.getByRole('link', { name: 'Feed' }).click();
  const calls = models.chats().length;
  for (const _time of ['asked', 'cached']) {
    await expect(await explainFirstConnection(page)).toContainText('Both concern recall');
    await page.keyboard.press('Escape');
  }
  expect(models.chats()).toHaveLength(calls + 1);
  await page.getByRole('button', { name: 'More actions' }).first().click();
  await page.getByRole('menuitem', { name: 'Related captures' }).click();
  await expect(page.getByRole('dialog')).toContainText('Long naps made the next night shorter.');

  await (await argus.screen('options.html#models')).getByLabel('Verify links for each new source').click();
  await expect.poll(async () => (await argus.rows('modelAccount'))[0].settings.verifiesSince).toBeTruthy();
  await capture(await argus.open(ARTICLE), SENTENCES.mood);
  await expect.poll(() => argus.rows('verifiedSources')).toHaveLength(1);
  expect(models.chats().at(-1).prompt).toContain(SENTENCES.mood);

  const panel = await openAsk(argus);
  await askIn(panel, 'What improves recall?');
  await panel.getByRole('navigation').getByRole('button', { name: 'Graph' }).click();
  await panel.setViewportSize({ width: 320, height: 800 });
  await panel.getByRole('button', { name: 'Discoveries' }).click();
  await expect(panel.getByRole('region', { name: 'Looks related, but…' })).toBeVisible();
});
