// Makes the manual's pictures from the sample session: `npm run screenshots`.
import { expect } from '@playwright/test';
import { Argus } from '../tests/support/launch';

const SIZE = { width: 1800, height: 820 };
const PANEL_WIDTH = 360;

const argus = await Argus.launch({ host: true });
try {
  await argus.welcomePage().getByRole('button', { name: 'See a sample session' }).click();
  await expect.poll(() => argus.rows('captures')).not.toEqual([]);

  async function picture(path: string, width: number, ready: string): Promise<string> {
    const page = await argus.screen(path);
    await page.setViewportSize({ ...SIZE, width });
    await page.reload();
    await page.locator(ready).first().waitFor();
    await page.waitForTimeout(1500);
    const png = await page.screenshot({ style: '.sample-notice, .host-line { display: none !important }' });
    return `<img src="data:image/png;base64,${png.toString('base64')}">`;
  }

  const board = await picture('workspace.html#board', SIZE.width - PANEL_WIDTH, '.react-flow__node');
  const panel = await picture('sidepanel.html', PANEL_WIDTH - 1, 'article');
  const sheet = await argus.context.newPage();
  await sheet.setViewportSize(SIZE);
  await sheet.setContent(`<body style="display: flex; gap: 1px; margin: 0; background: #c6c6c0">${board}${panel}`);
  await sheet.screenshot({ path: 'docs/images/argus.png' });
} finally {
  await argus.close();
}
