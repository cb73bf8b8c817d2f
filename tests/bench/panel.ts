import { setTimeout as sleep } from 'node:timers/promises';
import { timeSearch } from '../support/searching';
import { percentile } from './figures';
import { PATIENCE } from './filling';
import { createProse } from './sample-library';

async function narrow(panel, kind) {
  const choice = panel.getByRole('group', { name: 'Show only' }).getByRole('button', { name: kind });
  if ((await choice.count()) === 0) return false;
  await choice.click();
  await sleep(200);
  return true;
}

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

/** The median of five. */
export async function firstPaintMs(argus) {
  const paints = [];
  while (paints.length < 5) paints.push(await firstPaint(argus));
  return percentile(paints, 50);
}

/** Every session is searched, a letter at a time, for words and phrases of every frequency. */
export async function searchTimes(panel, only = undefined) {
  await panel.getByRole('searchbox').fill('the');
  await panel.getByRole('checkbox', { name: 'All sessions' }).check();
  await panel.locator('[data-searched][aria-busy=false]').waitFor(PATIENCE);
  await sleep(5000);
  const { words } = createProse(1);
  const times = [];
  for (let count = 0; count < 20; count += 1) {
    const query = count % 4 ? words(2) : `"${words(2)}"`;
    let isNarrowed = false;
    for (let length = count % 4 ? 1 : 2; length <= query.length; length += 1) {
      if (query[length - 1] !== ' ') times.push(await timeSearch(panel, query.slice(0, length)));
      await sleep(60);
      if (only && !isNarrowed) isNarrowed = await narrow(panel, only);
    }
    await panel.getByRole('searchbox').fill('');
  }
  return times;
}
