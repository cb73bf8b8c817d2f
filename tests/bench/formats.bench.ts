import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Argus } from '../support/launch';
import { runFromPalette } from '../support/palette';
import { round } from './figures';
import { createProse } from './sample-library';

const PATIENCE = { timeout: 1_200_000 };
const SIZES = [5000, 50_000];

/** Session JSON as another program writes it, with a page to every ten captures. */
function sampleFile(count) {
  const { sentence } = createProse(1);
  const captures = Array.from({ length: count }, (_, index) => ({
    id: `cap_${index}`,
    text: sentence(),
    weight: ['green', 'orange', 'red'][index % 3],
    theme: `Theme ${index % 8}`,
    subtopic: `Subtopic ${index % 3}`,
    source_url: `https://example.org/${Math.floor(index / 10)}`,
    source_title: `Work ${Math.floor(index / 10)}`,
    timestamp: new Date(Date.UTC(2026, 0, 1) + index * 60_000).toISOString(),
  }));
  return JSON.stringify({ session_id: 'session_bench', captures });
}

async function choose(panel, name) {
  await panel.getByRole('button', { name: 'Menu' }).click();
  await panel.getByRole('menuitem', { name }).click();
}

/** In the panel of a fresh library: from picking the file to "Imported", and from the command to the download. */
async function measure(count) {
  const argus = await Argus.launch();
  try {
    const file = join(argus.folder, 'sample.json');
    await writeFile(file, sampleFile(count));
    const panel = await argus.panel();
    await panel.evaluate(() => {
      globalThis.longestTask = 0;
      new PerformanceObserver((tasks) => {
        globalThis.longestTask = Math.max(
          globalThis.longestTask,
          ...tasks.getEntries().map(({ duration }) => duration),
        );
      }).observe({ type: 'longtask' });
    });

    const choosing = panel.waitForEvent('filechooser');
    await choose(panel, 'Import…');
    await panel.getByRole('button', { name: 'Choose files…' }).click();
    const importStart = performance.now();
    await (await choosing).setFiles(file);
    await panel.getByRole('dialog').getByRole('button', { name: 'Import' }).click(PATIENCE);
    await panel.getByText(/^Imported /).waitFor(PATIENCE);
    const importMs = round(performance.now() - importStart);

    const downloading = panel.waitForEvent('download', PATIENCE);
    await runFromPalette(panel, 'Export JSON');
    const exportStart = performance.now();
    await (await downloading).path();
    const exportMs = round(performance.now() - exportStart);
    return { importMs, exportMs, longestTaskMs: await panel.evaluate(() => globalThis.longestTask) };
  } finally {
    await argus.close();
  }
}

export async function run() {
  const [small, large] = [await measure(SIZES[0]), await measure(SIZES[1])];
  const bySize = (name) => ({ [SIZES[0]]: small[name], [SIZES[1]]: large[name] });
  return {
    importMs: bySize('importMs'),
    exportMs: bySize('exportMs'),
    importGrowth: round(large.importMs / small.importMs),
    exportGrowth: round(large.exportMs / small.exportMs),
    longestTaskMs: bySize('longestTaskMs'),
  };
}
