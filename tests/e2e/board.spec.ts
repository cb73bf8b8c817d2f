import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { capture } from '../support/argus';
import { setUpModels, test } from '../support/model-server/set-up';
import { runFromPalette } from '../support/palette';
import { press, select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { subscribe } from '../support/socket-client';
import { noteEverything, stock } from '../support/stock';

const card = (board, words) => board.locator('.react-flow__node-card', { hasText: words });
const checks = (board) => board.getByRole('region', { name: 'Weak spots' });

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(board, from, to) {
  await board.mouse.move(...from);
  await board.mouse.down();
  await board.mouse.move(...to, { steps: 5 });
  await board.mouse.up();
}

async function downloaded(board, menu, item) {
  await board.getByRole('button', { name: menu, exact: true }).click();
  const [file] = await Promise.all([
    board.waitForEvent('download'),
    board.getByRole('menuitem', { name: item, exact: true }).click(),
  ]);
  return file;
}

const exported = async (board, item) => readFileSync(await (await downloaded(board, 'Export', item)).path(), 'utf8');

async function load(board, text) {
  await board.getByRole('button', { name: 'Board menu' }).click();
  const [chooser] = await Promise.all([
    board.waitForEvent('filechooser'),
    board.getByRole('menuitem', { name: 'Load a file' }).click(),
  ]);
  await chooser.setFiles({ name: 'board.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

async function reviewPlan(argus, board, build, models) {
  const advisory = board.getByRole('region', { name: 'Advisory' });
  const reaches = (url) =>
    board.evaluate(
      (address) =>
        fetch(address, { mode: 'no-cors' }).then(
          () => true,
          () => false,
        ),
      url,
    );
  await noteEverything(argus);
  if (build === 'workspace') await setUpModels(argus, models);
  else {
    expect(await reaches(models.baseUrl('gemini'))).toBe(false);
    await advisory.getByRole('button', { name: 'Choose a model service' }).click();
    await board.getByLabel('Base URL').fill(models.baseUrl('gemini'));
    await board.getByRole('button', { name: 'Allow' }).click();
    await advisory.getByLabel('API key').fill(models.key);
    expect(await reaches(argus.site.origin)).toBe(false);
    expect(models.requests).toEqual([]);
  }
  models.answer = ({ schema, prompt }) => {
    if (!schema) return 'Find a study that disagrees.';
    const { node } = JSON.parse(prompt.split('\n').find((line) => line.includes('Naps help memory.')));
    const remarks = [node, 99].map((number) => ({ node: number, aspect: 'thoroughness', remark: 'Say for whom.' }));
    return { json: { verdict: 'Too thin to write from.', remarks } };
  };
  await board.bringToFront();
  await advisory.getByRole('button', { name: 'Review this plan' }).click();
  await advisory.getByRole('button', { name: /Say for whom/ }).click();
  await expect(board.getByRole('textbox', { name: 'Claim' })).toHaveValue('Naps help memory.');
  await expect(advisory).toContainText('Dropped 1 remark');
  if (build === 'standalone') {
    expect(await board.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]))).not.toContain(
      models.key,
    );
    return;
  }
  await advisory.getByRole('button', { name: 'Discuss this plan' }).click();
  await board.getByRole('button', { name: 'Send' }).click();
  await expect(board.getByText('Find a study that disagrees.')).toBeVisible();
  expect(models.chats().at(-1).prompt).toMatch(/Naps help memory.*Say for whom/s);
}

const BUILDS = {
  workspace: (argus) => argus.screen('workspace.html#board'),
  standalone: (argus) => argus.visit(`http://localhost:${argus.port}/board`),
};

for (const [build, open] of Object.entries(BUILDS)) {
  test(`the ${build} board goes from a template and a key press to an outline`, async ({ launch, models }) => {
    const argus = await launch({ host: true });
    await subscribe(argus.port);
    const board = await open(argus);
    const faults = [];
    board.on('pageerror', (error) => faults.push(error.message));
    await board.setViewportSize({ width: 1500, height: 900 });
    if (build === 'standalone')
      await expect(board.getByRole('button', { name: 'Connected', exact: true })).toBeVisible();
    await board.getByRole('button', { name: 'Toulmin', exact: true }).click();

    const page = await argus.open(ARTICLE);
    await capture(page, SENTENCES.recall);
    await board.bringToFront();
    const evidence = card(board, SENTENCES.recall);
    await expect(evidence).toBeInViewport();
    const section = await board.locator('.react-flow__node-section', { hasText: 'Research' }).boundingBox();
    const [x, y] = await middleOf(evidence);
    expect([x > section.x, x < section.x + section.width, y > section.y, y < section.y + section.height]).toEqual([
      true,
      true,
      true,
      true,
    ]);

    await card(board, 'What do you want to argue?').dblclick();
    await board.keyboard.type('Naps help memory.');
    await drag(
      board,
      await middleOf(evidence.locator('.react-flow__handle')),
      await middleOf(card(board, 'Naps help memory.')),
    );
    await expect(board.getByRole('combobox', { name: 'Connector type' })).toHaveValue('supports');
    await expect(checks(board)).toContainText('This Toulmin claim has no warrant');

    const word = await board.locator('.board-connector[data-chosen=true] text').boundingBox();
    await drag(board, await middleOf(board.getByRole('button', { name: 'Add warrant' })), [
      word.x + word.width / 2,
      word.y + word.height / 2,
    ]);
    await board.getByRole('textbox', { name: 'Warrant' }).fill('Recall is a measure of memory.');
    await expect(checks(board)).not.toContainText('no warrant');
    await checks(board)
      .getByRole('button', { name: /no counter-evidence/ })
      .click();
    await expect(board.getByRole('textbox', { name: 'Claim' })).toHaveValue('Naps help memory.');

    const outline = await exported(board, 'Outline');
    expect(outline).toContain(
      `## 1. Naps help memory.\n\n### Evidence\n\n> ${SENTENCES.recall} [@naps]\n\n— On naps, <${page.url()}>\n\n**Warrant:** Recall is a measure of memory.`,
    );
    const file = await exported(board, 'Board JSON');
    expect(
      (
        await argus.run(
          'export',
          '--format',
          'outline',
          '--from',
          await (await downloaded(board, 'Export', 'Board JSON')).path(),
        )
      ).stdout,
    ).toBe(outline);
    if (build === 'workspace')
      await expect.poll(async () => (await argus.run('export', '--format', 'outline')).stdout).toBe(outline);
    else expect(await argus.rows('claims')).toEqual([]);
    expect(readFileSync(await (await downloaded(board, 'Export', 'Board as PNG')).path(), 'latin1').slice(1, 4)).toBe(
      'PNG',
    );

    await load(board, file.slice(0, 200));
    await expect(board.getByText(/Cannot load board.json. It is not JSON, or is cut short/)).toBeVisible();
    await board.reload();
    await expect(card(board, 'Recall is a measure of memory.')).toBeVisible();
    expect(await exported(board, 'Outline')).toBe(outline);

    await page.bringToFront();
    await press(page, 'review_last');
    await press(page, 'review_last');
    await board.bringToFront();
    await board.getByRole('button', { name: 'Remove 1 stale capture' }).click();
    await expect(evidence).toHaveCount(0);
    await board.keyboard.press('Control+z');
    await expect(evidence).toContainText('Deleted capture');

    const before = await evidence.boundingBox();
    const [mapX, mapY] = await middleOf(board.getByRole('img', { name: 'Minimap' }));
    await drag(board, [mapX, mapY], [mapX + 5, mapY]);
    await expect.poll(async () => (await evidence.boundingBox()).x).toBeLessThan(before.x);
    await board.mouse.wheel(0, 100);
    await expect.poll(async () => (await evidence.boundingBox()).width).toBeLessThan(before.width - 1);

    await reviewPlan(argus, board, build, models);
    expect(faults).toEqual([]);
  });
}

test('claims made while reading reach a board file, once the user has approved it', async ({ launch }) => {
  const argus = await launch({ host: true });
  const subscriber = await subscribe(argus.port);
  const page = await argus.open(ARTICLE);
  await select(page, SENTENCES.recall);
  await press(page, 'reserved');
  await expect.poll(() => toastText(page)).toContain('Claim active');
  await capture(page, SENTENCES.mood);
  await capture(page, SENTENCES.sample, 'red');
  expect(await toastText(page)).toBe(
    'Saved as Strong objection Research › General · Claim: 1 for, 1 against · 1 source Note',
  );
  await press(page, 'reserved');
  await expect.poll(() => toastText(page)).toContain('Claim cleared');

  const workspace = await argus.screen('workspace.html#board');
  const path = join(argus.folder, 'board.html');
  await (await downloaded(workspace, 'Board menu', 'Download the standalone board')).saveAs(path);
  expect(readFileSync(path, 'utf8')).toContain(`name="argus-port" content="${argus.port}"`);
  const board = await argus.visit(pathToFileURL(path).href);
  await expect(board.getByRole('button', { name: 'Waiting for approval' })).toBeVisible();

  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'Claim', exact: true }).click();
  await expect(panel.getByRole('dialog', { name: 'Claims' })).toContainText('1 for, 1 against · 1 source');
  await panel.keyboard.press('Escape');
  const askToPair = async () => {
    await panel.getByRole('button', { name: 'Menu', exact: true }).click();
    await panel.getByRole('menuitem', { name: 'Connect PromptBoard' }).click();
  };
  await askToPair();
  await panel.getByRole('button', { name: 'Approve' }).click();
  await board.bringToFront();
  await expect(card(board, SENTENCES.recall)).toContainText('1 for · 1 against');
  await board.reload();
  await expect(board.getByRole('button', { name: 'Connected', exact: true })).toBeVisible();

  await card(board, SENTENCES.mood).focus();
  await board.keyboard.press('Space');
  await board.keyboard.press('c');
  await board.getByRole('searchbox', { name: 'Find a card' }).fill('sample');
  await board.getByRole('combobox', { name: 'Type', exact: true }).selectOption('extends');
  await board.keyboard.press('Enter');
  expect((await subscriber.next('CONNECTION_PUSH')).data.relationship).toBe('extends');
  expect(subscriber.unread.filter(({ event }) => /CLAIM|SOURCE/.test(event))).toEqual([]);

  await panel.bringToFront();
  await askToPair();
  await panel.getByRole('button', { name: 'Revoke all' }).click();
  await expect(board.getByRole('button', { name: 'Waiting for approval' })).toBeVisible();
  await argus.visit(pathToFileURL(path).href);
  await panel.bringToFront();
  await expect(panel.getByText('2 pages are waiting')).toBeVisible();
  await expect(panel.getByRole('button', { name: 'Approve' })).toBeDisabled();

  await board.bringToFront();
  const other = { session_id: 'session_other', name: 'Other', captures: [{ id: 'a', text: 'From a file.' }] };
  const dataTransfer = await board.evaluateHandle(
    (text) => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'session.json'));
      return transfer;
    },
    `\uFEFF${JSON.stringify(other)}`,
  );
  await board.dispatchEvent('.board', 'drop', { dataTransfer });
  await expect(card(board, 'From a file.')).toBeVisible();
  await expect(board.getByRole('button', { name: /stale/ })).toHaveCount(0);
  const [rescued] = await Promise.all([
    board.waitForEvent('download'),
    board.getByRole('alert').getByRole('button', { name: 'Download the board' }).click(),
  ]);
  expect(JSON.parse(readFileSync(await rescued.path(), 'utf8')).board.nodes).toHaveLength(2);
});

