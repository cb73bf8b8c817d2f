import { cpSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { runFromPalette } from '../support/palette';
import { ARTICLE, SENTENCES } from '../support/site';
import { damage, stock } from '../support/stock';

async function backupFrom(page, scope = page) {
  const downloading = page.waitForEvent('download');
  await scope.getByRole('button', { name: 'Save a backup' }).first().click();
  const lines = readFileSync(await (await downloading).path(), 'utf8').trim();
  return lines.split('\n').map((line) => JSON.parse(line));
}

const textsIn = (backup) => backup.flatMap(({ table, row }) => (table === 'captures' ? row.text : []));

test('a damaged capture costs one card, and capturing and the backup go on', async ({ argus }) => {
  await stock(argus, ['The first is whole.', 'The second is damaged.', 'The third is whole.']);
  await damage(argus, 'captures', 'cap_1', { text: null });
  const panel = await argus.panel();
  await expect(panel.getByRole('alert')).toHaveText('This capture cannot be shownYour work is safe.');
  await expect(panel.getByRole('article')).toHaveCount(2);

  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  await expect(panel.getByRole('article')).toHaveCount(3);
  expect(textsIn(await backupFrom(panel))).toEqual(expect.arrayContaining(['The third is whole.', SENTENCES.recall]));

  const opening = argus.context.waitForEvent('page');
  await panel.getByRole('link', { name: 'Check and repair in Settings' }).click();
  const settings = await opening;
  await expect(settings.getByRole('region', { name: 'Check and repair' })).toBeInViewport();
});

test('a damaged source costs one row and no search, and comes back once it is whole', async ({ argus }) => {
  await stock(argus, [
    { text: 'One.', title: 'Naps' },
    { text: 'Two.', title: 'Dreams' },
  ]);
  const { csl } = (await argus.rows('sources')).find(({ id }) => id === 'src_Naps');
  await damage(argus, 'sources', 'src_Naps', { csl: null });
  const workspace = await argus.screen('workspace.html#sources');
  await expect(workspace.getByRole('alert')).toContainText('This source cannot be shown');
  await expect(workspace.getByRole('link', { name: /Dreams/ })).toBeVisible();

  await workspace.getByRole('searchbox').fill('dreams');
  await expect(workspace.getByRole('alert')).toHaveCount(0);
  await expect(workspace.getByRole('link', { name: /Dreams/ })).toBeVisible();
  await damage(argus, 'sources', 'src_Naps', { csl });
  await workspace.reload();
  await expect(workspace.getByRole('link', { name: /Naps/ })).toBeVisible();
  await expect(workspace.getByRole('alert')).toHaveCount(0);
});

test('a query that throws reaches the boundary of its own part, which can be tried again', async ({ argus }) => {
  await stock(argus, ['One.']);
  const [{ csl }] = await argus.rows('sources');
  await damage(argus, 'sources', 'src_On naps', { csl: null });
  const panel = await argus.panel();
  await panel.getByRole('button', { name: /^More/ }).first().click();
  await expect(panel.getByRole('dialog').getByRole('alert')).toContainText('This menu cannot be shown');
  await damage(argus, 'sources', 'src_On naps', { csl });
  await panel.getByRole('dialog').getByRole('button', { name: 'Try again' }).click();
  await expect(panel.getByRole('dialog').getByRole('alert')).toHaveCount(0);
  await panel.keyboard.press('Escape');
  await expect(panel.getByRole('searchbox')).toBeVisible();
});

test('a tab whose code does not load says so, and works after a reload', async ({ argus }) => {
  await stock(argus, ['One.']);
  const copy = join(argus.folder, 'extension');
  cpSync(argus.extension, copy, { recursive: true });
  argus.extension = copy;
  await argus.restart();
  const chunks = join(copy, 'chunks');
  const code = join(
    chunks,
    readdirSync(chunks).find((name) => name.startsWith('AskView')),
  );
  const panel = await argus.panel();
  renameSync(code, `${code}.away`);
  await panel.getByRole('button', { name: 'Ask', exact: true }).click();
  await expect(panel.getByRole('alert')).toContainText('Its code did not load');
  await panel.getByRole('button', { name: 'Feed', exact: true }).click();
  await expect(panel.getByRole('article')).toHaveCount(1);

  renameSync(`${code}.away`, code);
  await panel.getByRole('button', { name: 'Ask', exact: true }).click();
  await Promise.all([panel.waitForEvent('load'), panel.getByRole('button', { name: 'Reload' }).click()]);
  await panel.getByRole('button', { name: 'Ask', exact: true }).click();
  await expect(panel.getByRole('textbox')).toBeVisible();
});

test('a dialog that fails can be closed, and leaves the page behind it', async ({ argus }) => {
  await stock(argus, [{ text: 'Unrated.', weight: 'neutral' }]);
  await damage(argus, 'captures', 'cap_0', { text: null, locator: null });
  const workspace = await argus.screen('workspace.html#trash');
  await expect(workspace.getByText('The trash is empty')).toBeVisible();
  await runFromPalette(workspace, 'Weigh highlights');
  await expect(workspace.getByRole('dialog').getByRole('alert')).toContainText('This dialog cannot be shown');
  await workspace.getByRole('button', { name: 'Close' }).click();
  await expect(workspace.getByRole('dialog')).toBeHidden();
  await expect(workspace.getByText('The trash is empty')).toBeVisible();
});

test('with no theme to capture into, a screen explains itself and Settings works', async ({ argus }) => {
  await stock(argus, ['Kept all the same.']);
  const [{ id }] = await argus.rows('position');
  await damage(argus, 'position', id, { sessionId: 'session_gone' });
  const panel = await argus.panel();
  await expect(panel.getByRole('alert')).toContainText('There is no theme to capture into');
  expect(textsIn(await backupFrom(panel))).toEqual(['Kept all the same.']);

  const settings = await argus.screen('options.html#backup');
  const section = settings.getByRole('region', { name: 'Backup and restore' });
  expect(textsIn(await backupFrom(settings, section))).toEqual(['Kept all the same.']);
  await expect(settings.getByRole('alert')).toHaveCount(0);
});

test('a library that a newer ARGUS wrote is explained, and saved as it is', async ({ argus }) => {
  await stock(argus, [{ text: 'Written later.', fromTheFuture: true }]);
  await argus.welcomePage().goto('about:blank');
  await (await argus.worker()).evaluate(async () => {
    const request = indexedDB.open('argus', 990);
    request.onupgradeneeded = () =>
      request.result.createObjectStore('later', { keyPath: 'id' }).createIndex('rev', 'rev');
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  });
  const workspace = await argus.screen('workspace.html');
  await expect(workspace.getByRole('alert')).toContainText('A newer ARGUS wrote this library');
  const backup = await backupFrom(workspace);
  expect(backup[0]).toEqual({ argus_backup: 99 });
  expect(backup.find(({ table }) => table === 'captures').row).toMatchObject({
    text: 'Written later.',
    fromTheFuture: true,
  });
  expect(backup.at(-1).end.entries).toBe(backup.length - 2);

  const settings = await argus.screen('options.html#keys');
  await expect(settings.getByRole('region', { name: 'Pad' })).toBeVisible();
  await settings.getByRole('link', { name: 'Backup and sync' }).click();
  expect(textsIn(await backupFrom(settings, settings.getByRole('region', { name: 'Backup and restore' })))).toEqual([
    'Written later.',
  ]);
});
