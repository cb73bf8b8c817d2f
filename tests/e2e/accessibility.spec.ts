import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from '../support/argus';

async function violationsOn(page, name) {
  const found = [];
  await page.waitForLoadState('networkidle');
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    for (const { id, impact, nodes } of violations) {
      if (['serious', 'critical'].includes(impact))
        found.push(`${name}, ${colorScheme}: ${id} at ${nodes[0].html.slice(0, 160)}`);
    }
  }
  return found;
}

/** Goes through every view that a page's navigation lists. */
async function violationsInViews(page, role) {
  const found = [];
  await page.bringToFront();
  const links = page.getByRole('navigation', { name: 'Views' }).getByRole(role).filter({ hasNotText: 'Settings' });
  await expect(links.first()).toBeVisible();
  for (const link of await links.all()) {
    await link.click();
    await expect(page.getByRole('main').locator('> :not(.sample-notice)').first()).toBeVisible();
    found.push(...(await violationsOn(page, await link.textContent())));
  }
  return found;
}

test('axe finds nothing serious on any screen, empty or full, light or dark', async ({ argus }) => {
  test.slow();
  const welcome = argus.welcomePage();
  await expect(welcome.getByRole('heading', { level: 1 })).toBeVisible();
  const found = await violationsOn(welcome, 'Welcome');
  for (const path of ['options.html', 'reader.html']) {
    const page = await argus.screen(path);
    await expect(page.getByRole('button').first()).toBeVisible();
    found.push(...(await violationsOn(page, path)));
    await page.close();
  }

  const [panel, workspace] = [await argus.panel(), await argus.screen('workspace.html')];
  await panel.setViewportSize({ width: 320, height: 720 });
  found.push(...(await violationsInViews(workspace, 'link')));
  await welcome.getByRole('button', { name: 'See a sample session' }).click();
  await expect(workspace.getByText('This session is a sample')).toBeVisible();
  found.push(...(await violationsInViews(workspace, 'link')), ...(await violationsInViews(panel, 'button')));
  for (const key of ['Control+k', '?']) {
    await panel.getByRole('button', { name: 'Feed', exact: true }).press(key);
    await expect(panel.getByRole('dialog')).toBeVisible();
    found.push(...(await violationsOn(panel, key)));
    await panel.keyboard.press('Escape');
  }
  expect(found).toEqual([]);

  await panel.getByRole('button', { name: 'Remove it' }).click();
  await expect(panel.getByRole('button', { name: 'Session: My research' })).toBeVisible();
});
