import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { keptPdfs, textOf } from '../support/copies';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { SENTENCES } from '../support/site';

const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
const onDisk = (path) => existsSync(path) && hashOf(readFileSync(path));

/** The bulk is a comment that nothing refers to, after the file's end and before a second one. */
function paperOf(megabytes) {
  const pdf = makePdf([column([SENTENCES.recall])]);
  const end = pdf.subarray(pdf.lastIndexOf('startxref'));
  return Buffer.concat([pdf, Buffer.alloc(megabytes * 2 ** 20, '%').fill('\n', megabytes * 2 ** 20 - 1), end]);
}

async function quoteFrom(argus, pdf) {
  const url = servePdf(argus, '/naps.pdf', pdf);
  const page = await argus.visit(url);
  await captureInPdf(page, await readerIn(page), ['Naps improved']);
  await page.close();
  await expect.poll(() => keptPdfs(argus), { timeout: 60_000 }).toMatchObject([{ hash: hashOf(pdf) }]);
  return url;
}

test('a large PDF is kept although its tab is closed as soon as the quote is saved', async ({ argus }) => {
  const pdf = paperOf(80);
  await quoteFrom(argus, pdf);
  const [{ id: sourceId }] = await argus.rows('sources');
  expect(await argus.rows('copies')).toMatchObject([{ sourceId, size: pdf.length }]);
});

test('a source whose download breaks off, stalls or is no PDF opens in the kept copy', async ({ argus }) => {
  const pdf = paperOf(2);
  const url = await quoteFrom(argus, pdf);
  const panel = await argus.panel();
  const start = (response, headers) => response.writeHead(200, { 'content-type': 'application/pdf', ...headers });
  const [half, length] = [pdf.subarray(0, pdf.length / 2), { 'content-length': pdf.length }];
  for (const [fault, answer] of Object.entries({
    'breaks off': (response) => start(response, length).write(half, () => response.destroy()),
    'breaks off with no length told': (response) => start(response).write(half, () => response.destroy()),
    'ends early with no error': (response) => start(response).end(half),
    stalls: (response) => start(response, length).write(half),
    'never answers': () => {},
    'is no PDF': (response) => start(response).end('<h1>Sign in</h1>'),
  })) {
    await test.step(fault, async () => {
      argus.site.serve('/naps.pdf', answer);
      const opened = argus.context.waitForEvent('page');
      await panel.locator('.card-source').first().click();
      const page = await opened;
      await expect(page.getByText('Kept copy', { exact: true })).toBeVisible();
      await expect(page.locator('.pdf-highlight i')).toBeInViewport();
      await page.close();
    });
  }

  const visited = await argus.visit(url);
  await (await readerIn(visited)).getByRole('button', { name: 'Open the kept copy' }).click();
  await expect(visited.getByText(SENTENCES.recall)).toBeVisible();
});

test('the mirror heals a damaged PDF, gives it back to a wiped browser, and frees it with the trash', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const pdf = paperOf(3);
  await quoteFrom(argus, pdf);
  const pathOfOwn = async () =>
    join(argus.home, 'sessions', (await argus.rows('identity'))[0].libraryId, 'files', hashOf(pdf));
  const earlier = await pathOfOwn();
  await expect.poll(() => onDisk(earlier)).toBe(hashOf(pdf));
  writeFileSync(earlier, Buffer.from(pdf).fill(0, 9, 19));
  await expect.poll(() => onDisk(earlier)).toBe(hashOf(pdf));

  argus.site.remove('/naps.pdf');
  await argus.restart({ wipe: true });
  await argus.welcomePage().getByRole('button', { name: 'Restore it' }).click();
  await expect.poll(() => keptPdfs(argus)).toHaveLength(1);
  await expect((await argus.screen(`reader.html?kept=${hashOf(pdf)}`)).getByText(SENTENCES.recall)).toBeVisible();
  const own = await pathOfOwn();
  await expect.poll(() => onDisk(own)).toBe(hashOf(pdf));

  const settings = await argus.screen('options.html#pdfs');
  await settings.getByRole('button', { name: 'Delete all kept PDFs' }).click();
  await expect(settings.getByText('Emptying the trash frees 3.1 MB')).toBeVisible();
  const trash = await argus.screen('workspace.html#trash');
  await expect(trash.getByRole('list', { name: 'Deleted' })).toContainText('Kept PDF');
  await trash.getByRole('button', { name: 'Empty the trash…' }).click();
  await trash.getByRole('button', { name: 'Delete for good' }).click();
  await expect.poll(() => argus.rows('fileParts')).toEqual([]);
  await expect.poll(() => [own, earlier].map(onDisk), { timeout: 60_000 }).toEqual([false, false]);
});

