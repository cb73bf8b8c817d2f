import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { clickMenu, runCommand } from '../support/browser-controls';
import { drawnGraph } from '../support/connecting';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, pdfHighlightBox, readerIn, servePdf } from '../support/pdf-reader';
import { press, select, toastText } from '../support/reading';
import { awaitPicker, dragRegion, nthWaiting, pixelsIn } from '../support/regions';
import { ARTICLE, SENTENCES } from '../support/site';

const colourAt = (x, y) => [x % 256, y % 256, 16 * (x >> 8) + (y >> 8)].join();

/** Fills the tab so that each pixel of the screen says by its colour where it is. */
function paintCoordinates() {
  const [width, height] = [innerWidth, innerHeight].map((length) => Math.floor(length * devicePixelRatio));
  const canvas = Object.assign(document.querySelector('canvas'), { width, height });
  canvas.style.cssText = `position: fixed; inset: 0; image-rendering: pixelated; width: ${width / devicePixelRatio}px; height: ${height / devicePixelRatio}px`;
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      image.data.set([x % 256, y % 256, 16 * (x >> 8) + (y >> 8), 255], (y * width + x) * 4);
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
  return devicePixelRatio;
}

const isGrey = (colour) => new Set(colour.split(',')).size === 1;

test('a region has exactly the pixels under it, at a fractional ratio and any zoom, by mouse or keyboard', async ({
  launch,
}) => {
  const args = ['--force-device-scale-factor=1.25', '--window-size=1003,701', '--force-color-profile=srgb'];
  const argus = await launch({ viewport: null, args });
  const headers = { 'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'" };
  const page = await argus.open('<!doctype html><title>Chart</title><canvas></canvas>', { headers });
  await page.evaluate(() => {
    document.body.style.height = '3000px';
    scrollTo(0, 333);
  });

  async function expectPixels(count, edges) {
    const [left, top, right, bottom] = edges;
    const { picture } = await nthWaiting(argus, count);
    expect([picture.width, picture.height]).toEqual([right - left, bottom - top]);
    const rows = await pixelsIn(argus, picture.dataUrl);
    expect(rows.flatMap((row, y) => row.filter((colour, x) => colour !== colourAt(left + x, top + y)))).toEqual([]);
  }

  for (const [index, zoom] of [1, 1.1, 0.67].entries()) {
    await (await argus.worker()).evaluate((factor) => chrome.tabs.setZoom(factor), zoom);
    await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBeCloseTo(1.25 * zoom);
    const ratio = await page.evaluate(paintCoordinates);
    // Over the corner where the toast of the region before still shows, and dragged up and to the left.
    const [x, y] = await page.evaluate(() => [innerWidth - 31, innerHeight - 13]);
    await runCommand(argus, page, 'capture_region');
    await dragRegion(page, [x, y], [x - 123, y - 57]);
    await expectPixels(
      index + 1,
      [x - 123, y - 57, x, y].map((edge) => Math.round(edge * ratio)),
    );
    await expect.poll(() => toastText(page)).toMatch(/Region captured \d+ × \d+ px.*Open the panel/);
  }

  await clickMenu(argus, page, { menuItemId: 'capture_region' });
  await awaitPicker(page);
  await page.keyboard.press('Escape');
  await expect(page.locator('argus-region')).toHaveCount(0);

  await runCommand(argus, page, 'capture_region');
  await awaitPicker(page);
  for (const [key, times] of [
    ['ArrowLeft', 20],
    ['ArrowUp', 12],
    ['Shift+ArrowLeft', 40],
    ['Shift+ArrowUp', 25],
  ]) {
    for (let pressed = 0; pressed < times; pressed++) await page.keyboard.press(key);
  }
  for (const key of ['ArrowRight', 'Alt+ArrowDown', 'Shift+ArrowRight', 'Shift+ArrowDown', 'Enter']) {
    await page.keyboard.press(key);
  }
  await expectPixels(
    4,
    [20, 1, 41, 22].map((edge) => Math.round(edge * 1.25 * 0.67)),
  );
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(300);
  expect(await argus.rows('captures')).toEqual([]);
});

test('selections and regions wait in the panel, through a restart, until they are saved', async ({ launch }) => {
  const argus = await launch({ viewport: null, args: ['--window-size=1100,800', '--disable-lcd-text'] });
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall);
  const painted = () => page.evaluate(() => CSS.highlights.has('argus-green'));
  await expect.poll(painted).toBe(true);
  await page.evaluate(() => getSelection().empty());
  const paragraph = await page.locator('p').first().boundingBox();
  await clickMenu(argus, page, { menuItemId: 'capture_region' });
  await awaitPicker(page);
  await argus.stopWorker();
  await dragRegion(page, [paragraph.x, paragraph.y], [paragraph.x + 300, paragraph.y + 30]);
  await expect.poll(() => toastText(page)).toContain('300 × 30 px');
  const colours = (await pixelsIn(argus, (await nthWaiting(argus, 1)).picture.dataUrl)).flat();
  expect(colours.filter((colour) => !isGrey(colour))).toEqual([]);
  expect(new Set(colours).size).toBeGreaterThan(10);
  expect(await painted()).toBe(true);

  const lines = ['Naps improved recall in every age group.', 'Mood was unchanged.'];
  const pdf = await argus.visit(servePdf(argus, '/naps.pdf', makePdf([column(lines), []])));
  const reader = await readerIn(pdf);
  await captureInPdf(pdf, reader, ['Naps improved']);
  const highlight = await pdfHighlightBox(reader);
  await reader.evaluate(() => getSelection().empty());
  await reader.getByRole('button', { name: 'Capture region' }).click();
  await dragRegion(pdf, [highlight.x, highlight.y], [highlight.x + 90, highlight.y + 20]);
  const inPdf = await nthWaiting(argus, 2);
  expect(inPdf.quote).toMatchObject({ locator: { page: 1 }, metadata: { kind: 'pdf', url: pdf.url() } });
  expect((await pixelsIn(argus, inPdf.picture.dataUrl)).flat().filter((colour) => !isGrey(colour))).toEqual([]);
  await expect(reader.locator('.pdf-highlight i')).toBeVisible();

  await reader.locator('.reader-pages').evaluate((pages) => pages.scrollTo(0, pages.scrollHeight));
  await expect(reader.getByRole('status').getByRole('button', { name: 'Capture region' })).toBeVisible();
  await press(pdf, 'capture_green');
  await expect.poll(() => toastText(pdf)).toMatch(/it is a scan.*Paste a quote Capture region/);

  await select(page, SENTENCES.sample);
  for (const _ of ['once', 'twice']) await clickMenu(argus, page, { menuItemId: 'send_selection', frameId: 0 });
  await nthWaiting(argus, 3);

  await argus.restart();
  const panel = await argus.panel();
  const current = panel.getByRole('region', { name: 'Current capture' });
  await expect(current.getByRole('listitem')).toHaveCount(3);
  await expect(current.getByRole('listitem').last()).toContainText(`${SENTENCES.sample}On naps${argus.site.origin}`);
  await current.getByRole('button', { name: 'Discard' }).nth(1).click();
  await current.getByLabel('Private note').fill('For chapter two');
  await current.getByLabel('Weight').selectOption('red');
  await current.getByRole('button', { name: 'Save in a new theme' }).click();
  await panel.getByLabel('Name').fill('Methods');
  await panel.keyboard.press('Enter');
  await expect(panel.getByRole('dialog')).toHaveCount(0);
  await panel.reload();
  await expect(current.getByLabel('Private note')).toHaveValue('For chapter two');
  await current.getByRole('button', { name: 'Save 2' }).click();

  await expect(current).toHaveCount(0);
  const cards = panel.locator('.card[data-weight=red]', { hasText: 'Methods' });
  await expect(cards).toHaveCount(2);
  await expect(cards.first()).toContainText(SENTENCES.sample);
  await expect(cards.last().getByRole('img', { name: 'Region of On naps' })).toHaveJSProperty('naturalWidth', 300);
  expect((await argus.rows('privateNotes')).map(({ text }) => text)).toEqual(['For chapter two', 'For chapter two']);

  const workspace = await argus.screen('workspace.html#board');
  await expect(workspace.locator('.board-card').getByRole('img', { name: 'Region of On naps' })).toBeVisible();
  await workspace.getByRole('link', { name: 'Graph' }).click();
  const pictured = async () => (await drawnGraph(workspace)).nodes.flatMap(({ thumbnail }) => thumbnail ?? []);
  await expect.poll(pictured).toEqual([expect.stringContaining('data:image/webp')]);

  await panel.getByRole('button', { name: 'Capture region' }).click();
  await expect(panel.getByText('The browser lets no extension capture this page')).toBeVisible();
});
