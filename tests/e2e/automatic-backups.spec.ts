import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { ageBackups, ringBackupAlarm, savedBackups } from '../support/automatic-backups';
import { keptPdfs, settledCopies, textOf } from '../support/copies';
import { click, expectText, launchFirefox } from '../support/firefox';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { ARTICLE, SENTENCES } from '../support/site';

const DAYS_KEPT = 5;

/** Playwright takes downloads for itself, under names of its own. Gives the folder in which backups then land. */
async function downloadAsUsual(argus) {
  const session = await argus.context.browser().newBrowserCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'default' });
  return join(argus.folder, 'Downloads', 'ARGUS backups');
}

/** Lets a day pass after `work`, and gives the name of that day's backup once the oldest has gone. */
async function backUpNextDay(page, work) {
  const before = await page.evaluate(savedBackups);
  if (before.length > 0) await page.evaluate(ageBackups);
  await work();
  await page.evaluate(ringBackupAlarm);
  const expected = { earlier: before.slice(1 - DAYS_KEPT), added: 1 };
  const changes = async () => {
    const names = await page.evaluate(savedBackups);
    const earlier = names.filter((name) => before.includes(name));
    return { earlier, added: names.length - earlier.length };
  };
  await expect.poll(changes, { timeout: 90_000 }).toEqual(expected);
  return (await page.evaluate(savedBackups)).at(-1);
}

test('with no host the last few days are backed up, and a wiped browser restores from them and leaves them alone', async ({
  argus,
}) => {
  const folder = await downloadAsUsual(argus);
  const welcome = argus.welcomePage();
  await expect(welcome.getByText('ARGUS saves a backup each day')).toBeVisible();
  mkdirSync(folder, { recursive: true });
  const usersOwn = 'library-2020-01-01.argus.jsonl';
  writeFileSync(join(folder, usersOwn), '');

  const paper = await argus.visit(servePdf(argus, '/naps.pdf', makePdf([column([SENTENCES.night])])));
  await backUpNextDay(welcome, async () => {
    await captureInPdf(paper, await readerIn(paper), ['Long naps']);
    await expect.poll(() => keptPdfs(argus)).toHaveLength(1);
    await textOf(argus, (await keptPdfs(argus))[0]);
  });
  await expect(welcome.getByText('Saved here and backed up daily')).toBeVisible();
  const article = await argus.open(ARTICLE);
  for (let day = 0; day <= DAYS_KEPT; day += 1) {
    // The last to go is one that the browser no longer remembers.
    if (day === DAYS_KEPT) await welcome.evaluate(() => chrome.downloads.erase({}));
    await backUpNextDay(welcome, async () => {
      await capture(article, SENTENCES.recall, day % 2 ? 'red' : 'green');
      await settledCopies(argus);
    });
  }
  const names = await welcome.evaluate(savedBackups);
  expect(readdirSync(folder).sort()).toEqual([usersOwn, ...names].sort());
  const [{ hash }] = await keptPdfs(argus);

  await argus.context.close();
  rmSync(argus.profile, { recursive: true });
  argus.wasWelcomed = false;
  await argus.start();
  await downloadAsUsual(argus);
  const settings = await argus.screen('options.html#backup');
  const newest = await backUpNextDay(settings, async () => {
    const choosing = settings.waitForEvent('filechooser');
    await settings.getByRole('button', { name: 'Restore from a backup…' }).click();
    await (await choosing).setFiles(join(folder, names.at(-1)));
    await settings.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
    await expect(settings.getByText(/^Restored 2 captures, 1 kept PDF/)).toBeVisible();
  });
  await expect(settings.getByText(join(folder, newest))).toBeVisible();
  expect(readdirSync(folder).sort()).toEqual([usersOwn, ...names, newest].sort());
  await expect((await argus.screen(`reader.html?kept=${hash}`)).getByText(SENTENCES.night)).toBeVisible();

  await settings.getByLabel('Back up automatically').uncheck();
  await expect(argus.welcomePage().getByText('Saved in this browser only')).toBeVisible();
  await expect(argus.welcomePage().getByText('ARGUS saves a backup each day')).toBeHidden();
});

test('a backup that fails is said, and switching backups on again tries anew', async ({ argus }) => {
  const session = await argus.context.browser().newBrowserCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'deny' });
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const settings = await argus.screen('options.html#backup');
  await settings.evaluate(ringBackupAlarm);
  await expect(settings.getByText('The last automatic backup failed')).toBeVisible();
  await expect(argus.welcomePage().getByText('Saved here, but the backup failed')).toBeVisible();

  const folder = await downloadAsUsual(argus);
  const name = await backUpNextDay(settings, async () => {
    await settings.getByLabel('Back up automatically').uncheck();
    await settings.getByLabel('Back up automatically').check();
  });
  expect(readdirSync(folder)).toEqual([name]);
  await expect(settings.getByText('The last automatic backup failed')).toHaveCount(0);
});

test('Firefox backs up too, and deletes the oldest although it has forgotten that download', async () => {
  const firefox = await launchFirefox({ host: false });
  try {
    const { welcome } = firefox;
    await backUpNextDay(welcome, () => click(welcome, 'See a sample session'));
    await expectText(welcome, 'Saved here and backed up daily');
    for (let day = 0; day < DAYS_KEPT; day += 1) {
      await backUpNextDay(welcome, () =>
        welcome.evaluate(async () => {
          await browser.downloads.erase({});
          const { backupRecord } = await browser.storage.local.get('backupRecord');
          backupRecord.saved.at(-1).revision -= 1;
          await browser.storage.local.set({ backupRecord });
        }),
      );
    }
    const names = await welcome.evaluate(savedBackups);
    expect(readdirSync(join(firefox.downloads, 'ARGUS backups')).sort()).toEqual(names.sort());
  } finally {
    await firefox.close();
  }
});