test('a PDF travels by sync behind its row, is awaited meanwhile, and leaves the folder with the trash', async ({
  launch,
}) => {
  const [laptop, desktop] = [
    await launch({ host: true, config: { sync_dir: 'shared' } }),
    await launch({ host: true, config: { sync_dir: 'shared' } }),
  ];
  const [sent, received] = [laptop, desktop].map(({ home }) => join(home, 'shared'));
  const pdf = paperOf(3);
  await quoteFrom(laptop, pdf);
  const text = await textOf(laptop, (await keptPdfs(laptop))[0]);
  await expect.poll(() => existsSync(sent) && readdirSync(sent)).toHaveLength(1);
  const file = join(readdirSync(sent)[0], 'files', hashOf(pdf));
  await expect.poll(() => onDisk(join(sent, file))).toBe(hashOf(pdf));
  const both = () => [hashOf(pdf), text.hash].map((hash) => onDisk(join(sent, dirname(file), hash)));
  await expect.poll(both).toEqual([hashOf(pdf), text.hash]);
  rmSync(dirname(join(sent, file)), { recursive: true });
  await expect.poll(both).toEqual([hashOf(pdf), text.hash]);

  // The folder service brings the rows, and only a part of the file.
  cpSync(sent, received, { recursive: true, filter: (path) => !path.includes(hashOf(pdf)) && !path.endsWith('.tmp') });
  writeFileSync(join(received, file), pdf.subarray(0, 1000));
  const settings = await desktop.screen('options.html#sync');
  const sync = settings.getByRole('region', { name: 'Sync' });
  await expect(sync).toContainText('Waiting for 1 kept file');
  const reader = await desktop.screen(`reader.html?kept=${hashOf(pdf)}`);
  await expect(reader.getByRole('alert')).toContainText('has not arrived');
  writeFileSync(join(received, file), pdf);
  await expect(sync).toContainText('In step with the folder');
  await reader.reload();
  await expect(reader.getByText(SENTENCES.recall)).toBeVisible();
  expect(readdirSync(received, { recursive: true }).filter((path) => path.endsWith(hashOf(pdf)))).toEqual([file]);

  await settings.bringToFront();
  await settings.getByRole('link', { name: 'Sources and PDFs' }).click();
  await settings.getByRole('button', { name: 'Delete all kept PDFs' }).click();
  const trash = await desktop.screen('workspace.html#trash');
  await trash.getByRole('button', { name: 'Empty the trash…' }).click();
  await trash.getByRole('button', { name: 'Delete for good' }).click();
  await expect.poll(() => desktop.rows('fileParts')).toEqual([]);
  await settings.getByRole('link', { name: 'Backup and sync' }).click();
  await expect(sync).toContainText('In step with the folder');
  const [own] = readdirSync(received).filter((name) => !file.startsWith(name));
  const carriedBack = async () => {
    // The host replaces its segments after an erasure, and a folder service passes over a file that goes as it looks.
    for (const name of readdirSync(join(received, own)).filter((each) => each.endsWith('.gz')))
      await cp(join(received, own, name), join(sent, own, name)).catch(({ code }) => expect(code).toBe('ENOENT'));
    return [await laptop.rows('fileParts'), onDisk(join(sent, file))];
  };
  await expect.poll(carriedBack, { timeout: 60_000 }).toEqual([[], false]);
});
