import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { TABLE_NAMES } from '../../lib/model/tables';
import { capture, test } from '../support/argus';
import { cardOf, connectInFeed, connectInGraph, dragNode } from '../support/connecting';
import { runFromPalette } from '../support/palette';
import { ARTICLE, SENTENCES } from '../support/site';

async function captureThree(argus) {
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall, 'green');
  await capture(page, SENTENCES.mood, 'orange');
  await capture(page, SENTENCES.sample, 'red');
}

async function choose(page, menu, item) {
  await menu.click();
  await page.getByRole('menu').getByText(item, { exact: true }).click();
}

async function submit(page, name, text = undefined) {
  if (text) await page.getByRole('textbox', { name: 'Name' }).fill(text);
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function writeNote(page, card, text) {
  await choose(page, card.getByRole('button', { name: 'More actions' }), 'Private note');
  await card.getByRole('textbox', { name: 'Private note' }).fill(text);
  await page.keyboard.press('Escape');
}

test('the feed filters, re-weights, flags, deletes with Undo, and exports without notes', async ({ argus }) => {
  await captureThree(argus);
  const panel = await argus.panel();
  const cards = panel.getByRole('article');
  const mood = cardOf(panel, SENTENCES.mood);

  await choose(panel, mood.getByRole('button', { name: 'Weight: Counter-argument' }), 'Strong objection');
  await panel.getByRole('combobox', { name: 'Filter by weight' }).selectOption('red');
  await expect(cards).toContainText([SENTENCES.sample, SENTENCES.mood]);
  await mood.getByRole('button', { name: 'Flag' }).click();
  await panel.getByRole('button', { name: 'More filters' }).click();
  await panel.getByRole('checkbox', { name: 'Flagged only' }).check();
  await expect(cards).toContainText([SENTENCES.mood]);
  await panel.getByLabel('To', { exact: true }).fill('2001-01-01');
  await expect(panel.getByText('No capture matches')).toBeVisible();
  await panel.getByRole('button', { name: 'Clear all filters' }).click();

  await writeNote(panel, mood, 'Ask about the scale.');
  await mood.getByRole('button', { name: 'Delete' }).click();
  await expect(cards).toHaveCount(2);
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect(mood.getByRole('textbox')).toHaveValue('Ask about the scale.');

  const downloading = panel.waitForEvent('download');
  await runFromPalette(panel, 'Export JSON');
  const exported = readFileSync(await (await downloading).path(), 'utf8');
  expect(JSON.parse(exported).captures).toMatchObject([{ weight: 'green' }, { weight: 'red', flagged: true }, {}]);
  expect(exported).not.toContain('scale');
});

test('many captures are moved and copied, and themes renamed, merged and deleted, with none lost', async ({
  argus,
}) => {
  await captureThree(argus);
  const page = await argus.screen('workspace.html');
  const view = (name) => page.getByRole('link', { name, exact: true }).click();
  const actions = (name) => page.getByRole('button', { name: `Actions for ${name}` });
  const toolbar = page.getByRole('toolbar', { name: 'Selected captures' });

  await choose(page, page.getByRole('button', { name: /^Session:/ }), 'New session…');
  await submit(page, 'Start', 'Chapter 2');
  await expect(page.getByText('No captures yet')).toBeVisible();
  await choose(page, page.getByRole('button', { name: /^Session:/ }), 'My research');

  await cardOf(page, SENTENCES.sample).getByRole('checkbox').click();
  await cardOf(page, SENTENCES.recall)
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] });
  await expect(toolbar).toContainText('3 selected');
  await toolbar.getByRole('button', { name: 'Move…' }).click();
  await page.getByRole('dialog').getByRole('combobox').selectOption({ index: 1 });
  await submit(page, 'Move');
  await choose(page, toolbar.getByRole('button', { name: 'More actions' }), 'Copy to a session…');
  await submit(page, 'Copy');

  await choose(page, page.getByRole('button', { name: /^Session:/ }), 'Organise sessions and themes');
  await choose(page, actions('Research').last(), 'Rename…');
  await submit(page, 'Rename', 'Sleep');
  await choose(page, actions('Uncategorized'), 'Delete');
  await submit(page, 'Delete');
  await expect(page.getByRole('list', { name: 'Themes' }).getByRole('heading')).toHaveText(['Sleep']);
  await expect(page.getByRole('list', { name: 'Themes' })).toContainText('3 captures');

  await choose(page, actions('My research'), 'Archive');
  await expect(page.getByRole('list', { name: 'Archive' })).toContainText('My research');
  await view('Feed');
  await expect(page.getByRole('article')).toContainText(Array(3).fill('Uncategorized › General'));
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Undone: Archive session')).toBeVisible();
});

