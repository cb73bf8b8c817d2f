// Memory is read from /proc, so this needs Linux.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Argus } from '../support/launch';
import { captureP95 } from './capturing';
import { percentile, round } from './figures';
import { PATIENCE, restoreSample, until } from './filling';
import { firstPaintMs, searchTimes } from './panel';
import { createProse } from './sample-library';

const SOURCES = 2000;
const WORDS = 8000;
const QUOTATIONS = 200;

const ratio = (full, empty) => Math.round((100 * full) / empty) / 100;

async function timed(work) {
  const startedAt = performance.now();
  await work();
  return round(performance.now() - startedAt);
}

/** The extension's one process has its worker, its pages and their Workers. This gives the way to ask for the most that it held. */
async function watchMemory(argus) {
  const session = await argus.context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const read = (id, name) => readFileSync(`/proc/${id}/${name}`, 'utf8');
  const { id } = processInfo.find((process) => read(process.id, 'cmdline').includes('--extension-process'));
  return () => round(read(id, 'status').match(/VmHWM:\s*(\d+)/)[1] / 1024);
}

/** In a panel that has just opened, from the first key to the answer of the whole index. */
async function firstSearchMs(panel, word) {
  await panel.getByRole('article').first().waitFor();
  await sleep(1000);
  const took = await panel.getByRole('searchbox').evaluate(
    (input, wanted) =>
      new Promise((resolve) => {
        const startedAt = performance.now();
        const hasTexts = () => /Texts/.test(document.querySelector('.search-kinds')?.textContent);
        const look = () => hasTexts() && resolve(performance.now() - startedAt);
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
        input.focus();
        input.value = wanted;
        input.dispatchEvent(new Event('input', { bubbles: true }));
      }),
    word,
  );
  return round(took);
}

/** Half of the quotations have two words swapped, and each is followed by forty words of the writer's own. */
function draftOf(sentences) {
  const { sentence } = createProse(2);
  const bent = (words) => words.with(4, words[6]).with(6, words[4] === words[6] ? 'never' : words[4]);
  return sentences
    .map(
      ([source, text], index) =>
        `“${index % 2 ? bent(text.split(' ')).join(' ') : text}” [@key${source}]. ${sentence()} ${sentence()}`,
    )
    .join('\n\n');
}

async function checkMs(argus, draft) {
  const workspace = await argus.screen('workspace.html#draft');
  const took = await timed(async () => {
    await workspace.getByRole('textbox', { name: 'Draft' }).fill(draft);
    await workspace.getByText(`${QUOTATIONS} quotations`).first().waitFor(PATIENCE);
  });
  console.error(await workspace.getByText(`${QUOTATIONS} quotations`).first().textContent());
  await workspace.close();
  return took;
}

export async function run() {
  const argus = await Argus.launch({ host: true });
  try {
    await argus.welcomePage().close();
    const emptyP95Ms = await captureP95(argus, '/empty');
    const emptyPaintMs = await firstPaintMs(argus);

    const sentences = [];
    const onText = (source, paragraphs) =>
      source % (SOURCES / QUOTATIONS) || sentences.push([source, paragraphs[source % 60].split('. ')[1]]);
    const { restoreMs } = await restoreSample(argus, SOURCES * 10, { textWords: WORDS, onText });
    console.error(`Restored in ${restoreMs} ms`);
    const mirrored = () =>
      readdirSync(argus.home, { recursive: true }).filter((name) => /[\da-f]{64}/.test(name)).length;
    await until(() => mirrored() >= SOURCES * 2, 3000);
    let panel = await argus.panel();
    const indexMs = await timed(async () => {
      await panel.getByRole('searchbox').fill('the');
      await panel.locator('[data-searched][aria-busy=false]').waitFor(PATIENCE);
    });
    const indexingMb = (await watchMemory(argus))();
    console.error(`Indexed in ${indexMs} ms`);
    await sleep(3000);

    await argus.restart();
    await sleep(5000);
    const peakMb = await watchMemory(argus);
    const restingMb = peakMb();
    panel = await argus.panel();
    const firstMs = await firstSearchMs(panel, 'which were');
    const searchP95Ms = percentile(await searchTimes(panel), 95);
    const textsOnlyP95Ms = percentile(await searchTimes(panel, 'Texts'), 95);
    const searchingMb = peakMb();
    const draft = draftOf(sentences);
    const draftMs = await checkMs(argus, draft);
    const extensionMb = peakMb();
    await panel.close();
    const captureP95Ms = await captureP95(argus, '/full');
    const paintMs = await firstPaintMs(argus);
    const file = join(argus.folder, 'draft.md');
    writeFileSync(file, draft);
    // It fails, since half of the quotations are altered.
    const command = () =>
      argus.run('check', file).catch(({ stderr }) => console.error(stderr.trim().split('\n').at(-1)));
    const commandMs = [await timed(command), await timed(command)];
    return {
      searchP95Ms,
      textsOnlyP95Ms,
      firstSearchMs: firstMs,
      checkMs: draftMs,
      keyRatio: ratio(captureP95Ms, emptyP95Ms),
      paintRatio: ratio(paintMs, emptyPaintMs),
      extensionMb,
      ...{
        restingMb,
        searchingMb,
        indexingMb,
        indexMs,
        restoreMs,
        commandMs,
        emptyP95Ms,
        captureP95Ms,
        emptyPaintMs,
        paintMs,
      },
    };
  } finally {
    await argus.close();
  }
}
