import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { TABLE_NAMES } from '../../lib/model/tables';
import { HOST_NAME } from '../../lib/protocol/identity';
import { test as base, capture } from '../support/argus';
import { keptPdfs, textOf } from '../support/copies';
import { column, makePdf } from '../support/make-pdf';
import { runFromPalette } from '../support/palette';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { press, select, toastText } from '../support/reading';
import { saveRegion } from '../support/regions';
import { ARTICLE, SENTENCES } from '../support/site';
import { syncthingPair } from '../support/syncthing';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  shared: async ({}, use) => {
    const root = mkdtempSync(join(tmpdir(), 'argus-shared-'));
    await use(join(root, 'ARGUS'));
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  syncthing: async ({}, use) => {
    const pair = await syncthingPair();
    await use(pair);
    await pair.close();
  },
});

const PATIENT = { timeout: 60_000 };
const cardOf = (page, words) => page.getByRole('article').filter({ hasText: words });
const button = (within, name) => within.getByRole('button', { name, exact: true });
const textsIn = async (argus, table) => (await argus.rows(table)).map(({ text }) => text);
const syncSection = async (argus) => (await argus.screen('options.html#sync')).getByRole('region', { name: 'Sync' });

/** Nothing until the mirror has a library. */
async function exportedTexts(argus) {
  const { stdout } = await argus.run('export').catch(() => ({}));
  return stdout && JSON.parse(stdout).captures.map(({ text }) => text);
}

async function research(argus) {
  const tables = TABLE_NAMES.filter((table) => table !== 'position').map(async (table) => {
    const rows = (await argus.rows(table)).map(({ rev, stamps, ...row }) => row);
    return [table, rows.sort((a, b) => a.id.localeCompare(b.id))];
  });
  return Object.fromEntries(await Promise.all(tables));
}

async function agree(one, other) {
  await expect(async () => expect(await research(one)).toEqual(await research(other))).toPass(PATIENT);
}

async function writeNote(argus, words, text) {
  const page = await argus.screen('workspace.html#feed');
  const card = cardOf(page, words);
  await button(card, 'More actions').click();
  await page.getByRole('menu').getByText('Private note', { exact: true }).click();
  await card.getByRole('textbox', { name: 'Private note' }).fill(text);
  await page.keyboard.press('Escape');
  await expect.poll(() => textsIn(argus, 'privateNotes')).toEqual([text]);
  await page.close();
}

test('two computers work apart, meet over Syncthing, and agree', async ({ syncthing, launch }) => {
  const [laptop, desktop] = [
    await launch({ host: true, config: { sync_dir: join(syncthing.folders[0], 'ARGUS') } }),
    await launch({ host: true, config: { sync_dir: join(syncthing.folders[1], 'ARGUS') } }),
  ];
  const article = await laptop.open(ARTICLE);
  for (const words of [SENTENCES.recall, SENTENCES.mood]) await capture(article, words);
  await writeNote(laptop, SENTENCES.recall, 'The sample is small.');
  syncthing.meet();
  await expect.poll(() => exportedTexts(desktop), PATIENT).toEqual([SENTENCES.recall, SENTENCES.mood]);
  await agree(laptop, desktop);
  await syncthing.part();

  await writeNote(laptop, SENTENCES.recall, 'The sample is tiny.');
  await saveRegion(laptop, article);
  const paper = await laptop.visit(servePdf(laptop, '/naps.pdf', makePdf([column(['Long naps cause grogginess.'])])));
  await captureInPdf(paper, await readerIn(paper), ['Long naps']);
  await expect.poll(() => keptPdfs(laptop)).toHaveLength(1);
  await textOf(laptop, (await keptPdfs(laptop))[0]);

  await writeNote(desktop, SENTENCES.recall, 'The sample is adequate.');
  const page = await desktop.visit(article.url());
  await select(page, SENTENCES.sample);
  await press(page, 'reserved');
  await expect.poll(() => toastText(page)).toContain('Claim active');
  const workspace = await desktop.screen('workspace.html#feed');
  await button(cardOf(workspace, SENTENCES.mood), 'Delete').click();
  await workspace.getByRole('link', { name: 'Board' }).click();
  await runFromPalette(workspace, 'Toulmin');
  await expect.poll(async () => (await desktop.rows('boardNodes')).some(({ role }) => role)).toBe(true);
  await workspace.close();
  expect(await laptop.rows('claims')).toEqual([]);

  syncthing.meet();
  await agree(laptop, desktop);
  const met = await research(desktop);
  expect(met.captures.map(({ text }) => text).sort()).toEqual(['', 'Long naps', SENTENCES.recall]);
  expect(met.claims.map(({ text }) => text)).toContain(SENTENCES.sample);
  expect(met.images).toHaveLength(1);
  await expect((await laptop.screen('workspace.html#trash')).getByRole('listitem')).toContainText([SENTENCES.mood]);

  const [{ hash }] = await keptPdfs(laptop);
  const hashes = [...met.copies, ...met.texts, met.images[0].file].map((file) => file.hash).sort();
  const filesOn = async (argus) => (await argus.rows('files')).map((file) => file.hash).sort();
  await expect.poll(() => Promise.all([laptop, desktop].map(filesOn)), PATIENT).toEqual([hashes, hashes]);
  await expect((await desktop.screen(`reader.html?kept=${hash}`)).getByText('Long naps cause')).toBeVisible();

  const panel = await desktop.panel();
  await expect(button(panel, '1 conflict to look at')).toBeVisible();
  await button(panel, '1 conflict to look at').click();
  await expect.poll(() => desktop.context.pages().at(-1).url()).toContain('#conflicts');
  const conflicts = desktop.context.pages().at(-1);
  await expect(conflicts.locator('mark')).toHaveText(['tiny', 'adequate']);
  const keepTiny = button(conflicts.locator('.conflict-version', { hasText: 'tiny' }), 'Keep this one');
  await keepTiny.click();
  await expect(conflicts.getByText('No conflicts')).toBeVisible();
  await button(conflicts, 'Undo').click();
  await keepTiny.click();
  await expect.poll(() => textsIn(laptop, 'privateNotes'), PATIENT).toEqual(['The sample is tiny.']);
  await agree(laptop, desktop);
  await expect((await laptop.screen('workspace.html#conflicts')).getByText('No conflicts')).toBeVisible();
  await expect(await syncSection(laptop)).toContainText('Nothing is waiting.', PATIENT);
  expect(syncthing.log).not.toMatch(/discovery mechanism|Relay listener|NAT service|usage report/i);
});

