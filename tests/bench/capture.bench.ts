import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Argus } from '../support/launch';
import { drag } from '../support/selection-bar';
import { subscribe } from '../support/socket-client';
import { LONG_PAGE, timeCaptures, timeColdCaptures } from './capturing';
import { percentile } from './figures';

/** From the button going up to the frame that shows the bar, by the page's own clock. */
async function timeBar(page, select) {
  await page.evaluate(() => {
    let releasedAt = 0;
    addEventListener('pointerup', ({ timeStamp }) => (releasedAt = timeStamp));
    globalThis.barShown = new Promise((resolve) => {
      const onChange = () =>
        document.querySelector('argus-bar') && requestAnimationFrame(() => resolve(performance.now() - releasedAt));
      new MutationObserver(onChange).observe(document.documentElement, { childList: true });
    });
  });
  await select();
  const time = await page.evaluate(() => barShown);
  await page.keyboard.press('Escape');
  await sleep(600);
  return time;
}

/** A double click on a fresh page leaves the least time to load the bar. Drags follow it. */
async function timeBars(argus) {
  const [first, later] = [[], []];
  for (let count = 0; count < 5; count += 1) {
    const page = await argus.open(LONG_PAGE, { path: `/bar-${count}` });
    await sleep(1000);
    const boxOf = (index) => page.locator('p > span').nth(index).boundingBox();
    const { x, y } = await boxOf(3);
    first.push(await timeBar(page, () => page.mouse.dblclick(x + 9, y + 9)));
    for (let index = 4; index < 10; index += 1) {
      const top = (await boxOf(index)).y + 9;
      later.push(
        await timeBar(page, () =>
          drag(page, [
            { x: x + 1, y: top },
            { x: x + 300, y: top },
          ]),
        ),
      );
    }
    await page.close();
  }
  return { barP95Ms: percentile(later, 95), firstBarMs: percentile(first, 50) };
}

export async function run() {
  const argus = await Argus.launch({ host: true });
  try {
    const subscriber = await subscribe(argus.port);
    await argus.welcomePage().close();
    const first = [];
    for (let count = 0; count < 5; count += 1) {
      const fresh = await argus.open(LONG_PAGE, { path: `/first-${count}` });
      await sleep(1000);
      first.push(...(await timeCaptures(fresh, subscriber, 1)));
      await fresh.close();
    }

    const page = await argus.open(LONG_PAGE);
    await sleep(1000);
    const warm = (await timeCaptures(page, subscriber, 101)).slice(1);

    const cold = await timeColdCaptures(argus, page);

    // Before the selection has settled. The quote is read once the modifiers are down, for which a pad leaves no time.
    const listener = await subscribe(argus.port);
    const instant = await timeCaptures(page, listener, 100, { pauseMs: 50 });
    const instantPad = await timeCaptures(page, listener, 100, { pauseMs: 50, asPad: true });

    return {
      p50Ms: percentile(warm, 50),
      p95Ms: percentile(warm, 95),
      instantP95Ms: percentile(instant, 95),
      instantPadP95Ms: percentile(instantPad, 95),
      firstMs: percentile(first, 50),
      coldMs: percentile(cold, 50),
      ...(await timeBars(argus)),
      contentScriptBytes: statSync('.output/chrome-mv3/every-frame.js').size,
    };
  } finally {
    await argus.close();
  }
}
