import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { plantCopy, seekWords } from '../support/copy-reader';
import { painted, paintedPoint } from '../support/highlights';
import { column, makePdf } from '../support/make-pdf';
import { dragInPdf, pdfHighlightBox, readerIn, servePdf } from '../support/pdf-reader';
import { clickToastButton, press, select, toastText } from '../support/reading';
import { barButtons, barLabels, clickBar, drag, dragOver, endsOf, noteBox, within } from '../support/selection-bar';
import { ARTICLE, SENTENCES } from '../support/site';

const { recall, mood, night, sample } = SENTENCES;
const WEIGHTS = ['Supporting', 'Counter-argument', 'Strong objection', 'Highlight'];

const saved = async (argus) => (await argus.rows('captures')).map(({ text, weight }) => [text, weight]);

/** Waits well past the time in which a bar comes. */
async function expectNoBar(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));
  expect(await barLabels(page)).toEqual([]);
}

/** A bar first reads whether it is hidden. This keeps that answer back, in the world of the extension's scripts. */
async function holdBarBack(page) {
  const session = await page.context().newCDPSession(page);
  const world = new Promise((resolve) =>
    session.on('Runtime.executionContextCreated', ({ context }) => {
      if (context.origin.startsWith('chrome-extension:')) resolve(context.id);
    }),
  );
  await session.send('Runtime.enable');
  const run = async (code) =>
    (await session.send('Runtime.evaluate', { contextId: await world, expression: `(${code})()` })).result.value;
  await run(() => {
    const { local } = chrome.storage;
    const get = local.get.bind(local);
    globalThis.held = Promise.withResolvers();
    local.get = async (key) => {
      if (key === 'barHidden') await Object.assign(held, { isWaiting: true }).promise;
      return get(key);
    };
  });
  return { isWaiting: () => run(() => held.isWaiting), release: () => run(() => held.resolve()) };
}

test('a drag and one click save each weight, and the page keeps its focus and selection', async ({ argus }) => {
  const policy = "default-src 'none'; require-trusted-types-for 'script'";
  const page = await argus.open(ARTICLE, { headers: { 'content-security-policy': policy } });
  const passages = [recall, mood, night, sample];
  for (const [index, name] of WEIGHTS.entries()) {
    await dragOver(page, passages[index]);
    await expect.poll(() => barLabels(page)).toEqual([...WEIGHTS, 'Note', 'Claim', 'More']);
    await clickBar(page, name);
    await expect.poll(() => toastText(page)).toContain(`Saved as ${name}`);
    expect(await barLabels(page)).toEqual([]);
    expect(await page.evaluate(() => [document.activeElement.localName, String(getSelection())])).toEqual([
      'body',
      passages[index],
    ]);
  }
  expect(await saved(argus)).toEqual(['green', 'orange', 'red', 'neutral'].map((weight, at) => [passages[at], weight]));

  await clickToastButton(page, 'Undo');
  await expect.poll(() => saved(argus)).toHaveLength(3);
});

test('Claim always makes a claim, and a highlight under it bears on nothing', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await (await argus.worker()).evaluate(() => chrome.storage.local.set({ buttonSixAction: 'next_theme' }));
  for (const [words, name, told] of [
    [recall, 'Claim', 'Claim active'],
    [mood, 'Supporting', '1 for, 0 against'],
    [night, 'Highlight', 'Saved as Highlight'],
    [recall, 'Claim', 'Claim active'],
    [mood, 'Highlight', 'Already saved as Supporting'],
  ]) {
    await dragOver(page, words);
    await clickBar(page, name);
    await expect.poll(() => toastText(page)).toContain(told);
  }
  expect(await argus.rows('claims')).toMatchObject([{ text: recall }]);
  expect(await argus.rows('bearings')).toMatchObject([{ captureId: (await argus.rows('captures'))[0].id }]);

  await dragOver(page, sample);
  await clickBar(page, 'Claim');
  await expect.poll(() => toastText(page)).toMatch(/Claim active.*Undo/);
  await clickToastButton(page, 'Undo');
  await expect.poll(() => argus.rows('claims')).toHaveLength(1);
});

