import type { Image } from '@/lib/model/image';
import { database } from '../database';

export function imageOf(captureId: string): Promise<Image | undefined> {
  return database.images.where('captureId').equals(captureId).first();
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
