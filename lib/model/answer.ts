import { z } from 'zod';
import { idSchema, timeSchema } from './fields';
import { WEIGHTS } from './weight';

/** One numbered source of an answer, as the model was given it. */
const excerptSchema = z.object({
  from: z.enum(['captures', 'passages', 'texts', 'claims', 'attachment']),
  /** Of the capture, the passage, the kept text or the claim. */
  id: idSchema.optional(),
  /** Empty for an attached image, and once its row has been emptied from the trash. */
  text: z.string(),
  /** Author, title and page. */
  label: z.string(),
  weight: z.enum(WEIGHTS).optional(),
  /** How the user filed it, where the question is about a claim: "rebuts claim 2". */
  bearing: z.string().optional(),
  modelWritten: z.boolean(),
  isImage: z.boolean().optional(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

const answerSchema = z.object({
  question: z.string(),
  level: z.enum(['theme', 'session', 'library']),
  retrieval: z.enum(['keywords', 'embeddings and keywords']),
  /** Citation [1] is the first. */
  excerpts: z.array(excerptSchema),
  /** The turns before this one that the model was given. */
  earlier: z.array(z.object({ question: z.string(), text: z.string() })),
  /** Markdown. Without a model it is empty, and the excerpts are all there is. */
  text: z.string(),
  model: z.string().optional(),
  /** Nothing was found, or the model says that what it was sent does not answer. The library still may. */
  isNotInLibrary: z.boolean(),
  /** What did not go as usual, such as a fallback to another model. */
  notices: z.array(z.string()),
});
export type Answer = z.infer<typeof answerSchema>;

/** A question and its answer in a theme's chat. */
export const exchangeSchema = answerSchema.extend({
  id: idSchema,
  sessionId: idSchema,
  themeId: idSchema,
  createdAt: timeSchema,
  /** The ids in `excerpts`, for an index. */
  excerptIds: z.array(idSchema),
});
export type Exchange = z.infer<typeof exchangeSchema>;
