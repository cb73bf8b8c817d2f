import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { leaveEarlierDatabase } from '../support/earlier-profile';
import { ARTICLE, SENTENCES } from '../support/site';
import { damage, stock } from '../support/stock';
import { addRows, earlierCaptures, rowsOf, storedDatabase } from '../support/versions';

/** Long work stands back while a press is answered, so a page that holds that lock keeps an upgrade from ending. */
const holdLongWork = (page) =>
  page.evaluate(
    () =>
      new Promise((held) =>
        navigator.locks.request('urgent work', { mode: 'shared' }, () => new Promise(() => held())),
      ),
  );

test('a library of 0.2.0 upgrades with its progress shown, takes a press meanwhile, and survives a crash', async ({
  argus,
}) => {
  const stored = storedDatabase(1);
  addRows(stored, 'captures', earlierCaptures(stored, 8000));
  await leaveEarlierDatabase(argus, stored);
  await argus.start();
  const panel = await argus.panel();
  await holdLongWork(panel);
  const bar = panel.getByRole('progressbar', { name: 'Upgrading your library' });
  await expect(bar).toHaveAttribute('value', /^0\.\d/);
  await capture(await argus.open(ARTICLE), SENTENCES.mood);
  expect((await argus.rows('captures')).some(({ locator }) => !locator)).toBe(true);

  await argus.crash();
  await expect((await argus.panel()).getByRole('article').first()).toBeVisible({ timeout: 120_000 });
  const captures = await argus.rows('captures');
  expect(captures).toHaveLength(rowsOf(stored, 'captures').length + 1);
  expect(captures.filter(({ locator, page }) => !locator || page)).toEqual([]);
  const exported = async () =>
    JSON.parse((await argus.run('export').catch(() => ({ stdout: '{}' }))).stdout).captures ?? [];
  await expect
    .poll(exported, { timeout: 60_000 })
    .toContainEqual(expect.objectContaining({ id: 'cap_7999', page: 20, page_label: '120' }));
});

test('Settings and the doctor find what breaks the rules, and repair it', async ({ argus }) => {
  await argus.installHost();
  await argus.restart();
  await stock(argus, ['One.', { text: 'Two.', theme: 'Diet' }]);
  const [{ themeId }, second] = await argus.rows('captures');
  await damage(argus, 'captures', second.id, { themeId });
  const settings = await argus.screen('options.html#check');
  await expect(settings.locator('#check')).toBeFocused();
  await settings.keyboard.press('Tab');
  await expect(settings.getByRole('button', { name: 'Check the library' })).toBeFocused();
  await settings.keyboard.press('Enter');
  const section = settings.getByRole('region', { name: 'Check and repair' });
  await expect(section).toContainText('A capture is filed in two places');
  await section.getByRole('button', { name: 'Repair' }).click();
  await expect(section).toContainText('Repaired 1 problem. All is in order.');

  await damage(argus, 'captures', second.id, { subtopicId: 'sub_lost', weight: 'purple' });
  await capture(await argus.open(ARTICLE), SENTENCES.mood);
  await expect.poll(() => JSON.stringify(argus.sessionFiles())).toContain(SENTENCES.mood);
  await expect.poll(() => argus.hostPids()).toHaveLength(1);
  const doctor = (...flags) =>
    argus.run('doctor', '--user-data-dir', argus.profile, ...flags).catch((failed) => failed);
  expect(await doctor()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('A capture belongs to something that is missing'),
  });
  expect((await doctor('--repair')).stdout).toMatch(/Repaired: A capture belongs.*keeps all its rules/s);
  expect(await argus.rows('subtopics')).toContainEqual(expect.objectContaining({ id: 'sub_lost', name: 'Recovered' }));
});
