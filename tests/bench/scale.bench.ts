// Memory is read from /proc, so this needs Linux.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Argus } from '../support/launch';
import { timeSearch } from '../support/searching';
import { captureP95, LONG_PAGE, timeColdCaptures } from './capturing';
import { percentile, round } from './figures';
import { joinLibrary, PATIENCE, restoreSample, shareLibrary } from './filling';
import { createProse } from './sample-library';

/** From the start of the panel's navigation to the frame that shows its first card. */
async function firstPaint(argus) {
  const panel = await argus.context.newPage();
  await panel.setViewportSize({ width: 360, height: 800 });
  await panel.addInitScript(() => {
    globalThis.painted = new Promise((resolve) => {
      const look = () => (document.querySelector('article') ? resolve(performance.now()) : requestAnimationFrame(look));
      look();
    });
  });
  await panel.goto(argus.urlOf('sidepanel.html'));
  return panel.evaluate(() => painted).finally(() => panel.close());
}

/** Every session is searched, a letter at a time, for words and phrases of every frequency. */
async function searchTimes(panel) {
  await panel.getByRole('searchbox').fill('the');
  await panel.getByRole('checkbox', { name: 'All sessions' }).check();
  await panel.locator('[data-searched][aria-busy=false]').waitFor(PATIENCE);
  await sleep(5000);
  const { words } = createProse(1);
  const times = [];
  for (let count = 0; count < 20; count += 1) {
    const query = count % 4 ? words(2) : `"${words(2)}"`;
    for (let length = count % 4 ? 1 : 2; length <= query.length; length += 1) {
      if (query[length - 1] !== ' ') times.push(await timeSearch(panel, query.slice(0, length)));
      await sleep(60);
    }
    await panel.getByRole('searchbox').fill('');
  }
  return times;
}

async function measure(captureCount) {
  const argus = await Argus.launch({ host: true });
  try {
    await argus.welcomePage().close();
    const emptyP95Ms = await captureP95(argus, '/empty');
    const restoring = await restoreSample(argus, captureCount);
    const captureP95Ms = await captureP95(argus, '/full');
    const paints = [];
    while (paints.length < 5) paints.push(await firstPaint(argus));

    const panel = await argus.panel();
    const searchP95Ms = percentile(await searchTimes(panel), 95);
    const session = await argus.context.newCDPSession(panel);
    await session.send('HeapProfiler.collectGarbage');
    const status = readFileSync(`/proc/${argus.hostPids()[0]}/status`, 'utf8');
    const panelHeapMb = round((await session.send('Runtime.getHeapUsage')).usedSize / 2 ** 20);
    await panel.close();
    const cold = await timeColdCaptures(argus, await argus.open(LONG_PAGE, { path: '/cold' }));
    const { folder } = await shareLibrary(argus);
    await argus.context.close();
    const { joiner, ...joining } = await joinLibrary(folder, captureCount);
    await joiner.close();
    return {
      coldMs: percentile(cold, 50),
      captureP95Ratio: Math.round((100 * captureP95Ms) / emptyP95Ms) / 100,
      panelFirstPaintMs: percentile(paints, 50),
      searchP95Ms,
      panelHeapMb,
      hostRssMb: round(status.match(/VmHWM:\s*(\d+)/)[1] / 1024),
      emptyP95Ms,
      captureP95Ms,
      ...restoring,
      ...joining,
    };
  } finally {
    await argus.close();
  }
}

export async function run() {
  const at10000 = await measure(10_000);
  console.error(JSON.stringify({ at10000 }));
  return { ...(await measure(100_000)), at10000 };
}
