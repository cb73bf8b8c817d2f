import { z } from 'zod';
import { anchorSchema } from './anchor';
import { idSchema, timeSchema } from './fields';
import { MAX_QUOTE_LENGTH } from './limits';
import type { Sighting } from './source';
import { WEIGHTS } from './weight';

export const CAPTURE_KINDS = ['quote', 'region', 'note'] as const;

export const captureSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  themeId: idSchema,
  subtopicId: idSchema,
  sourceId: idSchema.optional(),
  kind: z.enum(CAPTURE_KINDS),
  text: z.string().max(MAX_QUOTE_LENGTH),
  weight: z.enum(WEIGHTS),
  flagged: z.boolean(),
  modelWritten: z.boolean(),
  createdAt: timeSchema,
  /** The tab's URL and title at the press. Empty where a capture came without them. */
  url: z.string(),
  title: z.string(),
  /** `pageKey(url)`, stored so that a page finds its captures by index. */
  pageKey: z.string(),
  /** Where the selection was in a frame, that frame's URL. */
  frameUrl: z.string().optional(),
  /** Of a preprint, such as "v2": its versions are one source, and their words differ. */
  version: z.string().optional(),
  anchor: anchorSchema.optional(),
  /** The surrounding sentences and the nearest heading, as the reader saw them. */
  context: z.object({ before: z.string(), after: z.string(), heading: z.string().optional() }).optional(),
  /** Counted from 1. `pageLabel` is what is printed on the page or pages, such as "xii" or "12–13". */
  page: z.int().positive().optional(),
  lastPage: z.int().positive().optional(),
  pageLabel: z.string().optional(),
  /** The id that an imported capture had, where something else already held it. */
  importedId: idSchema.optional(),
});
export type Capture = z.infer<typeof captureSchema>;

/** A selection as a page or the PDF reader reads it: all of a capture that the page knows. */
export type Quote = Pick<Capture, 'text' | 'frameUrl' | 'anchor' | 'context' | 'page' | 'lastPage' | 'pageLabel'> & {
  sighting: Sighting;
  /** Of a chatbot's turn. */
  modelWritten?: boolean;
};
