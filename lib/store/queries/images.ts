import type { Image } from '@/lib/model/image';
import { toBase64 } from '@/lib/text/base64';
import { database } from '../database';
import { dropIfDamaged, isLostFile, readFile } from '../kept-files';

function imageOf(captureId: string): Promise<Image | undefined> {
  return database.images.where('captureId').equals(captureId).first();
}

async function pixelsOf({ file, dataUrl }: Image): Promise<string | undefined> {
  const content = file && (await readFile(file.hash));
  if (!content) return dataUrl;
  try {
    return `data:${file.type};base64,${toBase64(new Uint8Array(await content.arrayBuffer()))}`;
  } catch (error) {
    if (!isLostFile(error)) throw error;
    // It is then fetched anew. A live query may not write.
    setTimeout(() => dropIfDamaged(file.hash));
    return undefined;
  }
}

/** `dataUrl` is absent for as long as the file has not arrived. With `isSmall`, the file is not read. */
export async function pictureOf(captureId: string, { isSmall = false } = {}): Promise<Image | undefined> {
  const image = await imageOf(captureId);
  return image && !isSmall ? { ...image, dataUrl: await pixelsOf(image) } : image;
}

/** By capture id. Rows are read one at a time, so that only the thumbnails stay in memory. */
export async function thumbnailsOf(captureIds: string[]): Promise<Map<string, string>> {
  const thumbnails = new Map<string, string>();
  for (const captureId of captureIds) {
    const image = await imageOf(captureId);
    if (image) thumbnails.set(captureId, image.thumbnail);
  }
  return thumbnails;
}
