import { expect } from '@playwright/test';
import { runCommand } from './browser-controls';

export const awaitPicker = (page) => expect(page.locator('argus-region')).toBeAttached();

export async function dragRegion(page, [left, top], [right, bottom]) {
  await awaitPicker(page);
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(right, bottom, { steps: 2 });
  await page.mouse.up();
}

/** The colours of an image as "r,g,b", row by row. */
export async function pixelsIn(argus, dataUrl) {
  return (await argus.worker()).evaluate(async (url) => {
    const bitmap = await createImageBitmap(await (await fetch(url)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    return Array.from({ length: bitmap.height }, (_, y) => {
      const { data } = context.getImageData(0, y, bitmap.width, 1);
      return Array.from({ length: bitmap.width }, (_, x) => data.slice(x * 4, x * 4 + 3).join());
    });
  }, dataUrl);
}

/** The current capture that arrives as the `count`th. */
export async function nthWaiting(argus, count) {
  await expect.poll(() => argus.rows('currentCaptures')).toHaveLength(count);
  return (await argus.rows('currentCaptures')).at(-1);
}

/** Captures a corner of a page and saves it. Gives the panel in which it did. */
export async function saveRegion(argus, page) {
  await runCommand(argus, page, 'capture_region');
  await dragRegion(page, [200, 40], [420, 140]);
  await nthWaiting(argus, 1);
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => argus.rows('currentCaptures')).toEqual([]);
  return panel;
}
