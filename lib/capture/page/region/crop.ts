import type { Picture } from '@/lib/model/image';
import { pixelsOf, type Region } from '@/lib/model/region';
import { fromDataUrl, toDataUrl } from '@/lib/text/data-url';
import { Refusal } from '@/lib/text/refusal';

/** The longer side of a thumbnail: a note on the board, on a dense screen. */
const THUMBNAIL_PIXELS = 480;

async function encode(bitmap: ImageBitmap, type: string): Promise<string> {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return toDataUrl(await canvas.convertToBlob({ type }));
}

/** Cuts a region out of a screenshot, pixel for pixel. */
export async function crop(screenshotUrl: string, region: Region): Promise<Picture> {
  const screenshot = await createImageBitmap(await fromDataUrl(screenshotUrl));
  const { left, top, right, bottom } = pixelsOf(region, screenshot);
  const [width, height] = [right - left, bottom - top];
  if (!(width > 0 && height > 0)) throw new Refusal('That rectangle is empty. Drag a larger one.');
  const whole = await createImageBitmap(screenshot, left, top, width, height);
  screenshot.close();
  const share = Math.min(1, THUMBNAIL_PIXELS / Math.max(width, height));
  const small = await createImageBitmap(whole, {
    resizeWidth: Math.max(1, Math.round(width * share)),
    resizeHeight: Math.max(1, Math.round(height * share)),
    resizeQuality: 'high',
  });
  return { width, height, dataUrl: await encode(whole, 'image/png'), thumbnail: await encode(small, 'image/webp') };
}
