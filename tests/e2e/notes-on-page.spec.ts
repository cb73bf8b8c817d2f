import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { painted, paintedPoint } from '../support/highlights';
import { clickToastButton, select, toastText } from '../support/reading';
import { clickBar, dragOver, noteBox } from '../support/selection-bar';
import { ARTICLE, SENTENCES } from '../support/site';

const { recall, mood } = SENTENCES;

const notes = async (argus) => (await argus.rows('privateNotes')).map(({ text }) => text);

const giveKeys = async (argus) =>
  (await argus.worker()).evaluate(() =>
    chrome.storage.local.set({ chosenConfig: { keybinds: { add_note: 'alt+n', capture_neutral: 'alt+h' } } }),
  );

const LISTENING = `${ARTICLE}<input id="trap" style="position: fixed; top: 0; right: 0"><script>
  heard = '';
  for (const type of ['keydown', 'keypress', 'keyup']) addEventListener(type, ({ key }) => key.length === 1 && (heard += key), true);
</script>`;

test('a note from the bar highlights the words, and is rewritten from the highlight and the toast', async ({
  argus,
}) => {
  const page = await argus.open(ARTICLE);
  await dragOver(page, recall);
  await clickBar(page, 'Note');
  await noteBox(page);
  await page.keyboard.type('Ask about');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('the sample');
  await page.keyboard.press('Enter');
  await expect.poll(() => toastText(page)).toContain('Note saved');
  await expect(page.locator('argus-note')).toHaveCount(0);
  expect(await notes(argus)).toEqual(['Ask about\nthe sample']);
  await expect.poll(() => painted(page)).toEqual({ neutral: [recall] });

  const { x, y } = await paintedPoint(page, 'neutral');
  await page.mouse.click(x, y);
  await clickBar(page, 'Note');
  await expect(await noteBox(page)).toHaveValue('Ask about\nthe sample');
  await page.keyboard.type(' size');
  await page.mouse.click(900, 20);
  await expect(page.locator('argus-note')).toHaveCount(0);
  expect(await notes(argus)).toEqual(['Ask about\nthe sample size']);

  await capture(page, mood);
  await clickToastButton(page, 'Note');
  await noteBox(page);
  await page.keyboard.type('Typed as the page goes');
  await page.reload();
  await expect.poll(() => notes(argus)).toContain('Typed as the page goes');
});

test('a note on new words ends the last toast, whose Undo is of other words', async ({ argus }) => {
  await (await argus.worker()).evaluate(() =>
    chrome.storage.local.set({ chosenConfig: { toast_duration_ms: 60_000 } }),
  );
  const page = await argus.open(ARTICLE);
  await dragOver(page, recall);
  await clickBar(page, 'Supporting');
  await expect.poll(() => toastText(page)).toContain('Undo');
  await dragOver(page, mood);
  await clickBar(page, 'Note');
  await noteBox(page);
  await expect(page.locator('argus-toast')).toHaveCount(0);
});

test('a note on the last quote leaves that quote’s toast', async ({ argus }) => {
  await (await argus.worker()).evaluate(() =>
    chrome.storage.local.set({ chosenConfig: { toast_duration_ms: 60_000, keybinds: { add_note: 'alt+n' } } }),
  );
  const page = await argus.open(ARTICLE);
  await capture(page, recall);
  await expect.poll(() => toastText(page)).toContain('Saved as Supporting');
  await page.keyboard.press('Alt+n');
  await noteBox(page);
  expect(await toastText(page)).toContain('Saved as Supporting');
});

test('a note is saved as Ctrl goes down, since a key that closes the tab may follow', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await dragOver(page, recall);
  await clickBar(page, 'Note');
  const field = await noteBox(page);
  // No pause in the typing ever ends.
  await field.evaluate(() => void (window.setTimeout = () => 0));
  await page.keyboard.type('Last words');
  await page.keyboard.down('Control');
  await expect.poll(() => notes(argus)).toEqual(['Last words']);
});

test('the site hears none of a note, typed at once or after it takes the focus back', async ({ argus }) => {
  await giveKeys(argus);
  const page = await argus.open(LISTENING);
  await capture(page, recall, 'red');
  await page.keyboard.press('Alt+n');
  await page.keyboard.type('At onx');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('ce');
  const field = await noteBox(page);
  await expect(field).toHaveValue('At once');

  await page.evaluate(() => {
    focus();
    trap.focus();
  });
  await page.keyboard.type(',');
  await expect(field).toHaveValue('At once,');
  await noteBox(page);
  await page.keyboard.type(' and after');
  await page.keyboard.press('Escape');
  await expect(page.locator('argus-note')).toHaveCount(0);
  expect(await notes(argus)).toEqual(['At once, and after']);
  expect(await argus.rows('captures')).toMatchObject([{ text: recall, weight: 'red' }]);
  // The first is the end of the chord.
  expect(await page.evaluate(() => [heard.replace(/^n/, ''), trap.value, frames.length])).toEqual(['', '', 0]);

  await page.keyboard.press('Alt+n');
  await noteBox(page);
  await page.locator('#trap').click({ position: { x: 4, y: 4 } });
  await page.keyboard.type('mine');
  await expect(page.locator('argus-note')).toHaveCount(0);
  await expect(page.locator('#trap')).toHaveValue('mine');
});