test('the bar stays out of fields and editors, and shows for no selection that a script made', async ({ argus }) => {
  const page = await argus.open(`${ARTICLE}<textarea cols=60>Typed in a field</textarea>
    <div contenteditable>Typed in an editor</div><div class="cm-editor">Shown by a code editor</div>`);
  for (const words of ['Typed in an editor', 'Shown by a code editor']) {
    await dragOver(page, words);
    expect(await page.evaluate(() => String(getSelection()))).toBe(words);
    await expectNoBar(page);
  }
  await page.locator('textarea').dblclick({ position: { x: 15, y: 8 } });
  await expectNoBar(page);
  await page.locator('textarea').blur();
  await select(page, recall);
  await expectNoBar(page);

  const [start] = await endsOf(page, mood);
  await page.mouse.dblclick(start.x + 4, start.y);
  await expect.poll(() => barLabels(page)).toContain('Supporting');
  await page.keyboard.press('Escape');
  expect(await barLabels(page)).toEqual([]);
  await page.keyboard.press('Shift+ArrowRight');
  await expect.poll(() => barLabels(page)).toContain('Supporting');
});

test('no bar comes for words that a key has saved, however soon it is pressed', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  const { mouse, keyboard } = page;
  async function expectOnlySaved(words) {
    await expect.poll(() => saved(argus)).toContainEqual([words, 'green']);
    await expectNoBar(page);
  }

  await test.step('while the bar is on its way', async () => {
    const held = await holdBarBack(page);
    await dragOver(page, recall);
    await expect.poll(held.isWaiting).toBe(true);
    await press(page, 'capture_green');
    await held.release();
    await expectOnlySaved(recall);
  });

  await test.step('before the button is let go', async () => {
    const [from, to] = await endsOf(page, mood);
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 3 });
    await press(page, 'capture_green');
    await mouse.up();
    await expectOnlySaved(mood);
  });

  await test.step('with the Shift that selected them', async () => {
    await select(page, night.slice(0, -1));
    await keyboard.down('Shift');
    await keyboard.press('ArrowRight');
    await press(page, 'capture_green');
    await expectOnlySaved(night);
  });

  await dragOver(page, sample);
  await expect.poll(() => barLabels(page)).toContain('Supporting');
});

test('a key that scrolls in the middle of a drag leaves the selection its bar', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  const [from, to] = await endsOf(page, mood);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move((from.x + to.x) / 2, to.y, { steps: 3 });
  for (const key of ['PageUp', 'Shift']) await page.keyboard.press(key);
  await page.evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { key: 'x' })));
  await expectNoBar(page);
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await clickBar(page, 'Supporting');
  await expect.poll(() => saved(argus)).toEqual([[mood, 'green']]);
});

test('a finger selects, moves the handles, and taps the bar', async ({ launch }) => {
  // As on Windows, where a long press asks for the menu after the finger has left.
  const argus = await launch({ args: ['--blink-settings=showContextMenuOnMouseUp=true'] });
  const page = await argus.open(ARTICLE);
  const session = await argus.context.newCDPSession(page);
  const [start] = await endsOf(page, mood);
  // Only this kind of finger makes a long press. The browser may not answer it.
  await session.send('Emulation.setEmitTouchEventsForMouse', { enabled: true, configuration: 'desktop' });
  const at = { x: Math.round(start.x) + 15, y: Math.round(start.y), button: 'left' };
  const finger = (type) => void session.send('Input.emulateTouchFromMouseEvent', { type, ...at }).catch(() => {});
  finger('mousePressed');
  await page.waitForFunction(() => String(getSelection()) === 'Mood');
  finger('mouseReleased');
  await expect.poll(() => barLabels(page)).toContain('Supporting');
  await session.send('Emulation.setEmitTouchEventsForMouse', { enabled: false });

  // The browser draws the handles, and a page hears only that the selection has changed.
  const first = await page.locator('argus-bar').elementHandle();
  await select(page, mood);
  await page.waitForFunction((bar) => !bar.isConnected && document.querySelector('argus-bar'), first);

  const [{ x, y }] = await barButtons(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  // Sent together, so that a busy machine makes no long press of them.
  await Promise.all([touch('touchStart', { x: x + 20, y: y + 12 }), touch('touchEnd')]);
  await expect.poll(() => saved(argus)).toEqual([[mood, 'green']]);
});

test('a site cannot click the bar, read it, or change the words that a click saves', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await dragOver(page, recall);
  await expect.poll(() => barLabels(page)).toContain('Supporting');
  const [{ x, y }] = await barButtons(page);
  const seen = await page.evaluate(
    (at) => {
      const bar = document.querySelector('argus-bar');
      bar.click();
      document.elementFromPoint(at.x, at.y).dispatchEvent(new MouseEvent('click', { ...at, composed: true }));
      addEventListener('pointerdown', () => getSelection().selectAllChildren(document.querySelector('h1')), true);
      return [bar.shadowRoot, bar.textContent];
    },
    { x: x + 9, y: y + 9 },
  );
  expect(seen).toEqual([null, '']);
  await clickBar(page, 'Strong objection');
  await expect.poll(() => saved(argus)).toEqual([[recall, 'red']]);
});

