// Saves what this version stores, for the tests of every later one: `npm run fixtures`.

import { copyFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SCHEMA_VERSION } from '../lib/model/upgrades';
import { capture } from '../tests/support/argus';
import { Argus } from '../tests/support/launch';
import { describeSchemas } from '../tests/support/schemas';
import { ARTICLE, SENTENCES } from '../tests/support/site';

/** Runs in the worker. */
async function dumpDatabase(): Promise<unknown> {
  const settled = <Result>(request: IDBRequest<Result>): Promise<Result> =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await settled(indexedDB.open('argus'));
  const stores = [...database.objectStoreNames].map(async (name) => {
    const store = database.transaction(name).objectStore(name);
    const indexes = [...store.indexNames].map((index) => {
      const { keyPath, multiEntry, unique } = store.index(index);
      return { name: index, keyPath, multiEntry, unique };
    });
    const { keyPath, autoIncrement } = store;
    const rows = (await settled(store.getAll())).map(async (row) =>
      row.content instanceof Blob
        ? { ...row, content: { base64: btoa(String.fromCharCode(...(await row.content.bytes()))) } }
        : row,
    );
    return { name, keyPath, autoIncrement, indexes, rows: await Promise.all(rows) };
  });
  return { version: database.version, stores: await Promise.all(stores) };
}

const folder = join('tests/fixtures/versions', String(SCHEMA_VERSION));
mkdirSync(folder);
writeFileSync(join(folder, 'schemas.json'), JSON.stringify(describeSchemas(), null, 1));
const argus = await Argus.launch({ host: true, config: { sync_dir: 'synced' } });
try {
  await argus.welcomePage().getByRole('button', { name: 'See a sample session' }).click();
  await expect.poll(() => argus.rows('boardNodes')).not.toEqual([]);
  const article = await argus.open(ARTICLE);
  await capture(article, SENTENCES.recall);
  await capture(article, SENTENCES.mood, 'red');
  await expect.poll(() => argus.rows('texts')).toHaveLength(1);

  const feed = await argus.screen('workspace.html#feed');
  await feed.getByRole('article').filter({ hasText: SENTENCES.mood }).getByRole('button', { name: 'Delete' }).click();
  const card = feed.getByRole('article').filter({ hasText: SENTENCES.recall });
  await card.getByRole('button', { name: 'Tags', exact: true }).click();
  await card.getByRole('combobox', { name: 'Add a tag' }).fill('Recall, to read');
  await card.getByRole('button', { name: 'Remove the tag to read' }).click();
  await feed.keyboard.press('Escape');
  await card.getByRole('button', { name: 'More actions' }).click();
  await feed.getByRole('menuitem', { name: 'Correct the quote…' }).click();
  await feed.getByRole('dialog').getByLabel('Words').fill(`${SENTENCES.recall} [sic]`);
  await feed.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await card.getByRole('button', { name: 'More actions' }).click();
  await feed.getByRole('menuitem', { name: 'Private note' }).click();
  await card.getByRole('textbox').fill('A private doubt.');
  await feed.keyboard.press('Escape');
  await feed.waitForTimeout(6000);

  const settings = await argus.screen('options.html#backup');
  const downloading = settings.waitForEvent('download');
  await settings.getByRole('button', { name: 'Save a backup' }).click();
  copyFileSync(await (await downloading).path(), join(folder, 'backup.argus.jsonl'));
  writeFileSync(join(folder, 'database.json'), JSON.stringify(await (await argus.worker()).evaluate(dumpDatabase)));
  const [library = ''] = readdirSync(join(argus.home, 'sessions'));
  const mirror = join(argus.home, 'sessions', library);
  const sessionFile = readdirSync(mirror).find((name) => name.startsWith('session_sample')) ?? '';
  copyFileSync(join(mirror, 'library.jsonl'), join(folder, 'library.jsonl'));
  cpSync(join(mirror, 'files'), join(folder, 'files'), { recursive: true });
  copyFileSync(join(mirror, sessionFile), join(folder, 'session.json'));
  // Without `status.gz`, which has this computer's name and no row.
  cpSync(join(argus.home, 'synced'), join(folder, 'synced'), {
    recursive: true,
    filter: (path) => !path.endsWith('status.gz'),
  });

  const board = await argus.screen('workspace.html#board');
  const saving = board.waitForEvent('download');
  await board.getByRole('button', { name: 'Export', exact: true }).click();
  await board.getByRole('menuitem', { name: 'Board JSON' }).click();
  copyFileSync(await (await saving).path(), join(folder, 'board.json'));
} finally {
  await argus.close();
}
