import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Argus } from '../support/launch';
import { subscribe } from '../support/socket-client';
import { LONG_PAGE, timeCaptures, timeColdCaptures } from './capturing';
import { percentile } from './figures';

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
      contentScriptBytes: statSync('.output/chrome-mv3/content-scripts/content.js').size,
    };
  } finally {
    await argus.close();
  }
}
