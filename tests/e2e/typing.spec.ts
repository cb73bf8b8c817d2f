import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { runCommand } from '../support/browser-controls';
import { runFromPalette } from '../support/palette';
import { select } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { stock } from '../support/stock';

const textsIn = async (argus, table) => (await argus.rows(table)).map(({ text }) => text);
const noteIn = (page) => page.getByRole('textbox', { name: 'Private note' });

test('a note that is open in two windows keeps what is typed in each', async ({ argus }) => {
  await stock(argus, [{ text: 'Naps help.', note: 'Check' }]);
  const [panel, workspace] = [await argus.panel(), await argus.screen('workspace.html#feed')];
  await noteIn(panel).click();
  await panel.keyboard.press('End');
  await noteIn(workspace).fill('First: Check');
  await expect(noteIn(panel)).toHaveValue('First: Check');
  await panel.keyboard.type(' the sample');
  await expect.poll(() => textsIn(argus, 'privateNotes')).toEqual(['First: Check the sample']);

  // With its clock stopped, the panel holds its typing back until the workspace has saved.
  await panel.clock.install();
  await panel.clock.pauseAt(Date.now() + 60_000);
  await panel.keyboard.type(' size');
  await noteIn(workspace).fill('Then: Check the sample');
  await noteIn(workspace).blur();
  await expect.poll(() => textsIn(argus, 'privateNotes')).toEqual(['Then: Check the sample']);
  await panel.clock.resume();
  for (const page of [panel, workspace]) await expect(noteIn(page)).toHaveValue('Then: Check the sample size');
});

test('a claim that is reworded in a dialog and on the board keeps both changes', async ({ argus }) => {
  const [panel, board] = [await argus.panel(), await argus.screen('workspace.html#board')];
  await expect(panel.getByRole('searchbox')).toBeVisible();
  await runFromPalette(panel, 'New claim');
  await panel.getByRole('textbox', { name: 'Claim' }).fill('Naps help memory.');
  await panel.keyboard.press('Enter');
  await runFromPalette(panel, 'Reword the active claim');
  await panel.getByRole('textbox', { name: 'Claim' }).fill('Naps help memory in adults.');

  await board.locator('.board-card').click();
  await board.getByRole('textbox', { name: 'Claim' }).fill('Naps often help memory.');
  await expect.poll(() => textsIn(argus, 'claims')).toEqual(['Naps often help memory.']);
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(board.getByRole('textbox', { name: 'Claim' })).toHaveValue('Naps often help memory in adults.');
});

test('a correction shows what another window wrote before it replaces that', async ({ argus }) => {
  await stock(argus, [{ text: 'Naps help.', title: 'Naps' }]);
  const pages = [
    await argus.screen('workspace.html#sources/src_Naps'),
    await argus.screen('workspace.html#sources/src_Naps'),
  ];
  for (const [index, page] of pages.entries()) {
    await page
      .getByRole('button', { name: /^Correct/ })
      .first()
      .click();
    await page.getByLabel('Title').fill(`Title ${index}`);
  }
  const titles = async () => (await argus.rows('sources')).map(({ csl }) => csl.title);
  const save = (page) => page.getByRole('button', { name: 'Save', exact: true }).click();
  await save(pages[0]);
  await expect.poll(titles).toEqual(['Title 0']);
  await save(pages[1]);
  await expect(pages[1].getByRole('alert')).toContainText('changed in another window. Title: “Title 0”');
  await save(pages[1]);
  await expect.poll(titles).toEqual(['Title 1']);
});

