import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { runFromPalette } from '../support/palette';

const title = (page) => page.getByRole('heading', { level: 1 });

test('Help opens from the panel’s menu, the workspace and the palette, in one tab', async ({ argus }) => {
  const helpTabs = () => argus.context.pages().filter((page) => page.url().includes('/help.html'));
  const [panel, workspace] = [await argus.panel(), await argus.screen('workspace.html')];
  const ways = [
    async () => {
      await panel.getByRole('button', { name: 'Menu', exact: true }).click();
      await panel.getByRole('menuitem', { name: 'Help' }).click();
    },
    () => workspace.getByRole('link', { name: 'Help' }).click(),
    () => runFromPalette(workspace, 'Help'),
  ];
  for (const open of ways) {
    await helpTabs()[0]?.close();
    await open();
    await expect.poll(helpTabs).toHaveLength(1);
    await expect(title(helpTabs()[0])).toContainText('Guide');
  }
  await workspace.getByRole('link', { name: 'Help' }).click();
  await expect(workspace).toHaveURL(/workspace\.html/);
  expect(helpTabs()).toHaveLength(1);
});

test('every page of Help shows with its pictures, offline and at 320 px', async ({ argus }) => {
  const help = await argus.context.newPage();
  const requested = new Set();
  help.on('request', (request) => requested.add(new URL(request.url()).protocol));
  await argus.context.setOffline(true);
  await help.setViewportSize({ width: 320, height: 720 });
  await help.goto(argus.urlOf('help.html'));
  await help.getByRole('link', { name: 'All pages' }).click();
  await expect(title(help)).toHaveText('ARGUS help');
  const names = await help.getByRole('main').getByRole('link').allTextContents();
  expect(names.length).toBeGreaterThan(20);
  let pictures = 0;
  for (const name of names) {
    await help.getByRole('link', { name, exact: true }).click();
    await expect(title(help)).toHaveText(name);
    await expect(title(help)).toBeFocused();
    pictures += await help.evaluate(
      async () => (await Promise.all([...document.querySelectorAll('main img')].map((each) => each.decode()))).length,
    );
    expect(await help.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(320);
    await help.goBack();
  }
  expect(pictures).toBeGreaterThan(5);
  expect([...requested]).toEqual(['chrome-extension:']);
});

test('an address, a link and a search each lead to a heading', async ({ argus }) => {
  const help = await argus.screen('help.html#guide/7-check-the-chapter');
  const heading = (name) => help.getByRole('heading', { name, exact: true });
  await expect(heading('7. Check the chapter')).toBeInViewport();
  await expect(help.locator('nav [aria-current]')).toContainText('Guide');

  await help.getByRole('navigation').getByRole('link', { name: 'Work with Zotero' }).click();
  await help.getByRole('link', { name: 'a Word export' }).click();
  await expect(heading('Set the citation style')).toBeFocused();

  const box = help.getByRole('searchbox');
  await box.fill('qwertz');
  await expect(help.getByRole('status')).toContainText('No page has these words');
  await box.fill('#method');
  await expect(help.locator('mark').first()).toHaveText('method');
  // The best result is the place that is open already, so the address does not change.
  await box.fill('how do I set citation styles');
  await expect(help.locator('mark').first()).toBeVisible();
  await box.press('Enter');
  await expect(heading('Set the citation style')).toBeFocused();
  await expect(box).toHaveValue('');

  await help.goto(argus.urlOf('help.html#no-such-page'));
  await expect(title(help)).toHaveText('ARGUS help');
});
