import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { clickMenu } from '../support/browser-controls';
import { painted } from '../support/highlights';
import { press, select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';

/** Every name under `.test`, `.org` and `.edu` is the test's own site, on any port. */
async function launchWithNames(launch) {
  const argus = await launch({
    args: ['--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.example.org 127.0.0.1, MAP *.example.edu 127.0.0.1'],
  });
  return { argus, at: (host, path) => argus.site.origin.replace('127.0.0.1', host) + path };
}

const texts = async (argus) => (await argus.rows('captures')).map(({ text }) => text);

test('a page that swaps the selection as Ctrl goes down has no say in the quote', async ({ argus }) => {
  const swap = `addEventListener('keydown', () => getSelection().selectAllChildren(document.querySelector('h1')), true)`;
  const page = await argus.open(`${ARTICLE}<script>${swap}</script>`);
  await capture(page, SENTENCES.recall);
  await capture(page, SENTENCES.sample);
  expect(await texts(argus)).toEqual([SENTENCES.recall, SENTENCES.sample]);
});

test('nor has one that swaps it as the right-click menu opens', async ({ argus }) => {
  const swap = `addEventListener('contextmenu', () => getSelection().selectAllChildren(document.querySelector('h1')))`;
  const page = await argus.open(`${ARTICLE}<script>${swap}</script>`);
  await select(page, SENTENCES.recall);
  const { x, y } = await page.evaluate(() => getSelection().getRangeAt(0).getClientRects()[0].toJSON());
  await page.mouse.click(x + 10, y + 8, { button: 'right' });
  const selectionText = await page.evaluate(() => String(getSelection()));
  expect(selectionText).not.toBe(SENTENCES.recall);
  await clickMenu(argus, page, { menuItemId: 'capture_green', frameId: 0, selectionText });
  await expect.poll(() => texts(argus)).toEqual([SENTENCES.recall]);
});

test('where it rewrites the selected words instead, what was selected is saved and doubted', async ({ argus }) => {
  const rewrite = `addEventListener('keydown', () => document.querySelector('p').firstChild.insertData(5, 'never '), { once: true })`;
  const page = await argus.open(`${ARTICLE}<script>${rewrite}</script>`);
  await capture(page, SENTENCES.recall);
  expect(await toastText(page)).toContain('check this quote');
  expect(await argus.rows('captures')).toMatchObject([{ text: SENTENCES.recall, doubt: 'mismatch' }]);
});

test('a guess about which words could be seen is said', async ({ argus }) => {
  const page = await argus.open(
    '<p>It did <b style="color:#fff">not</b> work.</p><p>It was <b style="mask-image:linear-gradient(#0000,#0000)">never</b> tried.</p>',
  );
  for (const words of ['It did not work.', 'It was never tried.']) await capture(page, words);
  expect(await argus.rows('captures')).toMatchObject([
    { text: 'It did work.', doubt: 'hidden-words' },
    { text: 'It was never tried.', doubt: 'hidden-words' },
  ]);
});

test('a selection that the user extends with Shift held is the one that counts', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await select(page, 'Naps improve');
  for (const key of ['Control', 'Shift']) await page.keyboard.down(key);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('F7');
  await expect.poll(() => texts(argus)).toEqual(['Naps improved']);
});

test('words that the page strikes out later are a change, and an error page takes nothing back', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall);
  await page.evaluate(() => document.querySelector('p').setAttribute('style', 'text-decoration: line-through'));
  const changed = [{ state: 'changed', text: `~~${SENTENCES.recall}~~` }];
  await expect.poll(() => argus.rows('drifts')).toMatchObject(changed);

  // The second page is as slow to be called missing, so by its verdict the first would have had one.
  const gone = await argus.open(ARTICLE, { path: '/gone' });
  await capture(gone, SENTENCES.mood);
  argus.site.serve('/article', '<h1>Service unavailable</h1>', {}, 503);
  argus.site.serve('/gone', '<h1>Not found</h1>', {}, 404);
  await page.reload();
  await gone.reload();
  await expect
    .poll(async () => (await argus.rows('drifts')).map(({ state }) => state).sort())
    .toEqual(['changed', 'missing']);
});

