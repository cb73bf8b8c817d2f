import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { keptPdfs, textOf } from '../support/copies';
import { column, makePdf } from '../support/make-pdf';
import { runFromPalette } from '../support/palette';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { saveRegion } from '../support/regions';
import { ARTICLE, SENTENCES } from '../support/site';

const textsOnDisk = (argus) => argus.sessionFiles().map(({ captures }) => captures.map(({ text }) => text));

test('a kept PDF is in a backup only when ticked, and opens from it in another browser', async ({ argus, launch }) => {
  const page = await argus.visit(servePdf(argus, '/naps.pdf', makePdf([column([SENTENCES.recall])])));
  await captureInPdf(page, await readerIn(page), ['Naps improved']);
  await expect.poll(async () => (await keptPdfs(argus)).length).toBe(1);
  const [copy] = await keptPdfs(argus);
  // The two backups must differ in the PDF alone.
  await textOf(argus, copy);
  argus.site.remove('/naps.pdf');

  const [settings, other] = [await argus.screen('options.html#backup'), await launch()];
  const theirs = await other.screen('options.html#backup');
  for (const [withPdfs, outcome] of [
    [false, 'Restored 1 capture, 1 source'],
    [true, 'Restored 1 kept PDF.'],
  ]) {
    await settings.getByLabel('Include the kept PDFs').setChecked(withPdfs);
    const downloading = settings.waitForEvent('download');
    await settings.getByRole('button', { name: 'Save a backup' }).click();
    const choosing = theirs.waitForEvent('filechooser');
    await theirs.getByRole('button', { name: 'Restore from a backup…' }).click();
    await (await choosing).setFiles(await (await downloading).path());
    if (!withPdfs) await theirs.getByRole('dialog').getByRole('button', { name: 'Restore', exact: true }).click();
    await expect(theirs.getByText(outcome)).toBeVisible();
  }
  await expect((await other.screen(`reader.html?kept=${copy.hash}`)).getByText(SENTENCES.recall)).toBeVisible();
});

test('a rolled-back profile says so, and brings in the newer work with its images', async ({ launch }) => {
  const argus = await launch({ host: true });
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  await expect.poll(() => textsOnDisk(argus)).toEqual([[SENTENCES.recall]]);
  const copy = join(argus.folder, 'copy');
  await argus.context.close();
  cpSync(argus.profile, copy, { recursive: true, verbatimSymlinks: true });

  await argus.start();
  await saveRegion(argus, await argus.open(ARTICLE));
  const [{ rev, ...image }] = await argus.rows('images');
  const [folder] = readdirSync(join(argus.home, 'sessions'));
  const log = () => readFileSync(join(argus.home, 'sessions', folder, 'library.jsonl'), 'utf8');
  await expect.poll(() => log().includes(image.file.hash)).toBe(true);
  await expect.poll(() => existsSync(join(argus.home, 'sessions', folder, 'files', image.file.hash))).toBe(true);
  await argus.context.close();
  const written = log();
  rmSync(argus.profile, { recursive: true });
  renameSync(copy, argus.profile);

  await argus.start();
  const panel = await argus.panel();
  const notice = panel.getByRole('region', { name: 'Copied profile' });
  await expect(notice).toContainText('was rolled back');
  expect(await argus.rows('images')).toEqual([]);
  await notice.getByRole('button', { name: 'Bring that work in' }).click();
  await expect(panel.getByRole('dialog')).toContainText('Adds1 capture');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  expect(await argus.rows('images')).toEqual([]);
  await notice.getByRole('button', { name: 'Bring that work in' }).click();
  await panel.getByRole('dialog').getByRole('button', { name: 'Restore', exact: true }).click();
  await expect(panel.getByText('Restored 1 capture')).toBeVisible();
  await expect(notice).toBeHidden();
  expect(await argus.rows('images')).toMatchObject([image]);
  await expect(panel.getByTitle('Enlarge').getByRole('img')).toHaveJSProperty('naturalWidth', image.width);
  await expect(panel.getByRole('article')).toHaveCount(2);
  expect(log()).toBe(written);
  expect(readdirSync(join(argus.home, 'sessions'))).toHaveLength(2);
});

const filesWith = (folder, words) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) =>
      ['utf8', 'utf16le'].some((encoding) => readFileSync(path).includes(Buffer.from(words, encoding))),
    );