test('a crowded board draws a claim’s connectors for a selection, and its list works by keyboard', async ({
  argus,
}) => {
  await stock(
    argus,
    Array.from({ length: 7 }, (_, index) => ({ text: `Doubt ${index}.`, weight: 'red' })),
  );
  const board = await argus.screen('workspace.html#feed');
  await expect(board.getByRole('article').first()).toBeVisible();
  await runFromPalette(board, 'select all');
  await runFromPalette(board, 'attach to a claim');
  await board.getByRole('textbox', { name: 'Claim' }).fill('Naps help memory.');
  await board.keyboard.press('Enter');
  await runFromPalette(board, 'board');
  await expect(card(board, 'Doubt 0.')).toContainText('against claim 1');
  const connectors = board.locator('.board-connector');
  await expect(connectors).toHaveCount(0);
  await card(board, 'Naps help memory.').click();
  await expect(connectors).toHaveCount(7);
  await checks(board).getByRole('button', { name: '7 objections have no answer' }).click();
  await expect(connectors).toHaveCount(1);

  await runFromPalette(board, 'show as a list');
  const row = (words) => board.locator('.board-list').getByRole('button', { name: words });
  await expect(row(/^Claim/)).toContainText('0 for · 7 against');
  await row('Doubt 2.').press('Space');
  await expect(row('Doubt 2.')).toHaveAttribute('aria-pressed', 'true');
  await board.keyboard.press('n');
  await expect(row('Doubt 3.')).toBeFocused();
  await board.keyboard.press('Enter');
  await expect(board.getByRole('textbox', { name: 'Comment' })).toBeFocused();
  await expect(board.getByRole('textbox', { name: 'Comment' })).toHaveValue('');
  await board.keyboard.press('Tab');
  await board.keyboard.type('Only in children.');
  await board.keyboard.press('Escape');
  await expect(checks(board)).toContainText('6 objections have no answer');
  await expect(row('Doubt 3.')).toBeFocused();
});