test('a library joins through sync_dir, follows unbroken typing, is removed, joins again and switches off, with nothing lost', async ({
  shared,
  launch,
}) => {
  const first = await launch({ host: true, config: { sync_dir: shared } });
  const article = await first.open(ARTICLE);
  await capture(article, SENTENCES.recall);
  const second = await launch({ host: true, config: { sync_dir: shared } });
  await expect.poll(() => exportedTexts(second)).toEqual([SENTENCES.recall]);
  expect(await second.rows('sessions')).toHaveLength(1);
  const page = await second.open(ARTICLE);
  await capture(page, SENTENCES.mood);
  await expect.poll(() => exportedTexts(first)).toEqual([SENTENCES.recall, SENTENCES.mood]);

  await writeNote(first, SENTENCES.mood, 'N');
  const note = (await first.panel()).getByRole('textbox', { name: 'Private note' });
  await note.press('End');
  let isTyping = true;
  const typing = (async () => {
    while (isTyping) await note.page().keyboard.type('o', { delay: 50 });
  })();
  await expect.poll(() => textsIn(second, 'privateNotes'), PATIENT).toEqual([expect.stringMatching(/^Noo/)]);
  isTyping = false;
  await typing;

  const [ours, theirs] = [await syncSection(first), await syncSection(second)];
  await expect(ours).toContainText(/\(Chromium\) \w{4}Last heard from .*Nothing is waiting\./);
  await ours.getByRole('button', { name: /^Remove/ }).click();
  await button(ours.page().getByRole('dialog'), 'Remove').click();
  await expect(theirs).toContainText('This computer was removed from sync');
  await expect(ours.getByRole('listitem')).toHaveCount(1);
  await capture(page, SENTENCES.sample);
  await button(theirs, 'Join again').click();
  const all = [SENTENCES.recall, SENTENCES.mood, SENTENCES.sample];
  await expect.poll(() => exportedTexts(first)).toEqual(all);

  await button(theirs, 'Switch sync off').click();
  await expect(theirs).toContainText('As the settings file says');
  expect(await exportedTexts(second)).toEqual(all);
});

test('two browsers on one computer share a library through a folder chosen in Settings', async ({ launch }) => {
  const first = await launch({ host: true });
  const dropbox = join(first.folder, 'Dropbox');
  mkdirSync(dropbox);
  await capture(await first.open(ARTICLE), SENTENCES.recall);
  const workspace = await first.screen('workspace.html#trash');
  await workspace.getByText('The trash is empty').waitFor();
  await runFromPalette(workspace, 'Sync with another computer');
  await expect.poll(() => first.context.pages().at(-1).url()).toContain('#sync');
  const ours = first.context.pages().at(-1).getByRole('region', { name: 'Sync' });
  await expect(ours).toContainText('with your private notes');
  await button(ours, `Use ${join(dropbox, 'ARGUS')}`).click();
  await expect(ours).toContainText('Your library is in the folder');

  const second = await launch({ host: true, beside: first });
  const theirs = await syncSection(second);
  for (const [typed, outcome] of [
    ['Dropbox', 'Give the folder’s whole path'],
    [join(first.folder, 'Dorpbox/ARGUS'), 'There is no folder'],
    [join(second.profile, 'ARGUS'), 'is inside a browser profile'],
    [` "${dropbox}/" `, `The folder is ${join(dropbox, 'ARGUS')}.`],
  ]) {
    await theirs.getByRole('textbox').fill(typed);
    await theirs.getByRole('textbox').press('Enter');
    await expect(theirs).toContainText(outcome);
  }
  await expect.poll(() => textsIn(second, 'captures')).toEqual([SENTENCES.recall]);
});

