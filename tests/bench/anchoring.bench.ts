// Locates 200 quotes on the largest page of DIR/pages: as it was, restructured, and with every quote edited.
import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { bundleForPage } from '../support/page-module';
import { browserPath, OFFLINE_FLAGS } from '../support/programs';
import { percentile, round } from './figures';

const QUOTES = 200;
const RUNS = 5;

// Runs in the page.
async function measure({ change, count }) {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const passages = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim().split(/\s+/).length >= 8 && node.parentElement.checkVisibility()) passages.push(node);
  }
  const chosen = Array.from({ length: count }, (_, index) => passages[Math.floor((index * passages.length) / count)]);
  const describeMs = [];
  const anchors = chosen.map((node) => {
    const range = new Range();
    range.selectNodeContents(node);
    const start = performance.now();
    const anchor = Anchoring.describeRange(document.body, range);
    describeMs.push(performance.now() - start);
    return anchor;
  });

  for (const [index, node] of [...new Set(chosen)].entries()) {
    if (change === 'restructured') {
      const block = node.parentElement.closest('p, li, td, dd, div') ?? node.parentElement;
      const [inserted, wrapper] = [document.createElement('p'), document.createElement('section')];
      inserted.textContent = `Advertisement ${index}: subscribe today and read on without limits.`;
      block.before(inserted, wrapper);
      wrapper.append(block);
    } else if (change === 'edited') {
      const words = [...node.data.matchAll(/\S+/g)];
      const middle = words[words.length >> 1];
      node.replaceData(middle.index, middle[0].length, 'revised');
    }
  }
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)));

  // The longest wait of a message that posts itself again. The browser's own list of long tasks starts at 50 ms.
  const { port1, port2 } = new MessageChannel();
  const start = performance.now();
  let [beat, longestTaskMs] = [start, 0];
  const listen = () => {
    longestTaskMs = Math.max(longestTaskMs, performance.now() - beat);
    beat = performance.now();
    port2.postMessage(null);
  };
  port1.onmessage = listen;
  listen();
  const locations = await Anchoring.locateAll(document.body, anchors);
  const ms = performance.now() - start;
  listen();
  port1.close();
  const expected = change === 'edited' ? 'changed' : 'exact';
  return { ms, longestTaskMs, describeMs, found: locations.filter(({ state }) => state === expected).length };
}

export async function run(directory) {
  if (!directory) throw new Error('Name a folder whose pages/ holds saved pages: npm run bench -- anchoring DIR');
  const folder = resolve(directory, 'pages');
  const [largest] = readdirSync(folder)
    .filter((name) => name.endsWith('.html'))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).size - statSync(a).size);
  const script = await bundleForPage('lib/documents/web/page/anchoring/anchor.ts', 'Anchoring');
  const browser = await chromium.launch({ executablePath: browserPath, args: OFFLINE_FLAGS });
  try {
    const page = await browser.newPage();
    await page.route(/^https?:/, (route) => route.abort());
    const figures = {};
    const all = [];
    for (const change of ['unchanged', 'restructured', 'edited']) {
      const runs = [];
      for (let run = 0; run < RUNS; run++) {
        await page.goto(pathToFileURL(largest).href);
        await page.evaluate(script);
        runs.push(await page.evaluate(measure, { change, count: QUOTES }));
      }
      const times = runs.map(({ ms }) => ms);
      figures[`${change}Ms`] = percentile(times, 50);
      figures[`${change}Found`] = runs[0].found;
      all.push(...runs);
    }
    const descriptions = all.flatMap(({ describeMs }) => describeMs);
    return {
      quotes: QUOTES,
      ...figures,
      longestTaskMs: round(Math.max(...all.map(({ longestTaskMs }) => longestTaskMs))),
      describeP95Ms: percentile(descriptions, 95),
    };
  } finally {
    await browser.close();
  }
}
