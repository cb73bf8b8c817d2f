import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { runFromPalette } from '../support/palette';
import { stock } from '../support/stock';

const card = (page, number) => page.locator(`[data-capture-id=cap_${number}]`);
const field = (page) => page.getByRole('dialog').getByRole('combobox');
const options = (page) => page.getByRole('dialog').getByRole('option');
const row = async (argus, number) => (await argus.rows('captures')).find(({ id }) => id === `cap_${number}`);

async function openPanel(argus) {
  const panel = await argus.panel();
  await panel.getByRole('article').first().waitFor();
  return panel;
}

async function find(page, words) {
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Control+k');
  await field(page).fill(words);
}

async function actOnFound(page, words, action) {
  await find(page, words);
  await expect(options(page)).toHaveText([new RegExp(words)]);
  await page.keyboard.press('Tab');
  await page.getByRole('combobox', { name: 'Do with this capture' }).fill(action);
  await expect(options(page).first()).toContainText(action);
  await page.keyboard.press('Enter');
}

test('the palette acts on the card that has the focus, and on a found capture of any session', async ({ argus }) => {
  await stock(argus, ['Naps help.', 'Coffee hinders.', { text: 'Owls hunt.', session: 'Birds' }]);
  const panel = await openPanel(argus);
  await card(panel, 0).getByRole('button', { name: 'Flag' }).focus();
  await runFromPalette(panel, 'This capture: Change to counter-argument');
  await expect.poll(() => row(argus, 0)).toMatchObject({ weight: 'orange' });
  expect(await row(argus, 1)).toMatchObject({ weight: 'green' });

  await actOnFound(panel, 'Owls', 'Flag');
  await expect.poll(() => row(argus, 2)).toMatchObject({ flagged: true });
  await actOnFound(panel, 'Owls', 'Private note');
  await expect(panel.getByRole('textbox', { name: 'Private note' })).toBeFocused();
  await panel.keyboard.type('At dusk too');
  await panel.getByRole('button', { name: 'Done' }).click();
  await expect.poll(() => argus.rows('privateNotes')).toMatchObject([{ captureId: 'cap_2', text: 'At dusk too' }]);

  await find(panel, 'Coffee');
  await expect(options(panel)).toHaveCount(1);
  await panel.keyboard.press('Tab');
  await expect(field(panel)).toHaveValue('');
  await panel.keyboard.press('Backspace');
  await expect(field(panel)).toHaveValue('Coffee');
  await expect(options(panel)).toHaveCount(1);
  await panel.keyboard.press('Enter');
  await expect(card(panel, 1)).toBeFocused();
  await runFromPalette(panel, 'This capture: Delete');
  await expect(card(panel, 1)).toHaveCount(0);
  await expect(card(panel, 0)).toBeVisible();
});

test('a tool of a closed view opens that view and runs, once', async ({ argus }) => {
  await stock(argus, ['Naps help.', 'Coffee hinders.']);
  const panel = await openPanel(argus);
  const downloading = panel.waitForEvent('download');
  await runFromPalette(panel, 'Graph: Export JSON');
  expect((await downloading).suggestedFilename()).toMatch(/graph.*\.json$/);

  const opening = argus.context.waitForEvent('page');
  await runFromPalette(panel, 'Board: Add question');
  const workspace = await opening;
  const questions = workspace.locator('.board-card[data-kind=question]');
  await expect(questions).toHaveCount(1);
  await expect(workspace).toHaveURL(/#board$/);

  await panel.bringToFront();
  await runFromPalette(panel, 'Board: Show as a list');
  await expect(workspace.locator('.board-list')).toBeVisible();
});

test('a palette that opens before its view has loaded gains the view’s tools', async ({ argus }) => {
  await stock(argus, ['Naps help.']);
  const workspace = await argus.screen('workspace.html#trash');
  await workspace.getByText('The trash is empty').waitFor();
  // The board cannot read its cards until this transaction ends.
  await workspace.evaluate(async () => {
    const opening = indexedDB.open('argus');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const cards = opening.result.transaction('boardNodes', 'readwrite').objectStore('boardNodes');
    const hold = () => globalThis.isReleased || (cards.count().onsuccess = hold);
    hold();
  });
  await workspace.goto(argus.urlOf('workspace.html#board'));
  await workspace.keyboard.press('Control+k');
  await expect(options(workspace).filter({ hasText: 'Settings' }).first()).toBeAttached();
  const tool = options(workspace).filter({ hasText: 'Board: Add question' });
  await expect(tool).toHaveCount(0);
  await workspace.evaluate(() => (globalThis.isReleased = true));
  await tool.click();
  await expect(workspace.locator('.board-card[data-kind=question]')).toHaveCount(1);
});

test('each tool that is listed for a closed view is one that the view offers', async ({ argus }) => {
  await stock(argus, ['Naps help.', 'Coffee hinders.']);
  const workspace = await argus.screen('workspace.html#trash');
  async function listed(view) {
    await find(workspace, `${view}:`);
    await options(workspace).first().waitFor();
    const labels = await options(workspace).allInnerTexts();
    await workspace.keyboard.press('Escape');
    return labels.map((label) => label.split('\n')[0]).filter((label) => label.startsWith(`${view}: `));
  }
  for (const [view, route, shown] of [
    ['Feed', 'feed', 'article'],
    ['Outline', 'outline', '.tray-item'],
    ['Graph', 'graph', '.graph-tools'],
    ['Discoveries', 'graph/discoveries', '.graph-tools'],
    ['Ask', 'ask', 'text=Ask about'],
    ['Board', 'board', '.board-card'],
    ['Export from the board', 'board', '.board-card'],
    ['Check a draft', 'draft', '.draft'],
  ]) {
    await workspace.goto(argus.urlOf('workspace.html#trash'));
    await workspace.getByText('The trash is empty').waitFor();
    // A review needs a model, and none is set up.
    const whileClosed = (await listed(view)).filter((label) => label !== 'Board: Review this plan');
    await workspace.goto(argus.urlOf(`workspace.html#${route}`));
    await workspace.locator(shown).first().waitFor();
    expect(whileClosed).not.toEqual([]);
    expect(await listed(view)).toEqual(expect.arrayContaining(whileClosed));
  }
});

test('a formula is typeset in the palette and in a search, unless the match is part of its TeX', async ({ argus }) => {
  await stock(argus, ['The bound $x^2 \\le \\alpha$ holds.']);
  const panel = await openPanel(argus);
  await find(panel, 'bound');
  await expect(options(panel).locator('math')).toHaveText(['x2≤α']);
  await panel.keyboard.press('Escape');
  const words = card(panel, 0).locator('blockquote');
  await panel.getByRole('searchbox').fill('bound');
  await expect(words.locator('mark')).toHaveText(['bound']);
  await expect(words.locator('math')).toHaveCount(1);
  await panel.getByRole('searchbox').fill('alpha');
  await expect(words.locator('mark')).toHaveText(['alpha']);
  await expect(words.locator('math')).toHaveCount(0);
});