test('emptying the trash asks first, and takes the words off the disk', async ({ launch }) => {
  const argus = await launch({ host: true });
  await captureThree(argus);
  const page = await argus.screen('workspace.html');
  const onDisk = () =>
    readdirSync(join(argus.home, 'sessions'), { recursive: true, withFileTypes: true })
      .filter((entry) => /\.jsonl?$/.test(entry.name))
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'))
      .join();
  await writeNote(page, cardOf(page, SENTENCES.mood), 'A private doubt.');
  await expect.poll(onDisk).toContain('A private doubt.');
  for (const words of [SENTENCES.mood, SENTENCES.sample])
    await cardOf(page, words).getByRole('button', { name: 'Delete' }).click();

  await page.getByRole('link', { name: 'Trash' }).click();
  await page
    .getByRole('listitem')
    .filter({ hasText: SENTENCES.sample })
    .getByRole('button', { name: 'Restore' })
    .click();
  await expect(page.getByRole('listitem')).toHaveCount(1);
  await page.getByRole('button', { name: 'Empty the trash…' }).click();
  await submit(page, 'Delete for good');

  await expect.poll(onDisk, { timeout: 30_000 }).not.toMatch(/A private doubt|"text": ?"Mood was/);
  expect((await argus.rows('captures')).map(({ text }) => text)).toEqual([SENTENCES.recall, SENTENCES.sample]);
});

test('a backup brings the library to another browser, with no host', async ({ argus, launch }) => {
  await captureThree(argus);
  const settings = await argus.screen('options.html#backup');
  const downloading = settings.waitForEvent('download');
  await settings.getByRole('button', { name: 'Save a backup' }).click();
  const buffer = readFileSync(await (await downloading).path());

  const other = await launch();
  const page = await other.screen('options.html#backup');
  for (const [content, outcome] of [
    [buffer.subarray(0, -200), 'cut short'],
    [buffer, 'Restored 3 captures'],
  ]) {
    expect(await other.rows('captures')).toEqual([]);
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Restore from a backup…' }).click();
    await (await choosing).setFiles({ name: 'library.argus.jsonl', mimeType: 'text/plain', buffer: content });
    if (content === buffer) await submit(page, 'Restore');
    await expect(page.getByText(outcome)).toBeVisible();
  }
  await expect((await other.panel()).getByRole('article')).toHaveCount(3);
});

test('after the whole profile is deleted, the mirror gives everything back as it was', async ({ launch }) => {
  const argus = await launch({ host: true });
  await captureThree(argus);
  const page = await argus.screen('workspace.html');
  await connectInFeed(page, SENTENCES.mood, SENTENCES.recall, 'contradicts');
  await writeNote(page, cardOf(page, SENTENCES.sample), 'Twelve volunteers.');
  await page.getByRole('link', { name: 'Graph' }).click();
  await connectInGraph(page, SENTENCES.sample, SENTENCES.mood, 'explains');
  await dragNode(page, SENTENCES.recall, 40, 30);

  async function search(workspace) {
    await workspace.getByRole('link', { name: 'Feed' }).click();
    await workspace.getByRole('searchbox').fill('volunteer');
    await expect(workspace.getByRole('article')).toContainText([SENTENCES.sample]);
  }
  async function everything() {
    const tables = TABLE_NAMES.map(async (table) => (await argus.rows(table)).map(({ rev, ...row }) => row));
    return (await Promise.all(tables)).map((rows) => rows.sort((a, b) => a.id.localeCompare(b.id)));
  }
  await search(page);
  const before = await everything();
  await expect.poll(() => argus.sessionFiles()[0]?.last_updated).toBe(before[0][0].updatedAt.replace('.000', ''));

  await argus.restart({ wipe: true });
  const welcome = argus.welcomePage();
  await expect(welcome.getByRole('region', { name: 'Earlier library' })).toContainText('3 captures in “My research”');
  expect(await argus.rows('captures')).toEqual([]);
  await welcome.getByRole('button', { name: 'Restore it' }).click();
  await expect(welcome.getByText('Restored 3 captures')).toBeVisible();
  expect(await everything()).toEqual(before);
  await search(await argus.screen('workspace.html'));
});

test('the palette reaches commands and captures from the keyboard alone', async ({ argus }) => {
  await captureThree(argus);
  const page = await argus.screen('workspace.html#trash');
  const run = (words, option = words) => runFromPalette(page, words, option);
  await expect(page.getByRole('heading', { name: 'Trash', exact: true })).toBeVisible();
  await run('unchanged', SENTENCES.mood);
  await expect(cardOf(page, SENTENCES.mood)).toHaveClass(/sought/);
  await run('new theme', 'New theme');
  await submit(page, 'Add', 'Diet');
  await run('undo', 'Undo');
  await expect(page.getByText('Undone: Add theme')).toBeVisible();
  await run('new claim', 'New claim');
  await page.getByRole('textbox', { name: 'Claim' }).fill('Naps help memory.');
  await page.keyboard.press('Enter');
  await run('clear claim', 'Clear the active claim');
  await run('claim naps', 'Capture for the claim “Naps help memory.”');
  await run('export outline', 'Export the outline');
  await expect(page.getByLabel('Preview')).toContainText('1. Naps help memory.');
  await page.keyboard.press('Escape');
  await page.keyboard.press('?');
  const sheet = page.getByRole('dialog', { name: 'Shortcuts' });
  await expect(sheet).toContainText('Save as SupportingCtrlShiftF7');
  await expect(sheet).toContainText('Zoom in, zoom out, show all+−0');
  await page.keyboard.press('Escape');

  await run('select all');
  await run('selected attach', 'Attach to a claim');
  await page.getByRole('combobox', { name: 'The claim' }).selectOption('A new claim…');
  await page.getByRole('textbox', { name: 'Claim' }).fill('Naps are harmless.');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Claims' })).toHaveText(Array(3).fill(/Naps are harmless/));
  await run('board');
  await expect(page.getByRole('heading', { name: 'Board', exact: true })).toBeVisible();
  await run('add gap', 'Board: Add gap');
  await expect(page.getByRole('textbox', { name: 'Gap', exact: true })).toBeFocused();
  await run('new session');
  await submit(page, 'Start', 'Spare');
  await run('switch to my research');
  await expect(page.getByRole('button', { name: 'Session: My research' })).toBeVisible();
  await run('delete this session');
  await expect.poll(() => argus.rows('captures')).toEqual([]);
  await run('empty the trash');
  await page.getByRole('button', { name: 'Delete for good' }).press('Enter');
  await run('trash');
  await expect(page.getByText('The trash is empty')).toBeVisible();
});

test('the palette opens on a key that comes while another dialog is closing', async ({ argus }) => {
  const page = await argus.screen('workspace.html');
  await expect(page.getByRole('heading', { name: 'Feed' })).toBeVisible();
  await runFromPalette(page, 'new theme');
  await page.getByRole('textbox', { name: 'Name' }).evaluate((field) => {
    const dialog = field.closest('dialog');
    const closed = new Promise((resolve) => dialog.addEventListener('close', resolve));
    dialog.close();
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'k', ctrlKey: true, bubbles: true }));
    return closed;
  });
  await expect(page.getByRole('combobox', { name: 'Find a capture or a command' })).toBeFocused();
});
