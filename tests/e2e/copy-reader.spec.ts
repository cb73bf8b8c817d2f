import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { GAP_CLASS } from '../../lib/documents/web/page/copy/vocabulary';
import { capture, test } from '../support/argus';
import { clickMenu, runCommand } from '../support/browser-controls';
import { captureSelected, plantCopy, seekWords } from '../support/copy-reader';
import { painted, paintedPoint } from '../support/highlights';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { press, select, toastText } from '../support/reading';
import { dragRegion, nthWaiting } from '../support/regions';
import { barLabels } from '../support/selection-bar';
import { SENTENCES } from '../support/site';

const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';
const FILLER = Array.from({ length: 40 }, (_, trial) => `<p>Trial ${trial} measured how long its people slept.</p>`);
const pageOf = (...paragraphs) => `<!doctype html><html lang="en"><title>On naps</title>
  <meta name="author" content="Ada Oak"><nav>Home</nav><article><h1>On naps</h1>${FILLER.join('')}
  ${paragraphs.map((text) => `<p>${text}</p>`).join('')}</article>`;

/** Captures from a page as it is served now, and waits until its copy has been kept and read. */
async function captureWithCopy(argus, html, words) {
  const known = (await argus.rows('texts')).length;
  const page = await argus.open(html);
  await capture(page, words);
  await expect.poll(() => argus.rows('texts')).toHaveLength(known + 1);
  await page.close();
  return (await argus.rows('copies')).at(-1);
}

async function tabOpenedBy(argus, control) {
  const opened = argus.context.waitForEvent('page');
  await control.click();
  return opened;
}

test('a copy from elsewhere runs no script and makes no request', async ({ argus }) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.on('connection', () => requests.push('a connection'));
  const out = `http://127.0.0.1:${server.address().port}`;
  const loading = `<img src="${out}/a" srcset="${out}/b 2x"><iframe src="${out}/c"></iframe><video src="${out}/d" poster="${out}/e"></video>
    <link rel="stylesheet" href="${out}/f"><style>@import "${out}/g"; p { background: url(${out}/h) }</style>
    <object data="${out}/i"></object><svg><image href="${out}/j"/></svg><table background="${out}/k"><tr><td>Cell</table>`;
  const hash = await plantCopy(
    argus,
    `<!doctype html><meta http-equiv="refresh" content="0; ${out}/refresh"><base href="${out}/"><link rel="preconnect" href="${out}">
    <article><script>document.title = 'ran'</script><script src="${out}/script"></script>${loading}
    <p style="position: fixed; inset: 0; background: url(${out}/style)" class="snackbar">${SENTENCES.recall}</p>
    <img src="${PIXEL}" onload="document.title = 'ran'" name="body" id="title" alt="A figure">
    <form action="${out}/form"><input name="password"><button>Send</button></form>
    <a href="javascript:document.title = 'ran'">Run</a> <a href="/options.html">Elsewhere</a> <a href="#end" ping="${out}/ping">Down</a>
    ${FILLER.join('')}<p id="end">The end</p></article>`,
    { url: `${argus.site.origin}/article` },
  );
  const reader = await argus.screen(`copy.html?kept=${hash}`);
  const article = reader.getByRole('main');
  await expect(article.getByText(SENTENCES.recall)).toHaveCSS('position', 'static');
  await expect(article.getByAltText('A figure')).toHaveJSProperty('naturalWidth', 1);
  await expect(article.locator('script, style, link, iframe, object, video, svg, form, input, button')).toHaveCount(0);
  await article.getByText('Run').click();
  await expect(article.getByText('Elsewhere')).toHaveAttribute('href', `${argus.site.origin}/options.html`);
  await article.getByText('Down').click();
  await expect(article.getByText('The end')).toBeInViewport();

  // The page's policy holds by itself, were the sanitiser to let all of that through.
  const blocked = await reader.evaluate(
    (markup) => {
      const directives = new Set();
      document
        .querySelector('main')
        .insertAdjacentHTML('beforeend', `${markup}<img src="data:," onerror="document.title = 'ran'">`);
      return new Promise((resolve) =>
        addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
          if (directives.add(effectiveDirective).size === 6) resolve([...directives].sort());
        }),
      );
    },
    loading.replace(/<iframe.*?<\/iframe>/, '<iframe src="data:,"></iframe>'),
  );
  expect(blocked).toEqual(['frame-src', 'img-src', 'media-src', 'object-src', 'script-src-attr', 'style-src-elem']);
  await expect(reader).toHaveTitle('On naps (kept copy)');
  server.close();
  expect(requests).toEqual([]);
});

