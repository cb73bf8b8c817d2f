import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import axe from 'axe-core';
import { strFromU8, unzipSync } from 'fflate';
import { test } from '../support/argus';
import { runFromPalette } from '../support/palette';
import { stock, stockEvidence } from '../support/stock';

const CAPTURES = [
  { text: 'Recall rose.', authors: ['Oak'], note: 'Open with this.' },
  { text: 'Errors fell.', title: 'On errors' },
  { text: 'It faded.', weight: 'red' },
  { text: 'Owls differ.', theme: 'Birds', title: 'On owls', authors: ['Elm'] },
  { text: 'It lasted a week.' },
];
const CLAIMS = { 'Naps help': { 0: 'supports', 1: 'supports', 2: 'rebuts' }, 'Short is best': {}, 'Coffee too': {} };
const FIRST = ['Claim 1: Naps help', 'Evidence: Recall rose.', 'Evidence: Errors fell.', 'Counter-argument: It faded.'];
const START = [...FIRST, 'Claim 2: Short is best', 'Claim 3: Coffee too'];

async function openOutline(argus, captures = CAPTURES, claims = CLAIMS) {
  await stock(argus, captures);
  await stockEvidence(argus, claims);
  const page = await argus.screen('workspace.html#outline');
  await page.setViewportSize({ width: 1280, height: 1000 });
  await page.locator('.outline-row, .tray-item').first().waitFor();
  return page;
}

const argumentIn = (page) => page.getByRole('region', { name: 'The argument' });
const trayIn = (page) => page.getByRole('complementary', { name: 'Unfiled' });
const row = (page, name) => argumentIn(page).getByRole('article', { name });
const unfiled = (page, name) => trayIn(page).getByRole('article', { name });
const namesIn = (area) => area.getByRole('article').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const expectRows = (page, names) => expect.poll(() => namesIn(argumentIn(page))).toEqual(names);