test('a held capture’s note and weight outlive a restart, and are discarded with it', async ({ argus }) => {
  async function hold(sentence) {
    const page = await argus.open(ARTICLE);
    await select(page, sentence);
    await runCommand(argus, page, 'open_composer');
    await expect
      .poll(async () => (await argus.rows('currentCaptures')).map(({ quote }) => quote.text))
      .toEqual([sentence]);
  }
  await hold(SENTENCES.recall);
  let panel = await argus.panel();
  await noteIn(panel).fill('About recall');
  await panel.getByRole('combobox', { name: 'Weight', exact: true }).selectOption('red');
  await expect.poll(() => argus.rows('saveChoices')).toMatchObject([{ weight: 'red', note: 'About recall' }]);
  await argus.restart();
  panel = await argus.panel();
  await expect(noteIn(panel)).toHaveValue('About recall');

  await panel.getByRole('button', { name: 'Discard' }).click();
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect(noteIn(panel)).toHaveValue('About recall');
  await panel.getByRole('button', { name: 'Discard' }).click();
  await hold(SENTENCES.mood);
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => argus.rows('captures')).toMatchObject([{ text: SENTENCES.mood, weight: 'neutral' }]);
  expect(await argus.rows('privateNotes')).toEqual([]);
});

test('a long draft outlives a reload straight after typing, a restart, and a file opened over it', async ({
  argus,
}) => {
  const chapter = 'A paragraph of the thesis, which goes on at some length.\n\n'.repeat(4000);
  let page = await argus.screen('workspace.html#draft');
  const draft = () => page.getByRole('textbox', { name: 'Draft' });
  const isWhole = async () => (await draft().inputValue()) === `${chapter}End`;
  await draft().evaluate((field, text) => (field.value = text), chapter);
  await draft().focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('End');
  await page.reload();
  await expect.poll(isWhole).toBe(true);
  await argus.restart();
  page = await argus.screen('workspace.html#draft');
  await expect.poll(isWhole).toBe(true);

  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a file…' }).click();
  await (await choosing).setFiles({ name: 'other.md', mimeType: 'text/markdown', buffer: Buffer.from('Other.') });
  await expect(page.getByRole('region', { name: 'Text of other.md' })).toContainText('Other.');
  await page.reload();
  await page.getByRole('button', { name: 'Close other.md' }).click();
  await expect.poll(isWhole).toBe(true);
});

test('a half-typed question and a half-typed quote outlive a reload', async ({ argus }) => {
  const page = await argus.screen('workspace.html#ask');
  await page.getByRole('textbox', { name: 'Question' }).fill('Why do naps');
  await runFromPalette(page, 'Paste a quote');
  await page.getByRole('textbox', { name: 'Quote' }).fill('Copied out by hand');
  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Question' })).toHaveValue('Why do naps');
  await runFromPalette(page, 'Paste a quote');
  await expect(page.getByRole('textbox', { name: 'Quote' })).toHaveValue('Copied out by hand');
});

test('Ctrl+Z on the board quotes what it takes from a note, and the trash gives it back', async ({ argus }) => {
  await stock(argus, [{ text: 'Naps help.', note: 'Check' }]);
  const [panel, board] = [await argus.panel(), await argus.screen('workspace.html#board')];
  await noteIn(panel).fill('Check the sample');
  await expect.poll(() => textsIn(argus, 'privateNotes')).toEqual(['Check the sample']);
  await expect(board.locator('.board-card')).toBeVisible();
  await board.keyboard.press('Control+z');
  await expect(board.getByText('Undone: Edit note. The words “the sample” are in the trash.')).toBeVisible();
  await capture(await argus.open(ARTICLE), SENTENCES.recall);

  await board.getByRole('link', { name: 'Trash' }).click();
  await expect(board.getByRole('listitem')).toContainText(['as it was before an Undo']);
  await board.getByRole('button', { name: 'Restore' }).click();
  await expect(noteIn(panel).last()).toHaveValue('Check the sample');
});

test('a restored theme says where its captures are', async ({ argus }) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const page = await argus.screen('workspace.html#trash');
  await expect(page.getByText('The trash is empty')).toBeVisible();
  await runFromPalette(page, 'Delete this theme');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await page.getByRole('button', { name: 'Restore' }).click();
  await expect(
    page.getByText('Restored “Research”, empty. Its captures were moved to “Uncategorized”, and stay there.'),
  ).toBeVisible();
});
