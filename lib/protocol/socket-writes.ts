import { z } from 'zod';
import { idSchema, nameSchema } from '@/lib/model/fields';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';
import { tagsProblem } from '@/lib/model/tag';
import { WEIGHTS } from '@/lib/model/weight';
import { wordingJsonSchema, writtenCaptureSchema } from './session/capture-json';
import { maybe, writtenTags } from './session/written-values';

/** The `data` of the socket's `CAPTURE`. A program can be told what is wrong, so less is guessed here than in a file. */
export const socketCaptureSchema = writtenCaptureSchema.extend({
  text: writtenCaptureSchema.shape.text.regex(/\S/, 'A capture needs text'),
  weight: z.enum(WEIGHTS),
  page: wordingJsonSchema.shape.page,
  page_label: wordingJsonSchema.shape.page_label.pipe(z.string().max(MAX_NAME_LENGTH).optional()),
  tags: maybe(
    writtenTags.refine((tags) => !tagsProblem(tags), { error: ({ input }) => tagsProblem(input as string[]) }),
  ),
  connections: maybe(z.array(idSchema).max(10_000)),
});
export type SocketCapture = z.infer<typeof socketCaptureSchema>;

/** The `data` of the socket's `ADD_CONNECTION`. */
export const socketConnectionSchema = z.object({
  from_id: idSchema,
  to_id: idSchema,
  relationship: nameSchema,
  label: z.string().max(MAX_NAME_LENGTH).nullish(),
});
