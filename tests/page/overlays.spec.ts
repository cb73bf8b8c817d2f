import { expect, test } from '@playwright/test';
import { bundleForPage } from '../support/page-module';
import { inOverlay } from '../support/reading';

const scripts = [
  await bundleForPage('lib/capture/page/toast.ts', 'toasts'),
  await bundleForPage('lib/capture/page/note-frame.ts', 'notes'),
  await bundleForPage('lib/ask/page/composer-frame.ts', 'composers'),
  await bundleForPage('lib/critique/page/tooltip.ts', 'tooltips'),
  await bundleForPage('lib/capture/page/region/hide-overlays.ts', 'hiding'),
  await bundleForPage('lib/documents/web/page/dom/until-changed.ts', 'reading'),
];

async function open(page, styles = '') {
  await page.setContent(`<style>${styles}</style><p style="margin: 100px"><b>Naps help.</b></p>`);
  for (const script of scripts) await page.evaluate(script);
}

const boxOf = (page, tag) => inOverlay(page, tag, (box) => box.getBoundingClientRect().toJSON());
const near = (box) => Object.fromEntries(Object.entries(box).map(([name, px]) => [name, expect.closeTo(px, 0)]));

for (const zoom of ['html { zoom: 1 }', 'html { zoom: 1.5 }', 'body { zoom: 1.5 }', 'html, body { zoom: 0.8 }']) {
  test(`each frame has its own size and place under ${zoom}`, async ({ page }) => {
    await open(page, zoom);
    const { left, bottom } = await page.evaluate(async () => {
      const [url, isRetired] = ['about:blank', () => false];
      const words = new Range();
      words.selectNode(document.querySelector('b'));
      new notes.NoteFrame(url, words.getBoundingClientRect()).show();
      new composers.ComposerFrame(url, isRetired).reshape('open', 100);
      await new tooltips.Tooltip(async () => url, isRetired).show('finding', words);
      return words.getBoundingClientRect().toJSON();
    });
    const { width, height } = page.viewportSize();
    expect(await boxOf(page, 'argus-note')).toMatchObject(near({ left, top: bottom + 10, width: 360, height: 136 }));
    expect(await boxOf(page, 'argus-finding')).toMatchObject(near({ left, top: bottom + 4, width: 340, height: 200 }));
    expect(await boxOf(page, 'argus-composer')).toMatchObject(
      near({ left: (width - 560) / 2, bottom: height - 24, width: 560, height: 100 }),
    );
  });
}

test('a toast stays for as long as the pointer is on its buttons, also on a page with no doctype', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.clock.install({ time: 0 });
  await open(page);
  await page.clock.pauseAt(3_600_000);
  await page.evaluate(() => toasts.showToast({ title: 'Saved', pageOffers: [{ does: 'undo' }], durationMs: 2000 }));
  const { x, y } = await inOverlay(page, 'argus-toast', (box) =>
    box.querySelector('button').getBoundingClientRect().toJSON(),
  );
  await page.mouse.move(x + 5, y + 5);
  await page.clock.runFor(10_000);
  await expect(page.locator('argus-toast')).toHaveCount(1);
  await page.mouse.move(5, 5);
  await page.clock.runFor(1000);
  await expect(page.locator('argus-toast')).toHaveCount(0);
});

async function showFinding() {
  const words = new Range();
  words.selectNode(document.querySelector('b'));
  await new tooltips.Tooltip(
    async () => 'about:blank',
    () => false,
  ).show('finding', words);
}

test('a frame that opens during a screenshot shows only afterwards', async ({ page }) => {
  await open(page);
  const visibility = () => inOverlay(page, 'argus-finding', (frame) => getComputedStyle(frame).visibility);
  await page.evaluate(() => hiding.hideOverlays(true));
  await page.evaluate(showFinding);
  expect(await visibility()).toBe('hidden');
  await page.evaluate(() => hiding.hideOverlays(false));
  expect(await visibility()).toBe('visible');
});

test('an overlay takes no room in a site’s dialog', async ({ page }) => {
  await open(page, 'dialog { display: grid; gap: 40px }');
  await page.evaluate(() => {
    const dialog = document.body.appendChild(document.createElement('dialog'));
    dialog.append(document.querySelector('p'));
    dialog.showModal();
  });
  const before = await page.locator('dialog').boundingBox();
  await page.evaluate(showFinding);
  await page.evaluate(() => toasts.showToast({ title: 'Saved', durationMs: 60_000 }));
  await expect(page.locator('dialog > :not(p)')).toHaveCount(2);
  expect(await page.locator('dialog').boundingBox()).toEqual(before);
});

test('an overlay is no change to the page, and a site’s element of a like name is one', async ({ page }) => {
  await open(page);
  const readings = await page.evaluate(() => {
    let count = 0;
    const read = () => reader(document);
    const reader = reading.untilChanged(() => ++count);
    const first = read();
    toasts.showToast({ title: 'Saved', durationMs: 60_000 });
    const second = read();
    document.body.append(document.createElement('argus-story'));
    return [first, second, read()];
  });
  expect(readings).toEqual([1, 1, 2]);
});
