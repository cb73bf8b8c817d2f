// `sync random` and `sync large` run one half each.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Argus } from '../support/launch';
import { subscribe } from '../support/socket-client';
import { captureP95 } from './capturing';
import { percentile } from './figures';
import { atRest, joinLibrary, restoreSample, shareLibrary } from './filling';

const EDITS = 20_000;
const CAPTURES = 100_000;

async function randomWork() {
  await import('fake-indexeddb/auto');
  await import('../support/web-locks');
  const { liveThrough, randomDays } = await import('../support/random-sync');
  const figures = { edits: 0, diverged: 0, lostTexts: 0, doubled: 0, brokenRules: 0 };
  for (let seed = 1000; figures.edits < EDITS; seed += 1) {
    const { edits, ...faults } = await liveThrough(fc.sample(randomDays(200), { seed, numRuns: 1 })[0]);
    figures.edits += edits;
    for (const [name, found] of Object.entries(faults)) {
      figures[name] += found.length;
      if (found.length > 0) console.error(`Seed ${seed}, ${name}: ${JSON.stringify(found[0])}`);
    }
  }
  return figures;
}

function filesSince(folder, time) {
  const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return files.filter((file) => file.isFile() && file.mtimeMs >= time);
}

/** A capture is flagged in one browser's feed, and is pushed to a subscriber of the other. */
async function timeEdits(first, second, folder) {
  const [own, other] = [await subscribe(first.port), await subscribe(second.port)];
  const panel = await first.panel();
  const edits = [];
  for (let index = 0; index < 5; index += 1) {
    const startedAt = Date.now();
    const card = panel.locator('article').nth(index);
    await card.hover();
    await card.getByRole('button', { name: 'Flag', exact: true }).click();
    const { id } = (await own.next('CAPTURE_PUSH')).data;
    await other.next('CAPTURE_PUSH', (capture) => capture.id === id);
    const arrivedAt = Date.now();
    const writtenAt = Math.min(...filesSince(folder, startedAt).map(({ mtimeMs }) => mtimeMs));
    await atRest(first, second);
    const bytes = filesSince(folder, startedAt).reduce((sum, { size }) => sum + size, 0);
    edits.push({ editToFileMs: writtenAt - startedAt, fileToLibraryMs: arrivedAt - writtenAt, bytesPerEdit: bytes });
  }
  await panel.close();
  for (const client of [own, other]) client.close();
  return Object.fromEntries(
    Object.keys(edits[0]).map((name) => [
      name,
      percentile(
        edits.map((edit) => edit[name]),
        100,
      ),
    ]),
  );
}

async function largeLibrary() {
  const argus = await Argus.launch({ host: true });
  try {
    await argus.welcomePage().close();
    await restoreSample(argus, CAPTURES);
    const withoutSyncP95Ms = await captureP95(argus, '/alone');
    const { folder, sendMs } = await shareLibrary(argus);
    const withSyncP95Ms = await captureP95(argus, '/synced');
    const folderMb = Math.round(filesSince(folder, 0).reduce((sum, { size }) => sum + size, 0) / 2 ** 20);
    const keyP95Ratio = Math.round((100 * withSyncP95Ms) / withoutSyncP95Ms) / 100;
    console.error(JSON.stringify({ keyP95Ratio, withoutSyncP95Ms, withSyncP95Ms, sendMs, folderMb }));
    const { joiner } = await joinLibrary(folder, CAPTURES, { pressing: false });
    try {
      await atRest(argus, joiner);
      return {
        ...(await timeEdits(argus, joiner, folder)),
        keyP95Ratio,
        withoutSyncP95Ms,
        withSyncP95Ms,
        sendMs,
        folderMb,
      };
    } finally {
      await joiner.close();
    }
  } finally {
    await argus.close();
  }
}

export async function run(half) {
  return { ...(half !== 'random' && (await largeLibrary())), ...(half !== 'large' && (await randomWork())) };
}