test('words of a page’s whole text are selected in its copy, and one key captures exactly them', async ({ argus }) => {
  const formula =
    '<math><semantics><mi>n</mi><annotation encoding="application/x-tex">n^2</annotation></semantics></math>';
  const html = `<article><p>At first it failed. Then it worked.</p>${FILLER.join('')}
    <p>Of 10<sup>6</sup> cells,<sup><a href="#note">1</a></sup> <s>most</s> ${formula} were <q>asleep</q>.</p>
    <ul><li>One nap</li><li>Two naps</li></ul><p>At last it failed. Nobody knew why.</p>
    <hr class="${GAP_CLASS}"><p>A reader comments.</p></article>`;
  const hash = await plantCopy(argus, html, { url: `${argus.site.origin}/article` });
  const reader = await argus.screen(`copy.html?kept=${hash}`);
  for (const exact of ['Of 10⁶ cells, ~~most~~ $n^2$ were “asleep”.', '$n^2$ were', 'nap\nTwo']) {
    await seekWords(reader, { exact });
    expect(await captureSelected(argus, reader)).toMatchObject({ text: exact });
  }
  await seekWords(reader, { exact: 'it failed.', prefix: 'Two naps\n\nAt last ', suffix: ' Nobody knew why.' });
  expect((await captureSelected(argus, reader)).context.before).toMatch(/At last $/);
  await select(reader, 'knew why.\n    A reader');
  await press(reader, 'capture_red');
  await expect.poll(() => toastText(reader)).toContain('These passages do not follow each other on the page.');
  expect(await argus.rows('currentCaptures')).toEqual([]);
  expect(reader.url()).toBe(argus.urlOf(`copy.html?kept=${hash}`));
  await seekWords(reader, { exact: 'Coffee cures everything.' });
  await expect(reader.getByText('Those words could not be found in this copy.')).toBeVisible();
});

test('words of a PDF’s whole text are selected on their pages, also across a page break', async ({ argus }) => {
  const pages = Array.from({ length: 12 }, () => column([SENTENCES.mood], { y: 300 }));
  pages[7] = column(['The second trial was larger. It found that short naps im-'], { y: 150 });
  pages[8] = column(['proved recall in the young. The old slept on.'], { y: 700 });
  const page = await argus.visit(servePdf(argus, '/naps.pdf', makePdf(pages)));
  await captureInPdf(page, await readerIn(page), ['Mood was']);
  await expect.poll(() => argus.rows('copies')).toHaveLength(1);
  const [{ hash }] = await argus.rows('copies');
  await expect.poll(() => argus.rows('files')).toContainEqual({ hash });
  const reader = await argus.screen(`reader.html?kept=${hash}`);

  const exact = 'It found that short naps improved recall in the young.';
  await seekWords(reader, { exact }, { kind: 'pdf', page: 8, lastPage: 9 });
  expect(await captureSelected(argus, reader)).toMatchObject({ text: exact, locator: { page: 8, lastPage: 9 } });
  await seekWords(reader, { exact: 'unchanged after' }, { kind: 'pdf', page: 3 });
  expect(await captureSelected(argus, reader)).toMatchObject({ text: 'unchanged after', locator: { page: 3 } });
  await seekWords(reader, { exact: 'Coffee cures everything.' }, { kind: 'pdf', page: 11 });
  await expect(reader.getByText('Those words could not be found on this page.')).toBeVisible();
  await expect(reader.locator('.page-field')).toHaveValue('11');
});

