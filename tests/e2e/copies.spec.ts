import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { keptFile, settledCopies, textOf } from '../support/copies';
import { column, makePdf } from '../support/make-pdf';
import { press, select } from '../support/reading';
import { saveRegion } from '../support/regions';
import { SENTENCES } from '../support/site';

const FILLER = 'The adults slept in a quiet room, and a nurse noted when each of them woke and how they felt. ';
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><rect width="99" height="99"/></svg>';

const pageWith = (more = '') => `<!doctype html><html lang="en"><title>On naps</title>
  <nav><a href="/">Home</a> <a href="/all">All studies</a></nav>
  <article><h1>On naps</h1><p id="clock">Updated 3 minutes ago</p>
  <p id="first">${SENTENCES.recall} ${SENTENCES.mood} ${FILLER.repeat(6)}</p>${more}
  <h2>Limits</h2><p>${SENTENCES.sample} ${FILLER.repeat(6)}</p></article>
  <section id="comments"><div class="comment"><b>Ash</b><p>I never nap at my desk.</p></div></section>
  <footer id="advert">Buy a pillow</footer>`;

test('a capture keeps a copy with its pictures and its text, and asks for nothing that the page had not loaded', async ({
  argus,
}) => {
  const asked = [];
  for (const path of ['/own.svg', '/other.svg', '/lazy.svg'])
    argus.site.serve(path, (response) => {
      asked.push(path);
      response.writeHead(200, { 'content-type': 'image/svg+xml', 'cache-control': 'no-store' }).end(PICTURE);
    });
  const page = await argus.open(
    pageWith(`<img src="/own.svg" alt="Recall"><p>${FILLER}</p><img src="${argus.site.otherOrigin}/other.svg">
      <p style="margin-bottom: 20000px">${FILLER}</p><img src="/lazy.svg" loading="lazy" width="200" height="100">`),
  );
  asked.length = 0;
  await capture(page, SENTENCES.recall);
  const [copy] = await settledCopies(argus);
  const [{ sourceId }] = await argus.rows('captures');
  expect(copy).toMatchObject({ type: 'text/html', sourceId, url: page.url(), title: 'On naps' });
  expect(copy.problem).toContain('It lacks 2 pictures');
  expect(asked).toEqual(['/own.svg']);
  const html = await keptFile(argus, copy.hash);
  expect(html.match(/<img [^>]*>/g)).toEqual([expect.stringMatching(/src="data:image\/webp;base64,.*alt="Recall"/)]);
  expect(html).not.toMatch(/All studies|pillow|never nap/);
  const { text, places } = await textOf(argus, copy);
  expect(text).toContain(`${SENTENCES.recall} ${SENTENCES.mood}`);
  expect(places.map(({ heading }) => heading)).toEqual(['On naps', 'Limits']);
});

test('a page gets a new copy only when its article has changed, or its copy lacks the quote', async ({ argus }) => {
  const page = await argus.open(pageWith());
  const write = (id, words) => page.evaluate(([at, text]) => document.getElementById(at).append(text), [id, words]);
  await capture(page, SENTENCES.recall);
  await settledCopies(argus);
  await write('advert', ' today');
  await write('clock', ', at 12:04');
  await capture(page, SENTENCES.mood);
  expect(await settledCopies(argus)).toHaveLength(1);

  await capture(page, 'I never nap');
  expect((await textOf(argus, (await settledCopies(argus))[1])).text).toContain('Ash\n\nI never nap at my desk.');

  await write('first', 'This was corrected.');
  await capture(page, SENTENCES.sample);
  await page.waitForTimeout(1000);
  await page.close();
  const copies = await settledCopies(argus);
  expect(copies).toHaveLength(3);
  expect((await textOf(argus, copies[2])).text).toMatch(/This was corrected.*I never nap/s);
});

test('captures in quick succession are all in the latest copy, though the page is then closed', async ({ argus }) => {
  const page = await argus.open(pageWith());
  for (const words of [SENTENCES.recall, SENTENCES.mood, 'I never nap']) await capture(page, words);
  await page.waitForTimeout(1000);
  await page.close();
  const copies = await settledCopies(argus);
  expect((await textOf(argus, copies.at(-1))).text).toMatch(/Naps improved recall.*I never nap/s);
});

test('a quote from a frame is in the copy of the page around it', async ({ argus }) => {
  argus.site.serve('/inner', `<p>${SENTENCES.night} It was so for all.</p>`);
  const page = await argus.open(pageWith(`<iframe src="${argus.site.otherOrigin}/inner"></iframe>`));
  await page.frames()[1].locator('p').click({ clickCount: 3 });
  await page.keyboard.press('Control+Shift+F7');
  await expect.poll(() => argus.rows('copies')).toHaveLength(1);
  const { text } = await textOf(argus, (await argus.rows('copies'))[0]);
  expect(text).toContain(SENTENCES.recall);
  expect(text).toContain(`\f${SENTENCES.night} It was so for all.`);
});

test('a page of 20 MB has its beginning and the quote kept, and the limit is named', async ({ argus }) => {
  test.slow();
  const bulk = `<p style="content-visibility: auto">${FILLER.repeat(40)}</p>`.repeat(5300);
  const page = await argus.open(`<title>A long book</title>${bulk}<p id="end">${SENTENCES.night}</p>`);
  await page.evaluate(() => getSelection().selectAllChildren(document.getElementById('end')));
  await page.keyboard.press('Control+Shift+F7');
  await expect.poll(() => argus.rows('copies'), { timeout: 60_000 }).toHaveLength(1);
  const [copy] = await argus.rows('copies');
  expect(copy.problem).toContain('2,000,000 characters');
  expect((await textOf(argus, copy)).text.slice(-60)).toContain(`\f${SENTENCES.night}`);
});

test('every kept PDF is read in the background, or says why it cannot be', async ({ argus }) => {
  const files = {
    'naps.pdf': makePdf([column([SENTENCES.recall]), column([SENTENCES.night])]),
    'scan.pdf': makePdf([[]]),
    'locked.pdf': makePdf([column([SENTENCES.mood])], { password: 'secret' }),
    'damaged.pdf': Buffer.from('%PDF-1.7 and no more'),
  };
  await capture(await argus.open(pageWith()), SENTENCES.recall);
  const [{ problem, edition, ...pageCopy }] = await settledCopies(argus);
  // As an earlier version left them: a row and a file, and no text.
  await (await argus.worker()).evaluate(
    async ([row, contents]) => {
      const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open('argus'));
      for (const [name, numbers] of contents) {
        const bytes = new Uint8Array(numbers);
        const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).toHex();
        const writing = database.transaction(['copies', 'files', 'fileParts'], 'readwrite');
        const type = 'application/pdf';
        writing.objectStore('copies').put({ ...row, id: `copy_${hash}`, hash, size: bytes.length, type, name });
        writing.objectStore('fileParts').put({ hash, offset: 0, content: new Blob([bytes]) });
        await settled(writing.objectStore('files').put({ hash }));
      }
      database.close();
    },
    [pageCopy, Object.entries(files).map(([name, bytes]) => [name, [...bytes]])],
  );
  await argus.restart();
  const copies = await argus.rows('copies');
  const read = (wanted) =>
    textOf(
      argus,
      copies.find(({ name }) => name === wanted),
    );
  const { text, places } = await read('naps.pdf');
  expect(text.slice(places[1].start)).toBe(SENTENCES.night);
  expect(places[1].locator).toEqual({ kind: 'pdf', page: 2 });
  expect((await read('scan.pdf')).problem).toContain('scan');
  expect((await read('locked.pdf')).problem).toContain('password');
  expect((await read('damaged.pdf')).problem).toContain('damaged');
});

test('a region and a claim keep a copy too, and a chat does not', async ({ argus }) => {
  const chat = await argus.open(`<div data-message-author-role="user">Do naps help?</div>
    <div data-message-author-role="assistant"><div class="markdown">${FILLER}</div></div>`);
  await capture(chat, 'Do naps help?');
  await saveRegion(argus, await argus.open(pageWith(), { path: '/region' }));
  const page = await argus.open(pageWith(), { path: '/claim' });
  await select(page, SENTENCES.mood);
  await press(page, 'reserved');
  const paths = async () => (await settledCopies(argus)).map(({ url }) => new URL(url).pathname).sort();
  await expect.poll(paths).toEqual(['/claim', '/region']);
  expect(await argus.rows('missingCopies')).toEqual([]);
});

test('a source says why it has no copy of a page that was closed before Save', async ({ argus }) => {
  const page = await argus.open(pageWith());
  const panel = await argus.panel();
  await select(page, SENTENCES.mood);
  await panel.evaluate(async (url) => {
    const [{ id }] = await chrome.tabs.query({ url });
    await chrome.runtime.sendMessage({ id: 1, type: 'attachSelection', data: id, timestamp: 1 });
  }, page.url());
  await page.close();
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  const view = await argus.screen('workspace.html#sources');
  await view.getByText('On naps').first().click();
  await expect(view.getByRole('region', { name: 'Kept copies' })).toContainText('closed or left before');
});

test('copies are switched off for a site or for all, and deleted, in Settings', async ({ argus }) => {
  const page = await argus.open(pageWith());
  await capture(page, SENTENCES.recall);
  await settledCopies(argus);
  const section = (await argus.screen('options.html#copies')).getByRole('region', { name: 'Copies' });
  await expect(section).toContainText(/Copies of pages1 · \d kB/);
  await section.getByText('Copies from 1 site').click();
  await section.getByRole('button', { name: 'Keep no more copies of 127.0.0.1' }).click();
  await section.getByRole('button', { name: 'Delete the copies of 127.0.0.1' }).click();
  await expect(section).toContainText('Copies of pages0');
  await capture(page, SENTENCES.mood);
  expect(await settledCopies(argus)).toEqual([]);

  await section.getByRole('button', { name: 'Keep copies of 127.0.0.1' }).click();
  await section.getByRole('checkbox').uncheck();
  await capture(page, SENTENCES.sample);
  expect(await settledCopies(argus)).toEqual([]);
  await section.getByRole('checkbox').check();
  await capture(page, 'a quiet room');
  expect(await settledCopies(argus)).toHaveLength(1);
});

test('a copy and its text reach the mirror and another computer, and leave them all with the trash', async ({
  launch,
}) => {
  const options = { host: true, config: { sync_dir: 'shared' } };
  const computers = [await launch(options), await launch(options)];
  const [laptop, desktop] = computers;
  await capture(await laptop.open(pageWith()), SENTENCES.recall);
  const [copy] = await settledCopies(laptop);
  const hashes = [copy.hash, (await textOf(laptop, copy)).hash].sort();

  /** Carries each computer's own folder to the other, as a folder service does, and says where the files are. */
  async function whereabouts() {
    const found = [];
    for (const [index, argus] of computers.entries()) {
      const [{ computerId = 'none' }] = await argus.rows('clock');
      const [own, other] = [argus, computers[1 - index]].map(({ home }) => join(home, 'shared', computerId));
      if (existsSync(own)) cpSync(own, other, { recursive: true, filter: (path) => !path.endsWith('.tmp') });
      const mirror = join(argus.home, 'sessions', (await argus.rows('identity'))[0].libraryId);
      found.push((await argus.rows('files')).map(({ hash }) => hash).sort());
      for (const folder of argus === laptop ? [mirror, own] : [mirror])
        found.push(hashes.filter((hash) => existsSync(join(folder, 'files', hash))));
    }
    return found;
  }
  await expect.poll(whereabouts, { timeout: 60_000 }).toEqual(Array(5).fill(hashes));

  await (await desktop.screen('options.html#copies'))
    .getByRole('button', { name: 'Delete all copies of pages' })
    .click();
  const trash = await desktop.screen('workspace.html#trash');
  await expect(trash.getByRole('list', { name: 'Deleted' })).toContainText('Copy of a page');
  await trash.getByRole('button', { name: 'Empty the trash…' }).click();
  await trash.getByRole('button', { name: 'Delete for good' }).click();
  await expect.poll(whereabouts, { timeout: 60_000 }).toEqual(Array(5).fill([]));
});