async function choose(page, name, item) {
  await row(page, name).getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function write(page, words) {
  await expect(page.locator('textarea:focus')).toBeVisible();
  await page.keyboard.type(words);
  await page.keyboard.press('Enter');
}

/** The browser tells a page of a drag's new place only with the next move. */
async function carry(page, target, share = 0.5) {
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.move(x + width / 2, y + height * share, { steps: 4 });
  await page.mouse.move(x + width / 2 + 1, y + height * share);
}

async function pickUp(page, handle) {
  await handle.hover();
  await page.mouse.down();
}

async function drag(page, handle, target, share, words) {
  await pickUp(page, handle);
  await carry(page, target, share);
  await expect(page.locator('.outline-drop-words')).toHaveText(words);
  await page.mouse.up();
}

const grip = (page, name) => row(page, name).locator('.outline-grip');

test('an argument is written from nothing by keyboard, and each addition is one step of Undo', async ({ argus }) => {
  const page = await openOutline(argus, CAPTURES, {});
  await page.getByRole('button', { name: 'Write the first claim' }).click();
  await write(page, 'Naps help');
  for (const [key, words] of [
    ['n', 'Coffee too'],
    ['s', 'Espresso'],
    ['o', 'Too bitter'],
    ['a', 'Add milk'],
  ]) {
    await page.keyboard.press(key);
    await write(page, words);
  }
  await expect(row(page, 'Too bitter').getByRole('textbox', { name: 'Answer' })).toHaveValue('Add milk');
  await page.keyboard.press('Home');
  await page.keyboard.press('n');
  await expect(page.locator('textarea:focus')).toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(row(page, 'Naps help')).toBeFocused();

  await page.keyboard.press('/');
  await page.keyboard.type('elm');
  await expect.poll(() => namesIn(trayIn(page))).toEqual(['Supporting: Owls differ.']);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await row(page, 'Owls differ').press('w');
  await write(page, 'Owls nap');
  await row(page, 'Coffee too').press('h');
  await write(page, 'Drinks');
  const drinks = ['Claim 2: Coffee too', 'Claim 2.1: Espresso', 'Counter-argument: Too bitter'];
  const naps = ['Claim 1: Naps help', 'Evidence: Owls differ.', 'Warrant: Owls nap'];
  await expectRows(page, [...naps, 'Heading: Drinks', ...drinks]);
  await page.keyboard.press('Control+z');
  await expectRows(page, [...naps, ...drinks]);
  expect((await argus.rows('claims')).map(({ text }) => text)).toEqual(['Naps help', 'Coffee too', 'Espresso']);
  await page.keyboard.press('Control+z');
  await expectRows(page, [...naps.slice(0, 2), ...drinks]);
});

test('keys move claims and quotes, keep the focus on them, and say where they went', async ({ argus }) => {
  const page = await openOutline(argus);
  const said = page.locator('.outline-view [aria-live]');
  await row(page, 'Coffee too').focus();
  for (const [key, words] of [
    ['Alt+ArrowUp', 'Now claim 2'],
    ['Alt+ArrowRight', 'Now claim 1.1'],
    ['ArrowUp'],
    ['ArrowUp'],
    ['Alt+ArrowUp', 'Evidence for claim 1, 1 of 2'],
    ['Alt+ArrowUp', 'It cannot move that way'],
    ['Alt+ArrowRight', 'Qualification to claim 1, 1 of 1'],
    ['Alt+ArrowDown', 'Qualification to claim 1.1, 1 of 1'],
  ]) {
    await page.keyboard.press(key);
    if (words) await expect(said).toHaveText(words);
  }
  await page.keyboard.press('m');
  await page.getByRole('radio', { name: 'Evidence' }).check();
  await page.getByRole('checkbox', { name: 'Keep it where it is' }).check();
  await page.getByRole('combobox', { name: 'Find a claim' }).fill('short');
  await page.keyboard.press('Enter');
  await expect(row(page, 'Evidence: Errors fell')).toBeFocused();
  const moved = [FIRST[0], FIRST[1], FIRST[3], 'Claim 1.1: Coffee too', 'Qualification: Errors fell.'];
  await expectRows(page, [...moved, 'Claim 2: Short is best', 'Evidence: Errors fell.']);

  await page.keyboard.press('Delete');
  await expect(row(page, 'Short is best')).toBeFocused();
  await page.keyboard.press('Delete');
  await expectRows(page, moved);
  await expect(page.getByText('Claim deleted')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await runFromPalette(page, 'Outline: Fold all');
  await expectRows(page, [FIRST[0], 'Claim 1.1: Coffee too', 'Claim 2: Short is best']);
});

test('the mouse files, reorders, answers and unfiles, and the board and the panel follow', async ({ argus }) => {
  const page = await openOutline(argus);
  const quote = (name) => row(page, name).locator('blockquote');
  // The note comes a moment after its row, and pushes those below it down.
  await row(page, 'Recall rose').getByRole('textbox', { name: 'Private note' }).waitFor();
  await drag(page, quote('Errors fell'), row(page, 'Recall rose'), 0.1, 'Evidence for claim 1');
  await drag(page, unfiled(page, 'It lasted'), row(page, 'It faded'), 0.5, 'In answer to this objection');
  await expect(row(page, 'It faded')).not.toContainText('has no answer');
  await pickUp(page, unfiled(page, 'Owls differ'));
  await carry(page, row(page, 'Short is best'), 0.1);
  await carry(page, page.locator('[data-side=qualifies]'));
  await page.mouse.up();
  await expect(page.getByRole('status').getByText('Qualification to claim 2')).toBeVisible();
  await drag(page, grip(page, 'Coffee too'), row(page, 'Naps help'), 0.05, 'Before claim 1');
  await expect(page.locator('.snackbar')).toHaveText(/^Now claim 1\s*Undo$/);
  await drag(page, grip(page, 'Short is best'), row(page, 'Coffee too'), 0.4, 'Sub-claim of claim 1');
  await drag(page, quote('Recall rose'), trayIn(page), 0.5, 'Unfile');
  const names = [
    ...['Claim 1: Coffee too', 'Claim 1.1: Short is best', 'Qualification: Owls differ.'],
    ...['Claim 2: Naps help', 'Evidence: Errors fell.', 'Counter-argument: It faded.', 'In answer: It lasted a week.'],
  ];
  await expectRows(page, names);
  expect(await namesIn(trayIn(page))).toEqual(['Supporting: Recall rose.']);

  const panel = await argus.panel();
  await panel.setViewportSize({ width: 320, height: 1400 });
  await panel.getByRole('button', { name: 'Outline', exact: true }).click();
  await expectRows(panel, names);
  await panel.getByRole('button', { name: 'Unfiled' }).click();
  await row(panel, 'Coffee too').getByRole('textbox').click();
  await unfiled(panel, 'Recall rose').getByRole('button', { name: 'To claim 1' }).click();
  await page.bringToFront();
  await expectRows(page, names.toSpliced(1, 0, 'Evidence: Recall rose.'));
  await choose(page, 'Short is best', 'Show on the board');
  await expect(page.getByRole('region', { name: 'Selection' }).getByRole('textbox').first()).toHaveValue(
    'Short is best',
  );
});

test('a drag scrolls a long outline, and carries the quote with its citation', async ({ argus }) => {
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`Filler ${index}`, {}]));
  const page = await openOutline(argus, CAPTURES, { ...CLAIMS, ...many });
  await page.evaluate(() =>
    addEventListener('dragstart', ({ dataTransfer }) => (window.carried = dataTransfer.getData('text/plain'))),
  );
  await pickUp(page, row(page, 'Recall rose').locator('blockquote'));
  await carry(page, argumentIn(page), 0.995);
  await expect(row(page, 'Filler 29')).toBeInViewport({ ratio: 1, timeout: 20_000 });
  await carry(page, argumentIn(page), 0.5);
  await carry(page, row(page, 'Filler 29'), 0.1);
  await page.mouse.up();
  await expect(argumentIn(page).getByRole('article').last()).toHaveAccessibleName('Evidence: Recall rose.');
  expect(await page.evaluate(() => window.carried)).toMatch(/“Recall rose\.”.*Oak/s);
});

