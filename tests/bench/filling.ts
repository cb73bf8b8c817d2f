// The two ways in which a large library arrives: from a backup, and through the synced folder.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Argus } from '../support/launch';
import { round } from './figures';
import { sampleBackup } from './sample-library';

export const PATIENCE = { timeout: 1_200_000 };

export async function until(isDone, pauseMs = 250) {
  while (!(await isDone())) await sleep(pauseMs);
}

async function mirrored(argus, captureCount) {
  await until(() => argus.sessionFiles().flatMap(({ captures }) => captures).length >= captureCount, 3000);
  await sleep(5000);
}

/** Captures every three seconds while the work lasts, and gives the longest time from a key until the capture can be read. */
async function longestPressDuring(argus, work) {
  const page = await argus.open('<p>Pressed meanwhile.</p>', { path: '/meanwhile' });
  const worker = await argus.worker();
  const isSaved = (text) =>
    worker.evaluate(async (wanted) => {
      const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open('argus'));
      const byPage = database.transaction('captures').objectStore('captures').index('pageKey');
      const found = await settled(byPage.getAll(IDBKeyRange.bound('http:', 'http;')));
      database.close();
      return found.some(({ text }) => text === wanted);
    }, text);
  let [isOver, longest] = [false, 0];
  const ended = work.finally(() => (isOver = true));
  for (let number = 0; !isOver; number += 1) {
    const text = `Pressed meanwhile, time ${number}.`;
    await page.evaluate(
      (words) => getSelection().selectAllChildren(Object.assign(document.querySelector('p'), { textContent: words })),
      text,
    );
    const startedAt = performance.now();
    await page.keyboard.press('Control+Shift+F7');
    await until(() => isSaved(text), 10);
    longest = Math.max(longest, performance.now() - startedAt);
    await Promise.race([ended, sleep(3000)]);
  }
  await page.close();
  return round(longest);
}

/** Through the product's own restore, from choosing the file, by way of the preview. It ends once the mirror has it all. */
export async function restoreSample(argus, captureCount, options = undefined) {
  const file = join(argus.folder, 'sample.argus.jsonl');
  await writeFile(file, sampleBackup(captureCount, options));
  const settings = await argus.screen('options.html#backup');
  const choosing = settings.waitForEvent('filechooser');
  await settings.getByRole('button', { name: 'Restore from a backup…' }).click();
  const startedAt = performance.now();
  await (await choosing).setFiles(file);
  await settings.getByRole('dialog').getByRole('button', { name: 'Restore', exact: true }).click(PATIENCE);
  const previewMs = round(performance.now() - startedAt);
  const done = settings
    .getByText(/^Restored /)
    .waitFor(PATIENCE)
    .then(() => round(performance.now() - startedAt));
  const pressWhileRestoringMs = await longestPressDuring(argus, done);
  await settings.close();
  await mirrored(argus, captureCount);
  return { restoreMs: await done, previewMs, pressWhileRestoringMs };
}

export const statusOf = async (argus) =>
  (await (await argus.worker()).evaluate(() => chrome.storage.session.get('syncState'))).syncState?.status;

export function syncWith(argus, folder) {
  const path = join(argus.home, 'config.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), sync_dir: folder }));
}

/** Switches sync on, and waits until the library is in the folder. */
export async function shareLibrary(argus) {
  const folder = join(argus.folder, 'synced');
  mkdirSync(folder);
  const startedAt = performance.now();
  syncWith(argus, folder);
  await until(() => readdirSync(folder, { recursive: true }).some((name) => name.endsWith('status.gz')));
  return { folder, sendMs: round(performance.now() - startedAt) };
}

/** A new browser, timed from the moment that its `config.json` names the folder until it has taken all of it in. */
export async function joinLibrary(folder, captureCount, { pressing = true } = {}) {
  const joiner = await Argus.launch({ host: true });
  await joiner.welcomePage().close();
  const startedAt = performance.now();
  syncWith(joiner, folder);
  const hasAll = async () => (await statusOf(joiner))?.others.some(({ name, waiting }) => name && !waiting);
  const done = until(hasAll).then(() => round(performance.now() - startedAt));
  const pressWhileJoiningMs = pressing ? await longestPressDuring(joiner, done) : await done.then(() => undefined);
  await mirrored(joiner, captureCount);
  return { joiner, joinMs: await done, pressWhileJoiningMs };
}

export async function atRest(...browsers) {
  const isResting = (status) =>
    !status.hasUnsent && status.others.every(({ waiting, hasAllOfOurs }) => hasAllOfOurs && !waiting);
  await until(async () => (await Promise.all(browsers.map(statusOf))).every(isResting));
  await sleep(3000);
}
