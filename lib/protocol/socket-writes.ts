import { z } from 'zod';
import { CAPTURE_KINDS, captureSchema } from '@/lib/model/capture';
import { idSchema, ifValid, nameSchema } from '@/lib/model/fields';
import { MAX_NAME_LENGTH, MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { WEIGHTS } from '@/lib/model/weight';
import { correctionFields } from './session/correction-json';

/** Other programs write null for a field that they have no value for. */
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.nullish();

/** A time with no zone counts as UTC, as it does in a file. */
const timestampSchema = z
  .string()
  .refine((time) => /^\d{4}-\d\d-\d\d/.test(time) && !Number.isNaN(Date.parse(time)), 'Expected an ISO 8601 time')
  .transform((time) => (/^[\d-]{10}[T ][\d:.]+$/.test(time) ? `${time}Z` : time));

/** The `data` of the socket's `CAPTURE`: any field of a session JSON capture. */
export const socketCaptureSchema = z.object({
  text: z.string().max(MAX_QUOTE_LENGTH).regex(/\S/, 'A capture needs text'),
  weight: z.enum(WEIGHTS),
  id: maybe(idSchema),
  theme: maybe(z.string().max(MAX_NAME_LENGTH)),
  subtopic: maybe(z.string().max(MAX_NAME_LENGTH)),
  source_url: maybe(z.string()),
  source_title: maybe(z.string()),
  source_id: maybe(idSchema),
  timestamp: maybe(timestampSchema),
  connections: maybe(z.array(idSchema).max(10_000)),
  flagged: maybe(z.boolean()),
  kind: maybe(z.enum(CAPTURE_KINDS)),
  page: maybe(z.int().positive()),
  page_label: maybe(z.string().max(MAX_NAME_LENGTH)),
  model_written: maybe(z.boolean()),
  last_page: ifValid(z.int().positive()),
  frame_url: ifValid(z.string()),
  version: ifValid(captureSchema.shape.version),
  anchor: ifValid(captureSchema.shape.anchor),
  context: ifValid(captureSchema.shape.context),
  ...correctionFields,
  corrected_at: maybe(timestampSchema),
});
export type SocketCapture = z.infer<typeof socketCaptureSchema>;

/** The `data` of the socket's `ADD_CONNECTION`. */
export const socketConnectionSchema = z.object({
  from_id: idSchema,
  to_id: idSchema,
  relationship: nameSchema,
  label: maybe(z.string().max(MAX_NAME_LENGTH)),
});
