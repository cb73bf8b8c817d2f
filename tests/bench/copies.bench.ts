// Copies of saved web articles, through the built extension. DIR has NAME.html beside NAME.json, which gives its `url`
// and snippets that are `inArticle` and `notInArticle`. Each page is shown under its own address, and no request leaves
// the browser. A fault goes to stderr.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { settledCopies, textOf } from '../support/copies';
import { Argus } from '../support/launch';
import { press, toastText } from '../support/reading';
import { percentile, round } from './figures';

const bare = (text) => text.normalize('NFKC').replace(/[\s\u00ad\u200b]/g, '');

/** Selects some words of the page's longest text, as a reader would, and knows nothing of the snippets. */
function selectSome() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const shown = [];
  while (texts.nextNode()) {
    const { parentElement, data } = texts.currentNode;
    if (parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && data.trim().length > 20)
      shown.push(texts.currentNode);
  }
  const node = shown.find(({ data }) => data.trim().length > 200) ?? shown.sort((a, b) => b.length - a.length)[0];
  const start = node?.data.search(/\S/);
  if (node) getSelection().setBaseAndExtent(node, start, node, Math.min(node.length, start + 120));
}

const TRACED = { categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'] };

/** Of the thread that set the mark: by the clock, and in processor time, which other programs do not add to. */
function longestTaskIn(trace) {
  const { traceEvents } = JSON.parse(trace);
  const mark = traceEvents.find(({ name }) => name === 'this thread');
  const tasks = traceEvents.filter(({ name, pid, tid }) => name === 'RunTask' && pid === mark.pid && tid === mark.tid);
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  return { clock: longest('dur'), processor: longest('tdur') };
}

export async function run(directory) {
  if (!directory) throw new Error('Usage: npm run bench -- copies DIR');
  const argus = await Argus.launch();
  const worker = await argus.worker();
  const keepPages = (keepsPages) => worker.evaluate((items) => chrome.storage.local.set(items), { keepsPages });
  const [kept, strays, tasks, seconds, sizes, held] = [[], [], [], [], [], []];
  const names = readdirSync(directory).filter((name) => name.endsWith('.html'));
  for (const name of names) {
    const { url, inArticle, notInArticle } = JSON.parse(readFileSync(join(directory, name.replace(/html$/, 'json'))));
    const page = await argus.context.newPage();
    await page.route(/^https?:/, (route) =>
      route.request().isNavigationRequest() && !route.request().frame().parentFrame()
        ? route.fulfill({ contentType: 'text/html; charset=utf-8', body: readFileSync(join(directory, name)) })
        : route.abort(),
    );
    await page.goto(url);
    await page.evaluate(selectSome);
    const known = new Set((await argus.rows('copies')).map(({ id }) => id));
    // A first press, with copies off, pays for what any capture needs. The second is timed whole, with its copy.
    await keepPages(false);
    await press(page, 'capture_red');
    await expect.poll(() => toastText(page), { intervals: [50] }).toBeTruthy();
    await page.waitForFunction(() => CSS.highlights.size > 0, undefined, { timeout: 2000 }).catch(() => {});
    await page.waitForTimeout(150);
    await keepPages(true);
    await argus.context.browser().startTracing(page, TRACED);
    await page.evaluate(() => void performance.mark('this thread'));
    const startedAt = Date.now();
    await press(page, 'capture_green');
    await page.waitForTimeout(200);
    const copy = (await settledCopies(argus)).find(({ id }) => !known.has(id));
    tasks.push(longestTaskIn(await argus.context.browser().stopTracing()));
    if (tasks.at(-1).processor > 50) console.error(`${name}: a task of ${round(tasks.at(-1).processor)} ms`);
    if (!copy) console.error(`${name}: no copy. ${await toastText(page)}`);
    await page.close();
    const text = copy ? bare((await textOf(argus, copy)).text) : '';
    if (copy) {
      const stored = (await argus.rows('texts')).find(({ copyId }) => copyId === copy.id);
      seconds.push(Date.parse(stored.createdAt) - startedAt);
      sizes.push(copy.size / 1000);
      held.push(text.includes(bare((await argus.rows('captures')).at(-1).text)));
    }
    for (const words of inArticle) {
      kept.push(text.includes(bare(words)));
      if (!kept.at(-1)) console.error(`${name} lacks ${JSON.stringify(words)}`);
    }
    for (const words of notInArticle) strays.push(text.includes(bare(words)));
  }
  await argus.close();
  const share = (list) => round((100 * list.filter(Boolean).length) / list.length);
  return {
    articles: names.length,
    copies: sizes.length,
    inArticleKept: share(kept),
    notInArticleKept: share(strays),
    quotesHeld: share(held),
    longestTaskMs: percentile(
      tasks.map(({ clock }) => clock),
      100,
    ),
    longestTaskProcessorMs: percentile(
      tasks.map(({ processor }) => processor),
      100,
    ),
    keptAfterMedianMs: percentile(seconds, 50),
    keptAfterP95Ms: percentile(seconds, 95),
    medianKilobytes: percentile(sizes, 50),
  };
}
