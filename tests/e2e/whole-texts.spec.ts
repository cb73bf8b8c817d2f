import { expect } from '@playwright/test';
import { capture } from '../support/argus';
import { askIn } from '../support/asking';
import { column, makePdf } from '../support/make-pdf';
import { setUpModels, test } from '../support/model-server/set-up';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { press } from '../support/reading';
import { saveRegion } from '../support/regions';
import { search } from '../support/searching';
import { ARTICLE, SENTENCES } from '../support/site';
import { subscribe } from '../support/socket-client';

const PILOTS = 'Zeppelin pilots recalled more after short naps.';
const FAR = 'The submarine crew lost all recall after their naps.';
const PAGE = `${ARTICLE}<p>Something else entirely is said in this paragraph. It goes on for a while.</p>
  <p>The submarine crew lost all recall<sup><a href="#note">[3]</a></sup> after their naps.</p><p id="note">The end.</p>`;

const captured = async (argus, text) => (await argus.rows('captures')).find((each) => each.text === text);

async function readBoth(argus) {
  const page = await argus.open(PAGE);
  await capture(page, SENTENCES.recall);
  const pdf = makePdf([
    column(['A paper begins with some words here.', ...Array(12).fill('Then it goes on with other words here.')]),
    column([PILOTS]),
  ]);
  const tab = await argus.visit(servePdf(argus, '/paper.pdf', pdf));
  await captureInPdf(tab, await readerIn(tab), ['A paper begins']);
  await tab.close();
  await expect.poll(async () => (await argus.rows('texts')).length).toBe(2);
  return page;
}

test('a search finds what was read and not captured, and one key captures it where it opens', async ({ argus }) => {
  await readBoth(argus);
  const panel = await argus.panel();
  for (const [query, sentence] of [
    ['zeppelin nap', PILOTS],
    ['"submarine crew"', FAR],
  ]) {
    await search(panel, query);
    const opening = argus.context.waitForEvent('page');
    await panel.getByRole('button', { name: sentence }).click();
    const reader = await opening;
    await expect.poll(() => reader.evaluate(() => String(getSelection())).catch(String)).toContain('naps.');
    await press(reader, 'capture_orange');
    await expect.poll(() => captured(argus, sentence)).toMatchObject({ weight: 'orange' });
    await panel.bringToFront();
    await expect(panel.getByRole('article')).toContainText(sentence);
  }
  expect(await argus.rows('sources')).toHaveLength(2);
});

test('more evidence is filed for or against a claim by key, and is intact on its page', async ({ argus }) => {
  const page = await readBoth(argus);
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'New claim' }).click();
  await panel.getByRole('textbox', { name: 'Claim' }).fill('Naps help recall');
  await panel.keyboard.press('Enter');
  await panel.locator('.claim-picker').getByText('Naps help recall').first().click();
  await panel.getByRole('button', { name: 'Find more evidence' }).click();
  const offers = panel.getByRole('list', { name: 'Passages' }).getByRole('listitem');
  await expect(offers).toHaveCount(2);

  await offers.filter({ hasText: PILOTS }).getByRole('button').first().click();
  await press(panel, 'capture_green');
  await expect(offers.filter({ hasText: PILOTS })).toContainText('Filed for the claim');
  await offers.filter({ hasText: FAR }).getByRole('button').first().click();
  await panel.keyboard.press('3');
  await expect(offers.filter({ hasText: FAR })).toContainText('Filed against the claim');

  expect((await argus.rows('bearings')).map(({ relation }) => relation).sort()).toEqual(['rebuts', 'supports']);
  expect(await captured(argus, PILOTS)).toMatchObject({ locator: { kind: 'pdf', page: 2 } });
  expect(await captured(argus, FAR)).toMatchObject({
    url: page.url(),
    anchor: { exact: FAR.replace('recall', 'recall[3]') },
  });
  await page.bringToFront();
  await expect
    .poll(() => page.evaluate(() => [...CSS.highlights.values()].flatMap((each) => [...each]).length))
    .toBe(2);
  expect(await argus.rows('drifts')).toEqual([]);
});

test('a whole text reaches no socket, session file or export, and a model only once that is allowed', async ({
  launch,
  models,
}) => {
  const argus = await launch({ host: true });
  const subscriber = await subscribe(argus.port);
  await readBoth(argus);
  await setUpModels(argus, models, { embeds: false });
  const panel = await argus.panel();
  await panel.getByRole('navigation').getByRole('button', { name: 'Ask' }).click();
  await askIn(panel, 'Who recalled more after naps?');
  const hasText = (value) => /submarine|Zeppelin/.test(typeof value === 'string' ? value : JSON.stringify(value));
  expect(models.requests.map(({ raw }) => hasText(raw))).toEqual([false]);

  await panel.getByRole('button', { name: 'Use whole texts' }).click();
  await expect(panel.getByRole('region', { name: 'Whole texts' })).toBeHidden();
  await askIn(panel, 'Whose recall changed after naps?');
  expect(models.requests.at(-1).raw).toContain(FAR);

  await expect.poll(() => argus.sessionFiles().flatMap(({ captures }) => captures)).toHaveLength(2);
  const outputs = {
    socket: [subscriber.session, subscriber.unread],
    hydrate: (await subscribe(argus.port)).session,
    files: argus.sessionFiles(),
    download: await (await fetch(`http://localhost:${argus.port}/export`)).text(),
    command: (await argus.run('export')).stdout,
  };
  for (const [name, output] of Object.entries(outputs)) {
    expect(JSON.stringify(output), name).toContain(SENTENCES.recall);
    expect(hasText(output), name).toBe(false);
  }
});

test('a scan is kept for a region or a typed quote, and says why it has no text', async ({ argus }) => {
  const scanOf = (count) => makePdf(Array(count).fill([]));
  const first = await argus.visit(servePdf(argus, '/first.pdf', scanOf(1)));
  await expect((await readerIn(first)).getByText('This page has no text to select')).toBeVisible();
  await (await saveRegion(argus, first)).close();
  await expect.poll(() => argus.rows('texts')).toMatchObject([{ words: 0, problem: expect.stringContaining('scan') }]);

  const second = await argus.visit(servePdf(argus, '/second.pdf', scanOf(2)));
  await (await readerIn(second)).getByRole('button', { name: 'Paste a quote' }).click();
  const panel = await argus.sidePanel();
  await panel.getByRole('textbox', { name: 'Quote' }).fill('Typed from the scan.');
  await panel.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => argus.rows('copies')).toHaveLength(2);
  expect(await captured(argus, 'Typed from the scan.')).toMatchObject({ url: second.url(), locator: { kind: 'pdf' } });
});
