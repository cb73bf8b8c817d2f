import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { audit } from '../support/audit';
import { runFromPalette } from '../support/palette';
import { search } from '../support/searching';
import { stock } from '../support/stock';

const card = (page, number) => page.locator(`[data-capture-id=cap_${number}]`);
const button = (within, name) => within.getByRole('button', { name, exact: true });
const chips = (within) => within.getByRole('group', { name: 'Tags', exact: true }).getByRole('button');
const tagBox = (page) => page.getByRole('combobox', { name: 'Add a tag' });

const CAPTURES = [{ text: 'Naps help.', tags: ['Method', 'sleep loss'] }, 'Tea does not.', 'The method was sound.'];

test('a capture is tagged with completion, and its tags filter and find it', async ({ argus }) => {
  await stock(argus, CAPTURES);
  const panel = await argus.panel();
  await card(panel, 1).hover();
  await button(card(panel, 1), 'Tags').click();
  await expect(tagBox(panel)).toBeFocused();
  const options = panel.getByRole('listbox', { name: 'Tags to add' }).getByRole('option');
  await panel.keyboard.type('#me');
  await expect(options).toHaveText(['Method', 'New tag “me”']);
  await panel.keyboard.press('Enter');
  await expect(chips(card(panel, 1))).toHaveText(['Method']);
  await panel.keyboard.type('sleep');
  await expect(options).toHaveText(['sleep loss', 'New tag “sleep”']);
  await audit('The tag field', options);
  await panel.keyboard.press('ArrowDown');
  await panel.keyboard.press('Enter');
  await panel.keyboard.type('METHOD,drinks,');
  await options.filter({ hasText: 'sleep loss' }).click();
  await expect(chips(card(panel, 1))).toHaveText(['drinks', 'Method', 'sleep', 'sleep loss']);
  await button(panel, 'Remove the tag sleep loss').click();

  await tagBox(panel).fill('x'.repeat(256));
  await panel.keyboard.press('Enter');
  await expect(panel.getByRole('alert')).toHaveText('A tag can have 255 characters at most.');
  await panel.keyboard.press('Escape');
  await expect(button(card(panel, 1), 'Tags')).toBeFocused();
  await panel.keyboard.press('Enter');
  await tagBox(panel).fill('left typed');
  await panel.getByRole('searchbox').click();
  await expect(chips(card(panel, 1))).toHaveText(['drinks', 'left typed', 'Method', 'sleep']);

  await button(card(panel, 1), 'drinks').click();
  await expect(panel.getByRole('article')).toHaveCount(1);
  await button(panel, 'Filter by tag: drinks').click();
  await panel.keyboard.type('meth');
  await expect(panel.getByRole('listbox').getByRole('option')).toHaveText(['Method 2']);
  await audit('The tag filter', panel.getByRole('listbox'));
  await panel.keyboard.press('Enter');
  await expect(panel.getByRole('article')).toHaveCount(2);
  await button(panel, 'Stop filtering by tag').click();
  await search(panel, 'method');
  await expect(panel.getByRole('article')).toHaveCount(3);
  await search(panel, '#method #"sleep"');
  await expect(panel.getByRole('article')).toHaveText([/Tea does not/]);
});

test('ticked captures and a source are tagged, and a tag is renamed and removed everywhere', async ({ argus }) => {
  await stock(argus, [...CAPTURES, { text: 'Eels swim.', title: 'On eels' }]);
  const page = await argus.screen('workspace.html#feed');
  for (const number of [0, 1]) await card(page, number).getByRole('checkbox').check();
  await button(page.getByRole('toolbar', { name: 'Selected captures' }), 'Tags').click();
  await expect(page.getByRole('list', { name: 'Tags given' })).toContainText('1 of 2');
  await tagBox(page).fill('to read,');
  await expect(page.getByText('Tagged 2 captures')).toBeVisible();
  await expect(chips(card(page, 1))).toHaveText(['to read']);
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Sources' }).click();
  await page.getByRole('link', { name: /On eels/ }).click();
  const record = page.locator('.source-record');
  await button(record, 'Tags').click();
  await page.getByRole('option', { name: 'to read' }).click();
  await page.keyboard.press('Escape');
  await button(record, 'to read').click();
  await expect(page.locator('.source-link')).toHaveText([/On eels/]);
  await audit('Sources', chips(record));

  await runFromPalette(page, 'Rename or remove tags');
  const dialog = page.getByRole('dialog', { name: 'All tags' });
  await expect(dialog.getByRole('listitem').first()).toHaveText('to read 2 captures, 1 source');
  await button(dialog, 'Rename to read').click();
  await expect(dialog.getByLabel('New name')).toBeFocused();
  await page.keyboard.type('Method\n');
  await expect(dialog.getByRole('listitem')).toHaveText(['Method 2 captures, 1 source', 'sleep loss 1 capture']);
  await audit('All tags', dialog);
  await button(dialog, 'Remove Method everywhere').click();
  await expect(dialog.getByRole('status')).toContainText('Removed “Method” from 2 captures, 1 source');
  await expect(dialog.getByRole('listitem')).toHaveCount(1);
  await button(dialog, 'Undo').click();
  await expect(dialog.getByRole('listitem')).toHaveCount(2);
  await button(dialog, 'Done').click();
  await expect(chips(record)).toHaveText(['Method']);

  await page.evaluate(() => (location.hash = '#feed'));
  await button(page, 'Filter by tag').click();
  await page.getByRole('option', { name: 'Method 3' }).click();
  await expect(page.getByRole('article')).toHaveText([/Eels swim/, /Tea does not/, /Naps help/]);
  await search(page, '#method eels');
  await expect(page.getByRole('article')).toHaveText([/Tag on source Method/]);

  await page.getByRole('link', { name: 'Outline' }).click();
  await page.getByLabel('Search the unfiled captures').fill('#method');
  await expect(page.locator('.tray-item')).toHaveText([/Eels swim/, /Tea does not/, /Naps help/]);
});