test('a note that cannot be saved keeps its words, however it is left, until it can', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await dragOver(page, recall);
  await clickBar(page, 'Note');
  const field = await noteBox(page);
  const box = field.locator('..');
  const worker = await argus.worker();
  await worker.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    globalThis.refused = 0;
    globalThis.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put }) && undefined;
    IDBObjectStore.prototype.put = function (...row) {
      if (this.name !== 'privateNotes') return put.apply(this, row);
      refused += 1;
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await field.fill('Hard won');
  await expect(box.getByRole('alert')).toContainText('Not saved');
  for (const leave of [() => field.press('Enter'), () => field.press('Escape'), () => page.mouse.click(900, 20)]) {
    const before = await worker.evaluate(() => refused);
    await leave();
    await expect.poll(() => worker.evaluate(() => refused)).toBeGreaterThan(before);
    await expect(field).toHaveValue('Hard won');
  }
  expect(await notes(argus)).toEqual([]);

  await box.getByRole('button', { name: 'Try again' }).focus();
  await worker.evaluate(() => makeRoom());
  await page.keyboard.press('Enter');
  await expect(page.locator('argus-note')).toHaveCount(0);
  expect(await notes(argus)).toEqual(['Hard won']);
});

test('after an update, a note goes at a click, unless it has unsaved words', async ({ argus }) => {
  async function openNote(path, words) {
    const page = await argus.open(ARTICLE, { path });
    await dragOver(page, words);
    await clickBar(page, 'Note');
    return noteBox(page);
  }
  const [typedIn, left] = [await openNote('/first', recall), await openNote('/second', mood)];
  await argus.update();

  await left.page().bringToFront();
  await left.page().mouse.click(900, 20);
  await expect(left.page().locator('argus-note')).toHaveCount(0);

  await typedIn.page().bringToFront();
  await typedIn.fill('Too late');
  await typedIn.page().mouse.click(900, 20);
  const box = typedIn.locator('..');
  await expect(box.getByRole('alert')).toContainText('Not saved. ARGUS was updated.');
  await typedIn.page().mouse.click(900, 20);
  await expect(typedIn).toHaveValue('Too late');
  await expect(box.getByRole('button')).toHaveText(['Discard']);
  await box.getByRole('button').dispatchEvent('click');
  await expect(typedIn.page().locator('argus-note')).toHaveCount(0);
});

test('with nothing to note, the page has its keys again at once', async ({ argus }) => {
  await giveKeys(argus);
  const page = await argus.open(LISTENING);
  await page.locator('#trap').click();
  await page.keyboard.press('Alt+n');
  await expect.poll(() => toastText(page)).toContain('Nothing is selected');
  await page.keyboard.type('mine');
  await expect(page.locator('#trap')).toHaveValue('mine');

  await page.locator('#trap').blur();
  await select(page, mood);
  await page.keyboard.press('Alt+h');
  await expect.poll(() => argus.rows('captures')).toMatchObject([{ text: mood, weight: 'neutral' }]);
});

test('a page that can hold no frame gets a window, with what was typed meanwhile', async ({ argus }) => {
  await giveKeys(argus);
  const page = await argus.open(ARTICLE, { headers: { 'content-security-policy': 'sandbox' } });
  await select(page, recall);
  const opening = argus.context.waitForEvent('page');
  await page.keyboard.press('Alt+n');
  await page.keyboard.type('Early');
  const window = await opening;
  await expect(window.getByRole('textbox')).toHaveValue('Early');
  await window.getByRole('button', { name: 'Done' }).click();
  await expect.poll(() => window.isClosed()).toBe(true);
  expect(await notes(argus)).toEqual(['Early']);
});

test('a site that embeds the note’s page gets an empty frame', async ({ argus }) => {
  const page = await argus.open(`${ARTICLE}<iframe src="${argus.urlOf('note.html#guess')}"></iframe>`);
  await capture(page, recall);
  expect(await page.frames()[1].evaluate(() => document.body.childElementCount)).toBe(0);
});

test('where ARGUS cannot read the selection, the note does not go to the last capture', async ({ launch }) => {
  const argus = await launch({ host: true });
  await capture(await argus.open(ARTICLE), recall);
  await expect.poll(() => argus.sessionFiles()[0]?.captures.length).toBe(1);
  await argus.visit('chrome://version');
  await expect(argus.run('press', 'add_note')).rejects.toThrow('ARGUS cannot read this page');
});