test('two tabs of the standalone board keep each other’s writing, and a removed claim of the library returns', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  await subscribe(argus.port);
  const page = await argus.open(ARTICLE);
  await select(page, SENTENCES.recall);
  await press(page, 'reserved');
  await expect.poll(() => toastText(page)).toContain('Claim active');
  const first = await BUILDS.standalone(argus);
  await first.setViewportSize({ width: 1500, height: 900 });
  await expect(card(first, SENTENCES.recall)).toBeVisible();
  const second = await BUILDS.standalone(argus);
  await second.setViewportSize({ width: 1500, height: 900 });

  async function append(board, to, words) {
    await board.bringToFront();
    await card(board, to).dblclick();
    await board.keyboard.press('Control+End');
    await board.keyboard.type(words);
    await board.keyboard.press('Tab');
  }
  await append(second, SENTENCES.recall, ' Second tab.');
  await expect(card(first, 'Second tab.')).toBeVisible();
  await append(first, 'Second tab.', ' First tab.');
  await second.bringToFront();
  await expect(card(second, 'Second tab. First tab.')).toBeVisible();
  await expect(second.getByRole('textbox', { name: 'Claim' })).toHaveValue(/Second tab. First tab.$/);
  await card(second, SENTENCES.recall).click();
  await second.keyboard.press('Control+z');
  await expect(second.getByText('Nothing to undo')).toBeVisible();
  await second.reload();
  await expect(card(second, 'Second tab. First tab.')).toBeVisible();

  await card(second, SENTENCES.recall).click();
  await second.keyboard.press('Delete');
  await expect(second.getByText('The claim is still in ARGUS')).toBeVisible();
  await expect(card(first, SENTENCES.recall)).toHaveCount(0);
  await second.reload();
  await expect(card(second, SENTENCES.recall)).toBeVisible();
  await expect(card(first, SENTENCES.recall)).toBeVisible();
});

