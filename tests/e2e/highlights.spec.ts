import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { painted, paintedPoint } from '../support/highlights';
import { press, select, toastText } from '../support/reading';
import { barLabels, clickBar } from '../support/selection-bar';
import { ARTICLE, SENTENCES } from '../support/site';

const { recall, mood, sample, night } = SENTENCES;
const STRICT = { 'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'" };
const cardOf = (panel, words) => panel.getByRole('article').filter({ hasText: words });

async function scriptsIn(page) {
  const session = await page.context().newCDPSession(page);
  const urls = [];
  session.on('Debugger.scriptParsed', ({ url }) => urls.push(url.split('/').at(-1)));
  await session.send('Debugger.enable');
  await session.detach();
  return urls;
}

test('captures are painted at once, follow the library, and return after a restart', async ({ argus }) => {
  const panel = await argus.panel();
  const page = await argus.open(ARTICLE, { headers: STRICT });
  const url = page.url();
  const markup = await page.locator('body').innerHTML();
  const overlapping = 'every age group. Mood was unchanged';

  await capture(page, recall);
  await capture(page, overlapping, 'orange');
  await capture(page, sample);
  await expect.poll(() => painted(page)).toEqual({ green: [recall, sample], orange: [overlapping] });
  await capture(page, recall, 'red');
  await cardOf(panel, sample).getByRole('button', { name: 'Delete' }).click();
  const kept = { red: [recall], orange: [overlapping] };
  await expect.poll(() => painted(page)).toEqual(kept);

  await argus.restart();
  const other = await argus.open(ARTICLE, { path: '/copy' });
  const again = await argus.visit(`${url}?utm_source=letter#top`);
  await expect.poll(() => painted(again)).toEqual(kept);
  expect(await again.locator('body').innerHTML()).toBe(markup);
  expect(await scriptsIn(again)).toContain('highlights.js');
  expect((await scriptsIn(other)).filter((name) => name.endsWith('.js'))).toEqual(['every-frame.js']);

  await again.goto(other.url());
  await argus.stopWorker();
  await again.goBack({ waitUntil: 'commit' });
  await expect.poll(() => painted(again)).toEqual(kept);
});

test('frames and shadow roots paint their own captures and no others', async ({ argus }) => {
  argus.site.serve('/framed', ARTICLE);
  const page = await argus.open(`<!doctype html><title>Around</title><p>${recall}</p>
    <div><template shadowrootmode="open"><p>${night}</p></template></div>
    <sealed-note style="display: block"><template shadowrootmode="closed">${sample}</template></sealed-note>
    <iframe name="far" src="${argus.site.otherOrigin}/framed" width="700" height="300"></iframe>
    <iframe name="near" srcdoc="<p>${mood}</p>"></iframe>`);
  for (const [name, words] of [
    ['far', recall],
    ['near', mood],
  ]) {
    await page.frame(name).getByText(words).click();
    await select(page.frame(name), words);
    await press(page, 'capture_green');
    await expect.poll(() => painted(page.frame(name))).toEqual({ green: [words] });
  }
  await page.getByText(night).click({ clickCount: 3 });
  await press(page, 'capture_red');
  await page.locator('sealed-note').click({ clickCount: 3, position: { x: 9, y: 9 } });
  await press(page, 'capture_orange');
  await expect.poll(() => argus.rows('captures')).toHaveLength(4);

  await page.reload();
  await expect.poll(() => painted(page)).toEqual({ red: [night], orange: [sample] });
  await expect.poll(() => painted(page.frame('far'))).toEqual({ green: [recall] });
  await expect.poll(() => painted(page.frame('near'))).toEqual({ green: [mood] });
});

test('a page that loads late, or navigates in place, is painted and never called missing', async ({ argus }) => {
  const app = (delay) => `<!doctype html><title>App</title><link rel="canonical" href="/view.php?id=7"><main></main>
    <script>
      const show = () => setTimeout(() => {
        document.querySelector('main').textContent = location.search.endsWith('1.2') ? '${recall}' : '${sample}';
      }, ${delay});
      const go = (section) => { history.pushState({}, '', '?id=7&section=' + section); show(); };
      show();
    </script>`;
  const page = await argus.visit(`${argus.site.serve('/view.php', app(0))}?id=7&section=1.2`);
  await page.getByText(recall).waitFor();
  await capture(page, recall);
  await page.evaluate(() => go('1.3'));
  await page.getByText(sample).waitFor();
  await expect.poll(() => painted(page)).toEqual({});
  await capture(page, sample, 'red');
  const sibling = await argus.visit(page.url());
  await page.evaluate(() => go('1.2'));
  await expect.poll(() => painted(page)).toEqual({ green: [recall] });

  // A page that has really lost its words loads later, so its verdict comes after any on the slow page.
  const gone = await argus.open(ARTICLE, { path: '/gone' });
  await capture(gone, mood);
  const goneId = (await argus.rows('captures')).at(-1).id;
  argus.site.serve('/gone', '<h1>Not found</h1>', {}, 404);
  argus.site.serve('/view.php', app(2000));
  await page.reload();
  await gone.reload();
  const called = new Set();
  async function calledMissing() {
    for (const { captureId } of await argus.rows('drifts')) called.add(captureId);
    return [...called];
  }
  await expect.poll(calledMissing, { intervals: [100] }).toEqual([goneId]);
  expect([await painted(page), await painted(sibling)]).toEqual([{ green: [recall] }, { red: [sample] }]);
});

test('a card shows what the page has changed or lost, until the page has it again', async ({ argus }) => {
  const rise = 'Recall rose by 12% after a nap.';
  const alpha = 'Team Alpha finished the task in under an hour.';
  const first = `${ARTICLE}<p>${rise}</p><p>${alpha} ${alpha.replace('Alpha', 'Beta')}</p>`;
  const panel = await argus.panel();
  const page = await argus.open(first);
  for (const words of [rise, recall, alpha]) await capture(page, words);

  argus.site.serve(
    '/article',
    first.replace('12%', '2%').replace('Naps improved', 'Naps never improved').replace(alpha, ''),
  );
  await page.reload();

  await expect(cardOf(panel, rise).getByRole('deletion')).toHaveText('12%');
  await expect(cardOf(panel, rise).getByRole('insertion')).toHaveText('2%');
  await expect(cardOf(panel, rise).getByRole('blockquote')).toHaveText(rise);
  await expect(cardOf(panel, recall).getByRole('insertion')).toHaveText('never');
  await expect(cardOf(panel, alpha).getByRole('note')).toContainText('Missing from the page');
  const edited = [recall.replace('Naps', 'Naps never'), rise.replace('12', '2')];
  expect(await painted(page)).toEqual({ green: edited, changed: edited });

  await cardOf(panel, recall).getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => argus.rows('drifts')).toHaveLength(2);
  argus.site.serve('/article', first);
  await page.reload();
  await expect(panel.getByRole('note')).toHaveCount(0);
});

