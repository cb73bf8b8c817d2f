import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { Argus } from '../support/launch';
import { stock, stockEvidence } from '../support/stock';
import { percentile, round } from './figures';
import { createProse } from './sample-library';

const [CLAIMS, CAPTURES, SOURCES] = [50, 2000, 200];
/** Nine in ten captures are filed, and the rest fill the tray. */
const PER_CLAIM = (CAPTURES * 0.9) / CLAIMS;

async function fill(argus) {
  const { words, sentence } = createProse(1);
  const sources = Array.from({ length: SOURCES }, () => ({ title: words(8), authors: [words(1), words(1)] }));
  const numbers = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
  await stock(
    argus,
    numbers(CAPTURES).map((number) => ({
      ...sources[(number * 7) % SOURCES],
      text: `${sentence()} ${sentence()}`,
      theme: `Theme ${number % 7}`,
      note: number % 3 === 0 ? sentence() : undefined,
    })),
  );
  const sideOf = (number) => (number % 4 === 0 ? 'rebuts' : number % 18 === 1 ? 'qualifies' : 'supports');
  const evidenceOf = (claim) => numbers(PER_CLAIM, claim * PER_CLAIM).map((number) => [number, sideOf(number)]);
  await stockEvidence(
    argus,
    Object.fromEntries(numbers(CLAIMS).map((claim) => [sentence(), Object.fromEntries(evidenceOf(claim))])),
  );
}

/** Sets `window.took` to a promise of the time from the next click or key until a change to `selector` is painted. */
function watchFor(selector) {
  const read = () => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent).join();
  const before = read();
  let start = 0;
  for (const type of ['click', 'keydown'])
    addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true });
  window.took = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

async function time(page, selector, act) {
  await page.evaluate(watchFor, selector);
  await act();
  return round(await page.evaluate(() => window.took));
}

/** From the click on its link, in a workspace that has been open for a second and has not shown it yet. */
async function timeOpening(argus, name, selector) {
  const page = await argus.screen('workspace.html#trash');
  await sleep(1000);
  const took = await time(page, selector, () => page.getByRole('link', { name, exact: true }).click());
  await expect.poll(async () => (await argus.rows('boardNodes')).length, { timeout: 60_000 }).toBeGreaterThan(CAPTURES);
  await page.close();
  return took;
}

async function medianOpening(argus, name, selector) {
  const times = [];
  while (times.length < 5) times.push(await timeOpening(argus, name, selector));
  return percentile(times, 50);
}

async function timeMoves(page, selector, keys) {
  await page.locator(selector).first().focus();
  const times = [];
  while (times.length < 10) {
    await sleep(400);
    times.push(await time(page, '.outline-row', () => page.keyboard.press(keys[times.length % keys.length])));
  }
  return percentile(times, 50);
}

/** From the click on Export until the file is there. */
async function timeWord(page) {
  const start = performance.now();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  await file.path();
  expect(file.suggestedFilename()).toMatch(/\.docx$/);
  return round(performance.now() - start);
}

export async function run() {
  const argus = await Argus.launch();
  try {
    await fill(argus);
    // The first opening also gives every capture its card on the board.
    const firstOutlineOpenMs = await timeOpening(argus, 'Outline', '.outline-point');
    const outlineOpenMs = await medianOpening(argus, 'Outline', '.outline-point');
    const matrixOpenMs = await medianOpening(argus, 'Matrix', 'main tbody th');
    const page = await argus.screen('workspace.html#outline');
    const quoteMoveMs = await timeMoves(page, '.outline-point', ['Alt+ArrowDown', 'Alt+ArrowUp']);
    // The dearest move takes a claim past a heading, since its card then needs a new place on the board.
    for (const key of ['ArrowLeft', 'h']) await page.keyboard.press(key);
    await page.getByRole('textbox', { name: 'Heading' }).fill('Findings');
    await page.keyboard.press('Enter');
    const claimMoveMs = await timeMoves(page, '.outline-claim', ['Alt+ArrowUp', 'Alt+ArrowDown']);
    const wordMs = await timeWord(page);
    const moveMs = Math.max(quoteMoveMs, claimMoveMs);
    return { outlineOpenMs, matrixOpenMs, moveMs, wordMs, firstOutlineOpenMs, quoteMoveMs, claimMoveMs };
  } finally {
    await argus.close();
  }
}
