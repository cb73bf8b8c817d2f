import { z } from 'zod';
import { idSchema } from './fields';
import { MAX_IMAGE_LENGTH } from './limits';

/** Never an address and never SVG, so showing an image from a backup fetches nothing and runs nothing. */
const dataUrlSchema = z
  .string()
  .max(MAX_IMAGE_LENGTH, 'That image is too large to keep. Capture a smaller region.')
  .regex(/^data:image\/(png|jpeg|webp);base64,[A-Za-z0-9+/=]*$/);

/** The pixels of one capture of the kind `region`. */
export const imageSchema = z.object({
  id: idSchema,
  captureId: idSchema,
  /** Lossless, at the screen's own resolution. */
  dataUrl: dataUrlSchema,
  thumbnail: dataUrlSchema,
  width: z.int().positive(),
  height: z.int().positive(),
});
export type Image = z.infer<typeof imageSchema>;

export type Picture = Omit<Image, 'id' | 'captureId'>;

export function pixelSize({ width, height }: Pick<Image, 'width' | 'height'>): string {
  return `${width} × ${height} px`;
}

/** The characters that a row's image takes, if it is one. A few images outweigh thousands of other rows. */
export function imageLength(row: object | undefined): number {
  return row && 'dataUrl' in row ? String(row.dataUrl).length : 0;
}