test('a wiped browser is offered a library that has claims and no capture', async ({ launch }) => {
  const argus = await launch({ host: true });
  const page = await argus.screen('workspace.html');
  await runFromPalette(page, 'new claim');
  await page.getByRole('textbox', { name: 'Claim' }).fill('Naps are harmless.');
  await page.keyboard.press('Enter');
  await expect.poll(() => argus.sessionFiles()[0]?.claims).toHaveLength(1);

  await argus.restart({ wipe: true });
  const offer = (await argus.panel()).getByRole('region', { name: 'Earlier library' });
  await expect(offer).toContainText('1 claim in “My research”');
  await offer.getByRole('button', { name: 'Restore it' }).click();
  await expect.poll(() => argus.rows('claims')).toMatchObject([{ text: 'Naps are harmless.' }]);
});

test('a log that is damaged or replaced while the browser runs heals in its own folder', async ({ launch }) => {
  const argus = await launch({ host: true });
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall);
  await expect.poll(() => textsOnDisk(argus)).toEqual([[SENTENCES.recall]]);
  const [folder] = readdirSync(join(argus.home, 'sessions'));
  const log = join(argus.home, 'sessions', folder, 'library.jsonl');
  const older = readFileSync(log, 'utf8');
  await capture(page, SENTENCES.night);
  const exported = async () => JSON.parse((await argus.run('export')).stdout).captures.map(({ text }) => text);
  await expect.poll(exported).toHaveLength(2);

  for (const text of [older, older.replace('every age', 'every ago')]) {
    writeFileSync(log, text);
    await expect.poll(exported).toEqual([SENTENCES.recall, SENTENCES.night]);
  }
  await expect.poll(() => readFileSync(log, 'utf8')).not.toContain('every ago');
  expect(readdirSync(join(argus.home, 'sessions'))).toEqual([folder]);
});

test('words emptied from the trash leave the earlier library and their neighbour’s context', async ({ launch }) => {
  const argus = await launch({ host: true });
  const article = await argus.open(`<!doctype html><title>On naps</title><p>${SENTENCES.recall} ${SENTENCES.mood}`);
  for (const words of [SENTENCES.recall, SENTENCES.mood]) await capture(article, words);
  await expect.poll(() => textsOnDisk(argus)[0]).toHaveLength(2);
  expect((await argus.rows('captures'))[0].context.after).toContain('Mood was');
  const keptFiles = () =>
    filesWith(join(argus.home, 'sessions'), 'Mood was').filter((path) => /[\da-f]{64}$/.test(path));
  await expect.poll(keptFiles).toHaveLength(2);

  await argus.restart({ wipe: true });
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'Restore it' }).click();
  const card = panel.getByRole('article').filter({ hasText: SENTENCES.mood });
  await expect(panel.getByRole('article')).toHaveCount(2);
  await card.getByRole('button', { name: 'Delete' }).click();
  // The page's copy has the words too, and stays for the other quote's sake unless it is deleted.
  await (await argus.screen('options.html#copies')).getByRole('button', { name: 'Delete all copies of pages' }).click();
  await expect.poll(() => argus.rows('copies')).toEqual([]);
  await panel.bringToFront();
  await runFromPalette(panel, 'empty the trash');
  await panel.getByRole('button', { name: 'Delete for good' }).click();

  await expect.poll(async () => (await argus.run('export')).stdout).not.toContain('Mood was');
  await expect.poll(() => filesWith(join(argus.home, 'sessions'), 'Mood was'), { timeout: 30_000 }).toEqual([]);
  expect(textsOnDisk(argus).flat()).toEqual([SENTENCES.recall, SENTENCES.recall]);
});

test('what is typed in a note stays out of the files from which the browser restores tabs', async ({ argus }) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const page = await argus.screen('workspace.html#feed');
  await page.getByRole('article').getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Private note' }).click();
  await page.getByRole('textbox', { name: 'Private note' }).pressSequentially('A private doubt');
  // A new entry in the tab's history makes the browser save the page's state now.
  await page.evaluate(() => history.pushState(null, '', '#saved-now'));
  await argus.context.close();
  const sessions = join(argus.profile, 'Default', 'Sessions');
  expect(filesWith(sessions, '#saved-now')).not.toEqual([]);
  expect(filesWith(sessions, 'A private doubt')).toEqual([]);
});
