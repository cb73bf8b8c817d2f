import { z } from 'zod';
import { idSchema, timeSchema } from './fields';
import { MAX_QUOTE_LENGTH } from './limits';

/** The user's own remark on one capture or one source. It never reaches a model, the socket or the session JSON. */
export const privateNoteSchema = z.object({
  id: idSchema,
  captureId: idSchema.optional(),
  sourceId: idSchema.optional(),
  text: z.string().max(MAX_QUOTE_LENGTH),
  updatedAt: timeSchema,
});
export type PrivateNote = z.infer<typeof privateNoteSchema>;

export type NoteSubject = { captureId: string } | { sourceId: string };