test('a note becomes a comment in one click, and two windows lose no typed word', async ({ argus }) => {
  const page = await openOutline(argus);
  const comment = (where) => row(where, 'Recall rose').getByRole('textbox', { name: 'Comment' });
  await row(page, 'Recall rose').getByRole('button', { name: 'Add a comment' }).click();
  await write(page, 'The main result.');
  const note = row(page, 'Recall rose').getByRole('textbox', { name: 'Private note' });
  await note.fill('Open with this one.');
  await page.getByRole('button', { name: 'Turn into a comment' }).click();
  await expect(comment(page)).toHaveValue('The main result.\n\nOpen with this one.');
  await expect(note).toBeHidden();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(comment(page)).toHaveValue('The main result.');
  await expect(note).toHaveValue('Open with this one.');

  const other = await argus.screen('workspace.html#outline');
  await comment(other).waitFor();
  await Promise.all([comment(page).fill('Surely: The main result.'), comment(other).fill('The main result. Cite it.')]);
  for (const each of [page, other]) await expect(comment(each)).toHaveValue('Surely: The main result. Cite it.');
});

test('words that are typed just before the page goes are kept', async ({ argus }) => {
  const page = await openOutline(argus);
  await row(page, 'Recall rose').press('c');
  await page.keyboard.type('Last words');
  await page.reload();
  await expect(row(page, 'Recall rose').getByRole('textbox', { name: 'Comment' })).toHaveValue('Last words');
  await row(page, 'Coffee too').press('Enter');
  await page.keyboard.type(', at noon');
  await page.reload();
  await row(page, 'Coffee too, at noon').press('s');
  await page.keyboard.type('Espresso');
  await page.close();
  const other = await argus.screen('workspace.html#outline');
  await other.setViewportSize({ width: 1280, height: 1000 });
  await expectRows(other, [...START.slice(0, -1), 'Claim 3: Coffee too, at noon', 'Claim 3.1: Espresso']);
});

test('the focus outlasts Undo, a private note, and a move in another window', async ({ argus }) => {
  const page = await openOutline(argus);
  await row(page, 'Recall rose').getByRole('textbox', { name: 'Private note' }).press('Escape');
  await expect(row(page, 'Recall rose')).toBeFocused();
  await row(page, 'Errors fell').press('Alt+ArrowDown');
  await expectRows(page, [START[0], START[1], START[3], START[4], START[2], START[5]]);
  await page.keyboard.press('Control+z');
  await expectRows(page, START);
  await expect(row(page, 'Errors fell')).toBeFocused();
  await row(page, 'Short is best').press('n');
  await write(page, 'Tea');
  await page.keyboard.press('Control+z');
  await expectRows(page, START);
  await expect(row(page, 'Short is best')).toBeFocused();

  const other = await argus.screen('workspace.html#outline');
  await row(page, 'Errors fell').press('c');
  await page.keyboard.type('Half');
  await row(other, 'Errors fell').press('Alt+ArrowDown');
  await expectRows(page, [START[0], START[1], START[3], START[4], START[2], START[5]]);
  await write(page, ' and half');
  await expect(row(other, 'Errors fell').getByRole('textbox', { name: 'Comment' })).toHaveValue('Half and half');
});

