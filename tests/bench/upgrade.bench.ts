// A library of 0.2.0 with 100,000 captures is upgraded, with keys pressed meanwhile and the browser killed halfway.
import { setTimeout as sleep } from 'node:timers/promises';
import { capture } from '../support/argus';
import { leaveEarlierDatabase } from '../support/earlier-profile';
import { Argus } from '../support/launch';
import { ARTICLE, SENTENCES } from '../support/site';
import { addRows, earlierCaptures, rowsOf, storedDatabase } from '../support/versions';

const CAPTURES = 100_000;

/** Runs in a page of the extension. */
async function countCaptures() {
  const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await settled(indexedDB.open('argus'));
  const rows = await settled(database.transaction('captures').objectStore('captures').getAll());
  database.close();
  return rows.filter(({ locator, page }) => locator && !page).length;
}

export async function run() {
  const stored = storedDatabase(1);
  addRows(stored, 'captures', earlierCaptures(stored, CAPTURES));
  const argus = await Argus.launch();
  try {
    await leaveEarlierDatabase(argus, stored);
    const startedAt = Date.now();
    await argus.start();
    const bar = (await argus.panel()).getByRole('progressbar');
    const share = async () => Number(await bar.getAttribute('value', { timeout: 600_000 }));
    while (!(await share())) await sleep(100);
    const firstProgressMs = Date.now() - startedAt;

    const article = await argus.open(ARTICLE);
    const waits = [];
    for (const sentence of Object.values(SENTENCES)) {
      const pressedAt = Date.now();
      await capture(article, sentence);
      waits.push(Date.now() - pressedAt);
    }
    while ((await share()) < 0.4) await sleep(500);
    await argus.crash();
    const panel = await argus.panel();
    await panel.getByRole('searchbox').waitFor({ timeout: 900_000 });
    const upgradeMs = Date.now() - startedAt;
    const lost = rowsOf(stored, 'captures').length + waits.length - (await panel.evaluate(countCaptures));
    return { firstProgressMs, upgradeMs, longestCaptureMs: Math.max(...waits), lost };
  } finally {
    await argus.close();
  }
}
