// Memory is read from /proc, so this needs Linux.

import { readFileSync } from 'node:fs';
import { Argus } from '../support/launch';
import { captureP95, LONG_PAGE, timeColdCaptures } from './capturing';
import { percentile, round } from './figures';
import { joinLibrary, restoreSample, shareLibrary } from './filling';
import { firstPaintMs, searchTimes } from './panel';

async function measure(captureCount) {
  const argus = await Argus.launch({ host: true });
  try {
    await argus.welcomePage().close();
    const emptyP95Ms = await captureP95(argus, '/empty');
    const restoring = await restoreSample(argus, captureCount);
    const captureP95Ms = await captureP95(argus, '/full');
    const panelFirstPaintMs = await firstPaintMs(argus);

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
      panelFirstPaintMs,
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
