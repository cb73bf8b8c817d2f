import { z } from 'zod';
import { idSchema, timeSchema } from './fields';
import { MAX_FILE_BYTES } from './limits';

/** The SHA-256 of a file. It is the file's name on disk, so it can never hold a path. */
export const hashSchema = z.string().regex(/^[\da-f]{64}$/);

/** How a row names a kept file. */
export const keptFileSchema = z.object({ hash: hashSchema, size: z.int().positive().max(MAX_FILE_BYTES) });
export type KeptFile = z.infer<typeof keptFileSchema>;

/** A work as it was on one day. A capture that was taken from it has its hash as `anchor.fingerprint`. */
export const copySchema = keptFileSchema.extend({
  id: idSchema,
  type: z.enum(['application/pdf']),
  /** Versions 1 to 3 kept a PDF after its source was erased. */
  sourceId: idSchema.optional(),
  /** Empty for a file that was picked, dropped or imported. */
  url: z.string(),
  name: z.string(),
  title: z.string(),
  createdAt: timeSchema,
});
export type Copy = z.infer<typeof copySchema>;

export const copyId = ({ hash }: Pick<KeptFile, 'hash'>): string => `copy_${hash}`;

/** A kept PDF of versions 1 to 3, which had no row. Its file lay beside these fields. */
export const earlierPdfSchema = z.object({
  fingerprint: hashSchema,
  url: z.string(),
  name: z.string(),
  title: z.string(),
  keptAt: timeSchema,
});
export type EarlierPdf = z.infer<typeof earlierPdfSchema>;

export function copyOfEarlierPdf(pdf: EarlierPdf, size: number, sourceId: string | undefined): Copy {
  const { fingerprint: hash, url, name, title, keptAt: createdAt } = pdf;
  return { id: copyId({ hash }), hash, size, type: 'application/pdf', sourceId, url, name, title, createdAt };
}