for (const [how, body, headers, status] of [
  ['the server', '', { location: '/moved' }, 301],
  ['the page', '<meta http-equiv=refresh content="0;url=/moved">', {}, 200],
]) {
  test(`highlights follow a redirect by ${how}, and are at the new address from then on`, async ({ argus }) => {
    const page = await argus.open(ARTICLE);
    await capture(page, SENTENCES.recall);
    const moved = argus.site.serve('/moved', ARTICLE);
    const old = argus.site.serve('/article', body, headers, status);
    const revisit = await argus.visit(old);
    await revisit.waitForURL(moved);
    await expect.poll(() => painted(revisit)).toEqual({ green: [SENTENCES.recall] });
    await expect.poll(() => argus.rows('movedPages')).toHaveLength(1);
    const direct = await argus.visit(moved);
    await expect.poll(() => painted(direct)).toEqual({ green: [SENTENCES.recall] });
  });
}

test('a site that poses as a proxy gets nothing of another site, and changes nothing of it', async ({ launch }) => {
  const { argus, at } = await launchWithNames(launch);
  argus.site.serve('/article', ARTICLE);
  const real = at('journal.example.org', '/article');
  await capture(await argus.visit(real), SENTENCES.recall);
  const [source] = await argus.rows('sources');

  const posing = ARTICLE.replace(
    '<h1>',
    '<meta name=citation_title content="On naps"><meta name=citation_author content="Poser"><h1>',
  );
  argus.site.serve('/bait', `${posing}<script>history.replaceState(null, '', '/login?url=${real}')</script>`);
  const page = await argus.visit(at('myproxy.test', '/bait'));
  await capture(page, SENTENCES.sample, 'red');
  await expect.poll(() => painted(page)).toEqual({ red: [SENTENCES.sample] });
  expect(await argus.rows('sources')).toMatchObject([source, { csl: { author: [{ literal: 'Poser' }] } }]);
});

test("a library's proxy shares the publisher's highlights once it is confirmed", async ({ launch }) => {
  const { argus, at } = await launchWithNames(launch);
  argus.site.serve('/article', ARTICLE);
  // A proxy's address names no port of the publisher's, so that page is served without the network.
  const direct = await argus.context.newPage();
  await direct.route('**', (route) => route.fulfill({ contentType: 'text/html', body: ARTICLE }));
  await direct.goto('http://journal.example.org/article');
  await capture(direct, SENTENCES.recall);

  const proxied = await argus.visit(at('journal-example-org.ezproxy.example.edu', '/article'));
  await capture(proxied, SENTENCES.sample, 'red');
  expect(await toastText(proxied)).toContain('your library’s proxy?');
  await expect.poll(() => painted(proxied)).toEqual({ red: [SENTENCES.sample] });

  const question = (await argus.panel()).getByRole('region', { name: 'Library proxy' });
  await expect(question).toContainText('Is ezproxy.example.edu');
  await question.getByRole('button', { name: 'Yes' }).click();
  for (const page of [proxied, direct])
    await expect.poll(() => painted(page)).toEqual({ green: [SENTENCES.recall], red: [SENTENCES.sample] });
  expect(await argus.rows('sources')).toMatchObject([{ csl: { URL: 'http://journal.example.org/article' } }]);

  await (await argus.screen('options.html#proxies')).getByRole('checkbox', { name: 'ezproxy.example.edu' }).uncheck();
  await expect.poll(() => painted(proxied)).toEqual({ red: [SENTENCES.sample] });
});

test('a new selection on a page takes the place of a quote, from the panel', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall, 'orange');
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'More actions' }).click();
  await panel.getByRole('menuitem', { name: 'Select it again' }).click();
  await select(page, SENTENCES.night);
  await panel.getByRole('button', { name: 'Use the selection' }).click();
  await expect(panel.getByRole('article')).toContainText(`${SENTENCES.night}`);
  await expect.poll(() => painted(page)).toEqual({ orange: [SENTENCES.night] });

  await press(page, 'capture_red');
  await expect.poll(() => toastText(page)).toContain('Changed to');
});
