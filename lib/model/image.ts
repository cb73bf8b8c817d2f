import { z } from 'zod';
import { keptFileSchema } from './copy';
import { idSchema } from './fields';
import { MAX_IMAGE_LENGTH } from './limits';

/** Never an address and never SVG, so showing an image from a backup fetches nothing and runs nothing. */
export const imageDataSchema = z
  .string()
  .max(MAX_IMAGE_LENGTH, 'That image is too large to keep. Capture a smaller region.')
  .regex(/^data:image\/(png|jpeg|webp);base64,[A-Za-z0-9+/=]*$/);

const imageTypeSchema = z.enum(['image/png', 'image/jpeg', 'image/webp']);
export type ImageType = z.infer<typeof imageTypeSchema>;

/** The picture of one capture of the kind `region`. */
export const imageSchema = z
  .object({
    id: idSchema,
    captureId: idSchema,
    /** Lossless, at the screen's own resolution. */
    file: keptFileSchema.extend({ type: imageTypeSchema }).optional(),
    /** The pixels of a new image, or of one from versions 1 to 3. The store makes `file` of them as it writes the row. */
    dataUrl: imageDataSchema.optional(),
    thumbnail: imageDataSchema,
    width: z.int().positive(),
    height: z.int().positive(),
  })
  .refine(({ file, dataUrl }) => file || dataUrl, { path: ['file'], message: 'An image needs its pixels' });
export type Image = z.infer<typeof imageSchema>;

export type Picture = Pick<Image, 'thumbnail' | 'width' | 'height'> & { dataUrl: string };

export function pixelSize({ width, height }: Pick<Image, 'width' | 'height'>): string {
  return `${width} × ${height} px`;
}

/** The characters of the pixels that a row still holds. A few such images outweigh thousands of other rows. */
export function imageLength(row: object | undefined): number {
  return row && 'dataUrl' in row ? String(row.dataUrl).length : 0;
}
