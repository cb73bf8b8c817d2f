import type { ExportedImage } from '@/lib/exchange/write/options';
import { exportedImage } from '@/lib/exchange/write/options';
import type { Capture } from '@/lib/model/capture';
import type { LibraryLog } from './library-log';
import { readKeptFile, rowsAt } from './mirrored-texts';

/** By capture. One whose file has not arrived, or is damaged, is left out. */
export async function readMirroredImages(log: LibraryLog, captures: Capture[]): Promise<Map<string, ExportedImage>> {
  const regions = captures.filter(({ kind }) => kind === 'region');
  const images = new Map<string, ExportedImage>();
  for (const row of regions.flatMap(({ id }) => rowsAt(log, 'images', log.index.referringTo('images', id)))) {
    const bytes = row.file && (await readKeptFile(log, row.file.hash));
    const image = row.file && bytes ? { ...row, bytes, type: row.file.type } : exportedImage(row);
    if (image) images.set(row.captureId, image);
  }
  return images;
}