test('a held key takes one row, a first heading heads all, and the tray shows a whole quote', async ({ argus }) => {
  const long = { text: `Long ${'and longer '.repeat(80)}to the end.` };
  const page = await openOutline(argus, [...CAPTURES, long]);
  await row(page, 'Coffee too').focus();
  for (let repeats = 0; repeats < 4; repeats += 1) await page.keyboard.down('Backspace');
  await page.keyboard.up('Backspace');
  await page.getByRole('button', { name: 'Add a heading' }).click();
  await write(page, 'Sleep');
  await expectRows(page, ['Heading: Sleep', ...START.slice(0, -1)]);

  const words = unfiled(page, 'Long and').getByRole('paragraph');
  await words.click();
  await expect(words).toHaveText(long.text);
  expect(await words.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)).toBe(0);
  await page.keyboard.press('ArrowLeft');
  await expect(words).not.toContainText('to the end');
  await page.keyboard.press('Control+c');
  await expect(page.getByText('Copied with citation')).toBeVisible();

  // Low on a claim, where the choice of sides stands further left.
  await drag(page, unfiled(page, 'Owls differ'), row(page, 'Short is best'), 0.85, 'Evidence for claim 2');
  await page.setViewportSize({ width: 1280, height: 300 });
  await row(page, 'Sleep').press('End');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await page.getByRole('button', { name: '1 Naps help' }).click();
  await expect(row(page, 'Naps help')).toBeFocused();
});

test('weak spots stand by their claim, which can be made active and exported alone', async ({ argus }) => {
  const page = await openOutline(argus);
  await expectRows(page, START);
  await expect(row(page, 'Short is best').getByRole('listitem')).toHaveText(['This claim has no supporting evidence']);
  await row(page, 'It faded').getByRole('button', { name: 'Answer it' }).click();
  await write(page, 'Only in one study.');
  await expect(row(page, 'It faded').getByRole('listitem')).toHaveCount(0);
  await choose(page, 'Naps help', 'Make it the active claim');
  await expect(row(page, 'Naps help')).toContainText('Active');
  await choose(page, 'Naps help', 'Export this claim');
  await expect(page.getByRole('dialog').locator('option:checked', { hasText: 'Claim: Naps help' })).toHaveCount(1);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  const file = await downloading;
  expect(file.suggestedFilename()).toMatch(/\.docx$/);
  const words = strFromU8(unzipSync(readFileSync(await file.path()))['word/document.xml']);
  expect(words).toMatch(/Naps help.*Recall rose.*It faded.*Only in one study.*Coffee too/s);
  expect(words).not.toContain('Open with this');
});

test('the panel fits 320 px, and axe finds nothing in the outline, its tray, menu or dialog', async ({ argus }) => {
  await openOutline(argus, [...CAPTURES, { text: 'A model said so.', modelWritten: true, doubt: 'mismatch' }], {
    'Naps help': { ...CLAIMS['Naps help'], 5: 'qualifies' },
  });
  const panel = await argus.panel();
  await panel.setViewportSize({ width: 320, height: 1400 });
  await panel.getByRole('button', { name: 'Outline', exact: true }).click();
  await expect(row(panel, 'A model said so')).toContainText(/Model-written.*Check this quote/);
  await expect(row(panel, 'A model said so').locator('blockquote')).toHaveCount(0);
  await panel.getByRole('button', { name: 'Unfiled' }).click();
  await row(panel, 'Naps help').press('h');
  await write(panel, 'Sleep');
  expect(await panel.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await panel.evaluate(axe.source);
  for (const open of [
    () => unfiled(panel, 'Owls differ').waitFor(),
    () => row(panel, 'Recall rose').getByRole('button', { name: 'More actions' }).click(),
    () => panel.getByRole('menuitem', { name: 'Move to' }).click(),
  ]) {
    await open();
    for (const colorScheme of ['light', 'dark']) {
      await panel.emulateMedia({ colorScheme });
      const { violations } = await panel.evaluate(() => window.axe.run('.outline-view, dialog'));
      expect(violations.map(({ id, nodes }) => `${id} at ${nodes[0].html}`)).toEqual([]);
    }
  }
});