test('a backup from a second copy shows what it would change, and its conflict is listed with no sync', async ({
  argus,
  launch,
}) => {
  const other = await launch();
  async function carryBackup(from, to) {
    const [saving, restoring] = [await from.screen('options.html#backup'), await to.screen('options.html#backup')];
    const [downloading, choosing] = [saving.waitForEvent('download'), restoring.waitForEvent('filechooser')];
    await button(saving, 'Save a backup').click();
    await button(restoring, 'Restore from a backup…').click();
    await (await choosing).setFiles(await (await downloading).path());
    return restoring;
  }
  const article = await argus.open(ARTICLE);
  for (const words of [SENTENCES.recall, SENTENCES.mood, SENTENCES.sample]) await capture(article, words);
  await writeNote(argus, SENTENCES.recall, 'The sample is small.');
  await button((await carryBackup(argus, other)).getByRole('dialog'), 'Restore').click();
  await writeNote(other, SENTENCES.recall, 'The sample is adequate.');
  await writeNote(argus, SENTENCES.recall, 'The sample is tiny.');
  await button(cardOf(await other.panel(), SENTENCES.mood), 'Delete').click();
  await button(cardOf(await argus.panel(), SENTENCES.sample), 'Delete').click();
  for (const copy of [argus, other]) await expect.poll(() => copy.rows('captures')).toHaveLength(2);

  const settings = await carryBackup(other, argus);
  await expect(settings.getByRole('dialog').getByRole('term')).toHaveText([
    'Changes',
    'Brings back',
    'Moves to the trash',
    'Finds',
  ]);
  await expect(settings.getByRole('dialog').getByRole('definition')).toHaveText([
    '1 private note',
    '1 capture',
    '1 capture',
    /^1 conflict/,
  ]);
  expect(await textsIn(argus, 'privateNotes')).toEqual(['The sample is tiny.']);
  await button(settings.getByRole('dialog'), 'Restore').click();
  const told = 'Restored 1 capture. Changed 1 private note. Moved 1 capture to the trash. Found 1 conflict';
  await expect(settings.getByText(told)).toBeVisible();
  const workspace = await argus.screen('workspace.html');
  await workspace.getByRole('link', { name: 'Conflicts' }).click();
  await button(workspace, 'Keep both').click();
  await expect(workspace.getByText('No conflicts')).toBeVisible();
  expect(await textsIn(argus, 'privateNotes')).toEqual([expect.stringMatching(/tiny.*adequate|adequate.*tiny/s)]);
});

test('with no host, Settings says what sync needs', async ({ argus }) => {
  await expect(await syncSection(argus)).toContainText('Sync needs ARGUS’s helper program');
});

/** Root may write anywhere, so its host gives that right up. */
async function heedPermissions(argus) {
  if (process.getuid() !== 0) return;
  const path = join(argus.profile, 'NativeMessagingHosts', `${HOST_NAME}.json`);
  const manifest = JSON.parse(readFileSync(path, 'utf8'));
  const launcher = join(argus.folder, 'launcher');
  const script = `#!/bin/sh\nexec setpriv --bounding-set=-dac_override --inh-caps=-all '${manifest.path}' "$@"\n`;
  writeFileSync(launcher, script, { mode: 0o755 });
  writeFileSync(path, JSON.stringify({ ...manifest, path: launcher }));
}

test('capturing goes on while the folder is missing, read-only or emptied, and all of it is sent afterwards', async ({
  shared,
  launch,
}) => {
  const argus = await launch({ host: true, config: { sync_dir: shared } });
  await expect(await syncSection(argus)).toContainText('No other computer');
  await heedPermissions(argus);
  await argus.context.close();
  renameSync(shared, `${shared}-unmounted`);
  await argus.start();
  const [section, panel, page] = [await syncSection(argus), await argus.panel(), await argus.open(ARTICLE)];
  await expect(section).toContainText(`The sync folder ${shared} is missing.`);
  await expect(button(panel, 'Sync has stopped')).toBeVisible();
  await capture(page, SENTENCES.recall);
  expect(existsSync(shared)).toBe(false);
  renameSync(`${shared}-unmounted`, shared);
  await expect(section).toContainText('Your library is in the folder');

  const own = join(shared, readdirSync(shared)[0]);
  chmodSync(own, 0o500);
  await capture(page, SENTENCES.mood);
  await expect(section).toContainText('is read-only');
  chmodSync(own, 0o700);
  await expect(section).toContainText('Your library is in the folder');
  await expect(button(panel, 'Sync has stopped')).toBeHidden();

  // All at once, since the host begins to write again as soon as a file is missing.
  renameSync(own, join(argus.folder, 'taken'));
  await expect(section).toContainText('have been written again');
  const other = await launch({ host: true, config: { sync_dir: shared } });
  await expect.poll(() => exportedTexts(other)).toEqual([SENTENCES.recall, SENTENCES.mood]);
});