for (const [build, open] of Object.entries(BUILDS)) {
  test(`the ${build} board is arranged by claim, summed up from afar, and shows one claim alone`, async ({
    launch,
  }) => {
    const argus = await launch({ host: true });
    const client = await subscribe(argus.port);
    for (let n = 0; n < 24; n += 1) {
      const data = { text: `Finding ${n}.`, theme: `Theme ${n % 4}`, weight: n === 1 ? 'red' : 'green' };
      client.send({ event: 'CAPTURE', data });
      await client.next('CAPTURE_ACK');
    }
    const board = await open(argus);
    await board.setViewportSize({ width: 1500, height: 900 });
    await expect(card(board, 'Finding 0.')).toBeVisible();
    const inspector = board.getByRole('region', { name: 'Selection' });
    await board.keyboard.press('1');
    await board.getByRole('textbox', { name: 'Claim' }).fill('Naps help memory.');
    for (const words of ['Finding 0.', 'Finding 1.']) {
      await inspector.getByRole('button', { name: 'Connect…' }).click();
      await board.getByRole('searchbox', { name: 'Find a card' }).fill(words);
      await board.keyboard.press('Enter');
      await expect(inspector).toContainText(words);
    }
    const places = async () =>
      JSON.parse(await exported(board, 'Board JSON'))
        .board.nodes.map(({ id, x, y }) => `${id} ${x} ${y}`)
        .sort();
    const before = await places();

    await inspector.getByRole('button', { name: 'Show only this claim' }).click();
    const cards = board.locator('.react-flow__node');
    await expect(cards).toHaveCount(3);
    const named = (name) => board.locator(`.react-flow__node[aria-label$="${name}"]`);
    const isBetween = async () => {
      const lefts = [];
      for (const words of ['Finding 0.', 'Naps help memory.', 'Finding 1.'])
        lefts.push((await named(words).boundingBox()).x);
      return lefts[0] < lefts[1] && lefts[1] < lefts[2];
    };
    await expect.poll(isBetween).toBe(true);
    await card(board, 'Finding 0.').click();
    await expect(inspector.getByRole('button', { name: 'Copy with citation' })).toHaveCount(
      build === 'workspace' ? 1 : 0,
    );
    await board.keyboard.press('ArrowLeft');
    await board.keyboard.press('Escape');
    await expect(board.getByText('Only claim 1')).toBeHidden();
    expect(await places()).toEqual(before);

    await board.getByRole('button', { name: 'Arrange by claim' }).click();
    for (let step = 0; step < 2; step += 1) await board.getByRole('button', { name: 'Zoom out' }).click();
    const summary = board.locator('.board-summary');
    await expect(summary).toHaveText('1 Naps help memory.1 for · 1 against');
    await expect(board.locator('.board-section', { hasText: 'Theme 0' })).toContainText('5 cards');
    expect((await summary.getByText('1 for').boundingBox()).height).toBeGreaterThan(12);
    await expect.poll(isBetween).toBe(true);
    await board.keyboard.press('Control+z');
    await expect.poll(places).toEqual(before);

    await summary.click();
    await board.getByRole('button', { name: 'Toulmin', exact: true }).click();
    await expect(checks(board)).toContainText('This Toulmin claim has no warrant');
    await expect(board.locator('.board-card[data-kind=claim]')).toHaveText(/Claim 1.*1 for · 1 against/);
  });
}

test('keys stay in a dialog over the board once its focused button is gone', async ({ argus }) => {
  await stock(argus, [{ text: 'Put aside.' }]);
  const board = await argus.screen('workspace.html#board');
  await card(board, 'Put aside.').click();
  await board.keyboard.press('Delete');
  await runFromPalette(board, 'removed cards');
  await board.getByRole('button', { name: 'Put back' }).click();
  await expect(board.getByText('What you remove from the board waits here')).toBeVisible();
  for (const key of ['1', 'Control+z', 'Escape']) await board.keyboard.press(key);
  await expect(board.getByRole('dialog')).toHaveCount(0);
  await board.keyboard.press('6');
  await expect(board.locator('.board-card')).toHaveText([/Put aside/, /Question/]);
});

test('words that are typed on a card just before the page goes are kept', async ({ argus }) => {
  const board = await BUILDS.workspace(argus);
  await board.setViewportSize({ width: 1500, height: 900 });
  await board.getByRole('button', { name: 'Toulmin', exact: true }).click();
  await board.locator('.react-flow__node-card').first().click();
  await board.locator('.board-main-field').click();
  await board.keyboard.type('Last words');
  await board.reload();
  await expect(card(board, 'Last words')).toBeVisible();
});
