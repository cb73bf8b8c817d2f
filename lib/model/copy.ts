import { z } from 'zod';
import { idSchema, timeSchema } from './fields';
import { MAX_FILE_BYTES } from './limits';

/** The SHA-256 of a file. It is the file's name on disk, so it can never hold a path. */
export const hashSchema = z.string().regex(/^[\da-f]{64}$/);

/** How a row names a kept file. */
export const keptFileSchema = z.object({ hash: hashSchema, size: z.int().positive().max(MAX_FILE_BYTES) });
export type KeptFile = z.infer<typeof keptFileSchema>;

/** A work as it was on one day. A capture that was taken from a PDF has its hash as `anchor.fingerprint`. */
export const copySchema = keptFileSchema.extend({
  id: idSchema,
  type: z.enum(['application/pdf', 'text/html']),
  /** Versions 1 to 3 kept a PDF after its source was erased. */
  sourceId: idSchema.optional(),
  /** Empty for a file that was picked, dropped or imported. */
  url: z.string(),
  name: z.string(),
  title: z.string(),
  /** Of a page: the same for two copies whose article has the same words. */
  edition: z.string().optional(),
  /** Of a page: what the copy lacks and why, for the user. */
  problem: z.string().optional(),
  createdAt: timeSchema,
});
export type Copy = z.infer<typeof copySchema>;

export const isPdfCopy = ({ type }: Pick<Copy, 'type'>): boolean => type === 'application/pdf';

/** A page whose latest capture on this computer has no copy: not yet or, with a `problem` for the user, not at all. */
export interface MissingCopy {
  pageKey: string;
  sourceId: string;
  url: string;
  at: string;
  problem?: string;
}

export const copyId = ({ hash }: Pick<KeptFile, 'hash'>): string => `copy_${hash}`;

/**
 * The words of a copy, as a file of `WholeText`. It travels as the copy does, so that a PDF is read once, and so that
 * the host can read it. Two computers that read a copy differently each give it one.
 */
export const keptTextSchema = keptFileSchema.extend({
  id: idSchema,
  copyId: idSchema,
  words: z.int().nonnegative(),
  /** Why it has no words or lacks some, for the user. */
  problem: z.string().optional(),
  createdAt: timeSchema,
});
export type KeptText = z.infer<typeof keptTextSchema>;

export const textId = ({ hash }: Pick<KeptFile, 'hash'>): string => `text_${hash}`;

/** The rows whose id names this file, which their tombstones therefore do too. */
export const rowsNamedAfter = (hash: string): ['copies' | 'texts', string][] => [
  ['copies', copyId({ hash })],
  ['texts', textId({ hash })],
];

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
