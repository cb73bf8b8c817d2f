import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { saveRegion } from '../support/regions';
import { ARTICLE, SENTENCES } from '../support/site';

const textsOnDisk = (argus) => argus.sessionFiles().map(({ captures }) => captures.map(({ text }) => text));

test('a kept PDF is in a backup only when ticked, and opens from it in another browser', async ({ argus, launch }) => {
  const page = await argus.visit(servePdf(argus, '/naps.pdf', makePdf([column([SENTENCES.recall])])));
  await captureInPdf(page, await readerIn(page), ['Naps improved']);
  await expect.poll(async () => (await argus.rows('files')).length).toBe(1);
  const [{ hash: fingerprint }] = await argus.rows('files');
  argus.site.remove('/naps.pdf');

  const [settings, other] = [await argus.screen('options.html'), await launch()];
  const theirs = await other.screen('options.html');
  for (const [withPdfs, outcome] of [
    [false, 'Restored 1 capture.'],
    [true, 'Restored 1 kept PDF.'],
  ]) {
    await settings.getByLabel('Include the kept PDFs').setChecked(withPdfs);
    const downloading = settings.waitForEvent('download');
    await settings.getByRole('button', { name: 'Save a backup' }).click();
    const choosing = theirs.waitForEvent('filechooser');
    await theirs.getByRole('button', { name: 'Restore from a backup…' }).click();
    await (await choosing).setFiles(await (await downloading).path());
    await expect(theirs.getByText(outcome)).toBeVisible();
  }
  await expect((await other.screen(`reader.html?kept=${fingerprint}`)).getByText(SENTENCES.recall)).toBeVisible();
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
  await expect.poll(() => log().includes(image.dataUrl)).toBe(true);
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
  await expect(panel.getByText('Restored 1 capture')).toBeVisible();
  await expect(notice).toBeHidden();
  expect(await argus.rows('images')).toMatchObject([image]);
  await expect(panel.getByRole('article')).toHaveCount(2);
  expect(log()).toBe(written);
  expect(readdirSync(join(argus.home, 'sessions'))).toHaveLength(2);
});