test('the bar works in a modal dialog and in another site’s frame, and adds no word to a quote', async ({ argus }) => {
  const page = await argus.open(`<!doctype html><title>Dialog</title><dialog style="padding: 60px">${recall}</dialog>`);
  await page.evaluate(() => document.querySelector('dialog').showModal());
  await dragOver(page, recall);
  await clickBar(page, 'Supporting');
  await expect.poll(() => saved(argus)).toEqual([[recall, 'green']]);
  expect(JSON.stringify(await argus.rows('captures'))).not.toContain('Supporting');
  await expect.poll(() => toastText(page)).toContain('Undo');
  await clickToastButton(page, 'Undo');
  await expect.poll(() => saved(argus)).toEqual([]);

  const inner = argus.site
    .serve('/inner', ARTICLE)
    .replace(/localhost|127\.0\.0\.1/, (name) => (name === 'localhost' ? '127.0.0.1' : 'localhost'));
  const outer = await argus.open(
    `<!doctype html><title>Outer</title><body style="margin: 0">
    <iframe sandbox="allow-scripts" src="${inner}" style="border: 0; width: 900px; height: 600px"></iframe>`,
    { path: '/outer' },
  );
  const [, frame] = outer.frames();
  await drag(outer, await endsOf(frame, mood));
  await frame.locator('argus-bar').waitFor({ state: 'attached' });
  await clickBar(within(outer, frame), 'Counter-argument');
  await expect.poll(() => saved(argus)).toContainEqual([mood, 'orange']);
});

test('the bar stands above its words on a zoomed page, follows a scroll, and stays inside a narrow window', async ({
  argus,
}) => {
  const page = await argus.open(`${ARTICLE}<style>html { zoom: 1.25 }</style><div style="height: 3000px"></div>`);
  await page.setViewportSize({ width: 320, height: 600 });
  await dragOver(page, night);
  await expect.poll(() => barLabels(page)).toContain('More');
  const buttons = await barButtons(page);
  const wordsTop = await page.evaluate(() => getSelection().getRangeAt(0).getBoundingClientRect().top);
  expect(wordsTop - buttons[0].bottom).toBeCloseTo(11, -1);
  expect(buttons[0].left).toBeGreaterThan(0);
  expect(buttons.at(-1).right).toBeLessThan(320);
  await page.evaluate(() => scrollBy(0, 30));
  await expect.poll(async () => (await barButtons(page))[0].top).toBe(buttons[0].top - 30);

  const wordsBottom = await page.evaluate(() => {
    const box = () => getSelection().getRangeAt(0).getBoundingClientRect();
    scrollBy(0, box().top - 5);
    return box().bottom;
  });
  await expect.poll(async () => (await barButtons(page))[0].top - wordsBottom).toBeCloseTo(11, -1);
});

