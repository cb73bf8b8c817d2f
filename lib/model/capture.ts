import { z } from 'zod';
import { anchorSchema } from './anchor';
import { idSchema, timeSchema } from './fields';
import { MAX_QUOTE_LENGTH } from './limits';
import { locatorSchema } from './locator';
import type { SourceMetadata } from './source';
import { taggedSchema } from './tag';
import { WEIGHTS } from './weight';

export const CAPTURE_KINDS = ['quote', 'region', 'note'] as const;

/**
 * Why a quote's words need a look: they did not match the selection, the page may hide some, some characters are unreadable, or a reader that
 * could take the wrong words took them.
 */
export const DOUBTS = ['mismatch', 'hidden-words', 'unreadable', 'earlier-reader'] as const;
export type Doubt = (typeof DOUBTS)[number];

export const DOUBT_WORDS: Record<Doubt, string> = {
  mismatch: 'ARGUS’s reading did not match your selection, so this is the plain selection.',
  'hidden-words': 'The page seems to hide some of the selected words, and ARGUS had to guess which you saw.',
  unreadable: 'Some characters are unreadable in this PDF, and stand as �. A sign may be lost.',
  'earlier-reader': 'ARGUS 0.2.0 took it from a PDF, and may have saved other words or signs than you selected.',
};

/** The words of a capture and where they stand: all that a correction can change. */
export const wordingSchema = z.object({
  text: z.string().max(MAX_QUOTE_LENGTH),
  /** The tab's URL and title at the press. Empty where a capture came without them. */
  url: z.string(),
  title: z.string(),
  /** The `pageKey` of the page, or of the one that a library's proxy stood in for. A page finds its captures by it. */
  pageKey: z.string(),
  locator: locatorSchema,
  /** Of a preprint, such as "v2": its versions are one source, and their words differ. */
  version: z.string().optional(),
  anchor: anchorSchema.optional(),
  /** The surrounding sentences and the nearest heading, as the reader saw them. */
  context: z.object({ before: z.string(), after: z.string(), heading: z.string().optional() }).optional(),
  doubt: z.enum(DOUBTS).optional(),
  /** The selection swept over a table, figure or box, which the quote leaves out. */
  skipsFloat: z.boolean().optional(),
});
export type Wording = z.infer<typeof wordingSchema>;

export const captureSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  themeId: idSchema,
  subtopicId: idSchema,
  sourceId: idSchema.optional(),
  kind: z.enum(CAPTURE_KINDS),
  ...wordingSchema.shape,
  weight: z.enum(WEIGHTS),
  flagged: z.boolean(),
  ...taggedSchema.shape,
  modelWritten: z.boolean(),
  createdAt: timeSchema,
  /** When the user last corrected it, and what it was before their first correction. */
  correction: z.object({ at: timeSchema, original: wordingSchema }).optional(),
  /** The id that an imported capture had, where something else already held it. */
  importedId: idSchema.optional(),
});
export type Capture = z.infer<typeof captureSchema>;

/** A selection as its document reads it: all of a capture that the document knows. */
export type Quote = Omit<Wording, 'url' | 'title' | 'pageKey' | 'version'> & {
  metadata: SourceMetadata;
  /** Of a chatbot's turn. */
  modelWritten?: boolean;
};