test('a capture from a copy is the page’s own, by any trigger, and changes neither record nor copies', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const html = pageOf(...Object.values(SENTENCES));
  const copy = await captureWithCopy(argus, html, SENTENCES.recall);
  const [sources, [first]] = [await argus.rows('sources'), await argus.rows('captures')];
  const panel = await argus.panel();
  await panel.getByRole('article').hover();
  await panel.getByRole('article').getByRole('button', { name: 'More actions' }).click();
  const reader = await tabOpenedBy(argus, panel.getByRole('menuitem', { name: 'Open the kept copy' }));
  await expect.poll(() => paintedPoint(reader)).toMatchObject({ isInView: true });
  await panel.close();
  const { x, y } = await paintedPoint(reader);
  await reader.mouse.click(x, y);
  await expect.poll(() => barLabels(reader)).toContain('Delete');

  await capture(reader, SENTENCES.recall, 'orange');
  expect(await toastText(reader)).toContain('Changed to');
  const triggers = [
    [SENTENCES.mood, () => press(reader, 'capture_green')],
    [SENTENCES.sample, () => runCommand(argus, reader, 'capture_red')],
    [SENTENCES.night, () => argus.run('press', 'capture_orange')],
    [
      'Trial 3 measured',
      () => clickMenu(argus, reader, { menuItemId: 'capture_green', selectionText: 'Trial 3 measured' }),
    ],
  ];
  for (const [text, trigger] of triggers) {
    await select(reader, text);
    await trigger();
    const { sourceId, url, title, pageKey } = first;
    await expect
      .poll(async () => (await argus.rows('captures')).at(-1))
      .toMatchObject({ text, sourceId, url, title, pageKey });
  }
  const all = {
    green: [SENTENCES.mood, 'Trial 3 measured'],
    orange: [SENTENCES.night, SENTENCES.recall],
    red: [SENTENCES.sample],
  };
  await expect.poll(() => painted(reader)).toEqual(all);
  await reader.getByRole('button', { name: 'More' }).click();
  await reader.getByRole('menuitem', { name: 'Capture region' }).click();
  await dragRegion(reader, [300, 200], [500, 300]);
  await nthWaiting(argus, 1);
  const saving = await argus.panel();
  await saving.getByRole('button', { name: 'Save', exact: true }).click();
  await expect
    .poll(async () => (await argus.rows('captures')).at(-1))
    .toMatchObject({ kind: 'region', sourceId: first.sourceId, url: first.url });
  await saving.close();
  const live = await tabOpenedBy(argus, reader.getByRole('button', { name: 'Live page' }));
  await expect.poll(() => painted(live)).toEqual(all);
  expect(await argus.rows('missingCopies')).toEqual([]);
  expect(await argus.rows('drifts')).toEqual([]);
  expect(await argus.rows('sources')).toEqual(sources);
  expect(await argus.rows('copies')).toEqual([copy]);

  await reader.bringToFront();
  await reader.getByRole('button', { name: 'More' }).click();
  await reader.getByRole('menuitem', { name: 'Delete this copy' }).click();
  await expect(reader.getByText('It has been deleted')).toBeVisible();
  await reader.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => painted(reader)).toEqual(all);
});

