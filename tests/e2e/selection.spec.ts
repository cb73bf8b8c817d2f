import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { press, select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';

/** Presses the key, and gives the one capture that this adds. */
async function pressAndRead(argus, page) {
  const { length } = await argus.rows('captures');
  await press(page, 'capture_green');
  await expect.poll(() => argus.rows('captures')).toHaveLength(length + 1);
  return (await argus.rows('captures')).at(-1);
}

async function expectNothingSelected(argus, page) {
  const before = await argus.rows('captures');
  await page.evaluate(() => document.querySelector('argus-toast')?.remove());
  await press(page, 'capture_green');
  await expect.poll(() => toastText(page)).toMatch(/Nothing is selected.*Paste a quote/);
  expect(await argus.rows('captures')).toEqual(before);
}

const tripleClick = (locator) => locator.click({ clickCount: 3, position: { x: 5, y: 8 } });

test('a selection in a frame is one capture, filed under the page that the user sees', async ({ argus }) => {
  const { site } = argus;
  const inner = (name, words) => site.serve(`/${name}`, `<title>Inner</title><p>${words}</p>`);
  const same = inner('same', SENTENCES.recall);
  const other = inner('other', SENTENCES.mood).replace(site.origin, site.otherOrigin);
  const page = await argus.open(`<title>Outer</title><meta name=author content="Ann Author"><p>${SENTENCES.night}</p>
    <iframe src="${same}"></iframe><iframe src="${other}"></iframe><iframe srcdoc="<p>${SENTENCES.sample}</p>"></iframe>`);
  const filed = { url: page.url(), title: 'Outer' };

  // Each frame keeps its selection, so from the second press on there are stale ones too.
  for (const [index, text, frameUrl] of [
    [0, SENTENCES.recall, same],
    [1, SENTENCES.mood, other],
    [2, SENTENCES.sample, 'about:srcdoc'],
  ]) {
    await tripleClick(page.frameLocator('iframe').nth(index).locator('p'));
    expect(await pressAndRead(argus, page)).toMatchObject({ ...filed, text, locator: { frameUrl } });
  }
  await page.mouse.click(600, 600);
  await expectNothingSelected(argus, page);
  await tripleClick(page.locator('p'));
  expect(await pressAndRead(argus, page)).toMatchObject({ ...filed, text: SENTENCES.night });
  await page
    .frameLocator('iframe')
    .nth(1)
    .locator('html')
    .click({ position: { x: 3, y: 3 } });
  await expectNothingSelected(argus, page);
  expect(await argus.rows('sources')).toMatchObject([{ csl: { title: 'Outer', author: [{ family: 'Author' }] } }]);

  const frameset = await argus.open(
    `<title>Frames</title><frameset cols="50%,50%"><frame src="${same}"><frame src="${other}"></frameset>`,
    { path: '/frames' },
  );
  await tripleClick(frameset.frames()[2].locator('p'));
  expect(await pressAndRead(argus, frameset)).toMatchObject({
    text: SENTENCES.mood,
    url: frameset.url(),
    title: 'Frames',
    locator: { frameUrl: other },
  });
  await expect.poll(() => toastText(frameset)).toContain('Saved as');
});

test('a selection in a shadow root is read, be it open, closed, nested or left halfway', async ({ argus }) => {
  const shadow = (mode, html) => `<div><template shadowrootmode=${mode}>${html}</template></div>`;
  const line = (words) => `<p style="margin:0;height:40px">${words}</p>`;
  const page = await argus.open(`<body style="margin:0">${line('Before.')}${shadow('open', line(SENTENCES.recall))}
    ${shadow('closed', line(SENTENCES.mood) + shadow('closed', line(SENTENCES.sample)))}${line('After.')}`);
  const drag = async (from, to) => {
    await page.mouse.click(900, 600);
    await page.mouse.move(0, from * 40 + 8);
    await page.mouse.down();
    await page.mouse.move(900, to * 40 + 8, { steps: 2 });
    await page.mouse.up();
    return (await pressAndRead(argus, page)).text;
  };

  expect(await drag(1, 1)).toBe(SENTENCES.recall);
  expect(await drag(2, 2)).toBe(SENTENCES.mood);
  expect(await drag(3, 3)).toBe(SENTENCES.sample);
  expect(await drag(0, 2)).toBe(['Before.', SENTENCES.recall, SENTENCES.mood].join('\n\n'));
  expect(await drag(3, 4)).toBe([SENTENCES.sample, 'After.'].join('\n\n'));
});

test('a text field is read, and a password never', async ({ argus }) => {
  const page = await argus.open(`<textarea>One line\nand another</textarea><input id=text value="Typed words">
    <input id=email type=email value=ann@example.org><input id=hidden type=password value=secret>
    <input id=shown autocomplete=current-password value=secret><input id=masked style="-webkit-text-security:disc" value=secret>`);
  const selectIn = async (selector) => {
    await page.click(selector);
    await page.keyboard.press('Control+a');
  };
  for (const [selector, text] of Object.entries({
    textarea: 'One line\nand another',
    '#text': 'Typed words',
    '#email': 'ann@example.org',
  })) {
    await selectIn(selector);
    expect((await pressAndRead(argus, page)).text).toBe(text);
  }
  for (const selector of ['#hidden', '#shown', '#masked']) {
    await selectIn(selector);
    await expectNothingSelected(argus, page);
  }
});

test('the key works on a site that stops key events, draws on a canvas or has just moved on', async ({ argus }) => {
  const page = await argus.open(`${ARTICLE}<canvas tabindex=0></canvas><script>
    document.querySelector('canvas').getContext('2d').fillText('Drawn words', 10, 10);
    for (const type of ['keydown', 'keyup']) {
      addEventListener(type, (event) => { event.stopImmediatePropagation(); event.preventDefault(); }, true);
    }</script>`);
  await page.locator('canvas').dblclick();
  await expectNothingSelected(argus, page);

  await select(page, SENTENCES.recall);
  const first = await pressAndRead(argus, page);
  expect(first.text).toBe(SENTENCES.recall);

  await select(page, `every age group. ${SENTENCES.mood}`);
  expect(await pressAndRead(argus, page)).toMatchObject({
    text: `every age group. ${SENTENCES.mood}`,
    sourceId: first.sourceId,
  });

  await select(page, SENTENCES.night);
  await page.evaluate(() => {
    history.pushState(null, '', '/next');
    document.title = 'On nights';
  });
  const moved = await pressAndRead(argus, page);
  expect(moved).toMatchObject({ url: `${argus.site.origin}/next`, title: 'On nights' });
  expect(moved.sourceId).not.toBe(first.sourceId);
});
