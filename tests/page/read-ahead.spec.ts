import { expect, test } from '@playwright/test';
import { bundleForPage } from '../support/page-module';

test('what was read ahead gives way to any later change of the page or the selection', async ({ page }) => {
  await page.setContent('<style></style><p>It rose. <span>It rose by <b>12</b>%<i> or not</i>.</span> It fell.</p>');
  await page.evaluate(await bundleForPage('lib/capture/page/read-ahead.ts', 'Ahead'));
  const quotes = await page.evaluate(async () => {
    const [paragraph, span, number] = ['p', 'span', 'b'].map((name) => document.querySelector(name));
    const selected = () => ({ url: location.href, title: '', range: getSelection().getRangeAt(0).cloneRange() });
    // The test, and not the clock, says when the selection has settled.
    let settle = () => {};
    window.setTimeout = (run) => (settle = run);
    const read = Ahead.createQuoteReader(selected);
    const found = [];
    for (const change of [
      () => {},
      () => (number.firstChild.data = '21'),
      () => (paragraph.lastChild.data = ' It stayed.'),
      () => document.styleSheets[0].insertRule('i { display: none }'),
      () => getSelection().selectAllChildren(number),
    ]) {
      getSelection().removeAllRanges();
      getSelection().selectAllChildren(span);
      await new Promise((resolve) => document.addEventListener('selectionchange', resolve, { once: true }));
      settle();
      await change();
      const { text, anchor } = read(selected());
      found.push(`${text} | ${anchor.suffix.trim()}`);
    }
    return found;
  });
  expect(quotes).toEqual([
    'It rose by 12% or not. | It fell.',
    'It rose by 21% or not. | It fell.',
    'It rose by 21% or not. | It stayed.',
    'It rose by 21%. | It stayed.',
    '21 | %. It stayed.',
  ]);
});

test('a modifier key has a new selection read at once, and only once', async ({ page }) => {
  await page.setContent('<p>It rose.</p>');
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await page.evaluate(await bundleForPage('lib/capture/page/read-ahead.ts', 'Ahead'));
  await page.evaluate(() => {
    window.readings = 0;
    Ahead.createQuoteReader(() => void window.readings++);
    getSelection().selectAllChildren(document.body);
    return new Promise((resolve) => document.addEventListener('selectionchange', resolve));
  });
  const readings = [];
  for (const key of ['x', 'Control', 'Shift']) {
    await page.keyboard.down(key);
    await page.clock.runFor(10);
    readings.push(await page.evaluate(() => window.readings));
  }
  expect(readings).toEqual([0, 1, 1]);
});