test('the copy that holds a quote opens when its page is gone, out of reach or without it', async ({ argus }) => {
  const old = await captureWithCopy(argus, pageOf(SENTENCES.recall, SENTENCES.mood), SENTENCES.recall);
  const fresh = await captureWithCopy(
    argus,
    pageOf('Mood was lifted after the nap.', SENTENCES.night),
    SENTENCES.night,
  );
  const panel = await argus.panel();
  const cardOf = (hasText) => panel.getByRole('article').filter({ hasText });
  const urlOf = ({ hash }) => argus.urlOf(`copy.html?kept=${hash}`);

  const live = await tabOpenedBy(argus, cardOf(SENTENCES.recall).locator('.card-source'));
  const reader = await tabOpenedBy(
    argus,
    cardOf(SENTENCES.recall).getByRole('note').getByRole('button', { name: 'Open the kept copy' }),
  );
  await expect(reader).toHaveURL(urlOf(old));
  await expect.poll(() => painted(reader)).toEqual({ green: [SENTENCES.recall] });
  await expect(live).toHaveURL(old.url);
  await live.close();

  await reader.getByRole('button', { name: 'What changed' }).click();
  const changes = reader.getByRole('dialog', { name: 'What changed' });
  await expect(changes.getByRole('status')).toHaveText('1 paragraph edited, 1 added, 1 removed.');
  await expect(changes.locator('del')).toHaveText([SENTENCES.recall, 'unchanged']);
  await expect(changes.locator('ins')).toHaveText(['lifted', SENTENCES.night]);
  await expect(changes.getByText('Trial 7 measured')).toBeHidden();
  await changes.getByRole('button', { name: /unchanged paragraphs/ }).click();
  await expect(changes.getByText('Trial 7 measured')).toBeVisible();
  await reader.keyboard.press('Escape');
  await reader.getByLabel('The copy of').selectOption(fresh.hash);
  await expect(reader.getByRole('main')).toContainText(SENTENCES.night);
  await reader.close();

  for (const [note, spoil] of [
    ['The page is gone.', () => argus.site.remove('/article')],
    ['The page is gone.', () => argus.site.serve('/article', 'Withdrawn', { 'cache-control': 'no-store' }, 410)],
    ['The page could not be reached.', () => argus.site.close()],
  ]) {
    spoil();
    const tab = await tabOpenedBy(argus, cardOf(SENTENCES.night).locator('.card-source'));
    await expect.poll(() => tab.url()).toBe(urlOf(fresh));
    await expect(tab.getByText(note)).toBeVisible();
    await expect.poll(() => paintedPoint(tab)).toMatchObject({ isInView: true });
    await tab.close();
  }
});

test('a source lists its copies, and Needs a look shows the latest', async ({ argus }) => {
  await captureWithCopy(argus, pageOf(SENTENCES.recall), SENTENCES.recall);
  const fresh = await captureWithCopy(argus, pageOf(SENTENCES.night), SENTENCES.night);
  const workspace = await argus.screen('workspace.html#sources');
  await workspace.locator('.source-link').click();
  const copies = workspace.getByRole('region', { name: 'Kept copies' }).getByRole('listitem');
  await expect(copies).toHaveText([/Page · \d+ kB · \d+ words/, /Page · \d+ kB · \d+ words/]);
  await copies.getByRole('button', { name: 'What changed' }).click();
  await expect(workspace.getByRole('dialog').locator('ins')).toHaveText([SENTENCES.night]);
  await workspace.keyboard.press('Escape');

  const open = copies.first().getByRole('button', { name: 'Open' });
  const reader = await tabOpenedBy(argus, open);
  await expect(reader).toHaveURL(argus.urlOf(`copy.html?kept=${fresh.hash}`));
  const { length } = argus.context.pages();
  await workspace.bringToFront();
  await open.click();
  const worker = await argus.worker();
  await expect
    .poll(() => worker.evaluate(async () => (await chrome.tabs.query({ active: true }))[0].url))
    .toBe(reader.url());
  expect(argus.context.pages()).toHaveLength(length);

  await workspace.bringToFront();
  await copies
    .last()
    .getByRole('button', { name: /Delete the copy/ })
    .click();
  await expect(copies).toHaveCount(1);
  await workspace.getByRole('button', { name: /Needs a look/ }).click();
  await expect(workspace.frameLocator('iframe').getByRole('main')).toContainText(SENTENCES.night);

  await worker.evaluate(() => chrome.storage.local.set({ sitesNotCopied: ['127.0.0.1'] }));
  await workspace.goBack();
  await copies.getByRole('button', { name: /Delete the copy/ }).click();
  await expect(workspace.getByText('No copy is kept. Keeping them is switched off for this site')).toBeVisible();
});