test('the bar is hidden for a site or for all, and Settings brings it back', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  const settings = await argus.screen('options.html');
  await dragOver(page, recall);
  await clickBar(page, 'More');
  await clickBar(page, 'Hide the bar on this site');
  await expect.poll(() => toastText(page)).toContain('The bar is hidden on');
  await dragOver(page, mood);
  await expectNoBar(page);
  await settings.getByRole('button', { name: /^Show the bar on/ }).click();
  await dragOver(page, recall);
  await expect.poll(() => barLabels(page)).toContain('More');

  await test.step('it is offered once keys are in use', async () => {
    for (const words of [recall, mood]) await capture(page, words);
    expect(await toastText(page)).not.toContain('Hide the bar');
    await select(page, night);
    await press(page, 'capture_red');
    await expect.poll(() => toastText(page)).toContain('Hide the bar');
    await clickToastButton(page, 'Hide the bar');
    await expect(settings.getByRole('checkbox', { name: /Show the bar/ })).not.toBeChecked();
    await dragOver(page, sample);
    await expectNoBar(page);
  });
});

test('a click on a highlight changes or deletes it, with Undo', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await dragOver(page, night);
  await clickBar(page, 'Claim');
  await expect.poll(() => toastText(page)).toContain('Claim active');
  await capture(page, recall);
  const clickHighlight = async (weight) => {
    await expect.poll(() => painted(page)).toEqual({ [weight]: [recall] });
    const { x, y } = await paintedPoint(page, weight);
    await page.mouse.click(x, y);
    await expect.poll(() => barLabels(page)).toEqual([...WEIGHTS, 'Note', 'Delete', 'Show its card']);
  };

  await clickHighlight('green');
  expect((await barButtons(page)).filter(({ isPressed }) => isPressed)).toMatchObject([{ label: 'Supporting' }]);
  await clickBar(page, 'Strong objection');
  await expect.poll(() => toastText(page)).toContain('Changed to Strong objection, and now rebuts 1 claim');
  await clickHighlight('red');
  await clickBar(page, 'Highlight');
  await expect.poll(() => toastText(page)).toContain('Changed to Highlight, and taken off 1 claim');
  expect(await argus.rows('bearings')).toEqual([]);
  await clickToastButton(page, 'Undo');
  await clickHighlight('red');
  expect(await argus.rows('bearings')).toMatchObject([{ relation: 'rebuts' }]);

  await clickBar(page, 'Delete');
  await expect.poll(() => painted(page)).toEqual({});
  await expect.poll(() => toastText(page)).toContain('Deleted');
  await clickToastButton(page, 'Undo');
  await expect.poll(() => saved(argus)).toEqual([[recall, 'red']]);
});

test('in the PDF reader, the bar saves a quote, and its highlight takes a note', async ({ argus }) => {
  const page = await argus.visit(servePdf(argus, '/naps.pdf', makePdf([column([recall, mood])])));
  const reader = await readerIn(page);
  const inReader = within(page, reader);
  await dragInPdf(page, reader, 'Naps', 'recall');
  const selected = await reader.evaluate(() => String(getSelection()));
  await clickBar(inReader, 'Counter-argument');
  await expect.poll(() => saved(argus)).toEqual([[selected, 'orange']]);

  const { x, y } = await pdfHighlightBox(reader);
  await page.mouse.click(x + 5, y + 5);
  await clickBar(inReader, 'Note');
  await noteBox(page);
  await page.keyboard.type('See table 2\n');
  await expect.poll(() => argus.rows('privateNotes')).toMatchObject([{ text: 'See table 2' }]);
  await expect(reader.locator('argus-note')).toHaveCount(0);
});

test('in a kept copy, words that ARGUS has selected get the bar too', async ({ argus }) => {
  const hash = await plantCopy(argus, `<article><p>${recall}</p><p>${mood}</p></article>`, {
    url: `${argus.site.origin}/article`,
  });
  const reader = await argus.screen(`copy.html?kept=${hash}`);
  await reader.getByText(mood).waitFor();
  await seekWords(reader, { exact: mood });
  await clickBar(reader, 'Supporting');
  await expect.poll(() => saved(argus)).toEqual([[mood, 'green']]);
  await dragOver(reader, recall);
  await clickBar(reader, 'Note');
  await noteBox(reader);
  await reader.keyboard.type('From the copy\n');
  await expect.poll(() => argus.rows('privateNotes')).toMatchObject([{ text: 'From the copy' }]);
});