test('a click on a highlight finds its card, and links and selecting work as before', async ({ argus }) => {
  const page = await argus.open(ARTICLE.replace(mood, `<a href="#notes">${mood}</a>`));
  await capture(page, mood, 'red');
  await capture(page, sample);
  await expect.poll(() => painted(page)).toEqual({ red: [mood], green: [sample] });
  const { x, y } = await paintedPoint(page);

  await page.mouse.click(x, y);
  await expect.poll(() => barLabels(page)).toContain('Show its card');
  expect(await argus.openPanels()).toEqual([]);
  await clickBar(page, 'Show its card');
  const sought = (await argus.sidePanel()).locator('.sought');
  await expect(sought).toContainText(sample);

  await capture(page, night, 'orange');
  await expect.poll(() => painted(page)).toHaveProperty('orange');
  const point = await paintedPoint(page, 'orange');
  await page.getByRole('link').click();
  await expect(page).toHaveURL(/#notes$/);
  const other = await argus.visit(page.url());
  await expect.poll(() => painted(other)).toHaveProperty('orange');
  const worker = await argus.worker();
  await worker.evaluate(() => {
    globalThis.clickedTabs = [];
    chrome.runtime.onMessage.addListener(
      ({ type }, { tab }) => void (type === 'highlightClicked' && clickedTabs.push(tab.id)),
    );
  });
  await page.mouse.dblclick(point.x, point.y);
  expect(night).toContain(await page.evaluate(() => getSelection().toString()));
  // A click in another tab waits as long for a second one, so it arrives after anything that the double click sent.
  const there = await paintedPoint(other, 'orange');
  await other.mouse.click(there.x, there.y);
  await expect(sought).toContainText(night);
  const newestTab = await worker.evaluate(async () => Math.max(...(await chrome.tabs.query({})).map(({ id }) => id)));
  await expect.poll(() => worker.evaluate(() => clickedTabs)).toEqual([newestTab]);
});

test('Open source scrolls to the passage, and the copied link does so without ARGUS', async ({
  argus,
  page: plain,
}) => {
  const filler = (count) => 'Nothing of note happened on this day.\n'.repeat(count);
  const panel = await argus.panel();
  const page = await argus.open(`<!doctype html><title>Log</title><pre>${filler(300)}${recall}\n${filler(900)}</pre>`);
  await capture(page, recall);
  await page.evaluate(() => scrollTo(0, 0));
  const choose = async (name) => {
    await panel.bringToFront();
    await panel.getByRole('button', { name: 'More actions' }).click();
    await panel.getByRole('menuitem', { name }).click();
  };

  const tabs = argus.context.pages().length;
  await choose('Open source');
  await expect.poll(() => paintedPoint(page)).toMatchObject({ isInView: true });
  expect(argus.context.pages()).toHaveLength(tabs);

  await page.close();
  const [opened] = await Promise.all([argus.context.waitForEvent('page'), choose('Open source')]);
  await opened.waitForURL(/article/);
  await expect.poll(() => paintedPoint(opened)).toMatchObject({ isInView: true });

  await choose('Copy link');
  await expect(panel.getByText('Link copied')).toBeVisible();
  await opened.bringToFront();
  await opened.setContent('<input autofocus>');
  await opened.getByRole('textbox').press('ControlOrMeta+V');
  await plain.goto(await opened.getByRole('textbox').inputValue());
  await expect.poll(() => plain.evaluate(() => scrollY)).toBeGreaterThan(3000);
});

test('the panel narrows to this page, and switches ARGUS off for its site', async ({ argus }) => {
  const elsewhere = await argus.visit(argus.site.serve('/other', ARTICLE).replace('127.0.0.1', 'localhost'));
  await capture(elsewhere, mood);
  const page = await argus.open(`${ARTICLE}<script>onkeydown = ({ code }) => (document.title = code)</script>`);
  await capture(page, recall);
  await press(page, 'toggle_panel');
  const panel = await argus.sidePanel();

  await panel.getByRole('button', { name: 'This page' }).click();
  await expect(panel.getByRole('blockquote')).toHaveText([recall]);
  await elsewhere.bringToFront();
  await expect(panel.getByRole('blockquote')).toHaveText([mood]);
  await page.bringToFront();

  await panel.getByRole('button', { name: 'Menu', exact: true }).click();
  await panel.getByRole('menuitem', { name: 'Switch off for 127.0.0.1' }).click();
  await expect(panel.getByText('ARGUS is off for 127.0.0.1')).toBeVisible();
  await expect.poll(() => painted(page)).toEqual({});
  expect(await painted(elsewhere)).toEqual({ green: [mood] });
  await select(page, sample);
  await press(page, 'capture_red');
  await expect(page).toHaveTitle('F9');
  await panel.getByRole('button', { name: /Strong objection/ }).click();
  await expect.poll(() => toastText(page)).toContain('ARGUS is off for this site');
  expect(await argus.rows('captures')).toHaveLength(2);

  const settings = await argus.screen('options.html');
  await settings.getByRole('button', { name: 'Switch on for 127.0.0.1' }).click();
  await expect.poll(() => painted(page)).toEqual({ green: [recall] });
  await capture(page, sample, 'red');
});
