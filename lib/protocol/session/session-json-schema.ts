import { z } from 'zod';
import { CAPTURE_KINDS, captureSchema } from '@/lib/model/capture';
import { CLAIM_RELATIONS } from '@/lib/model/claim';
import { idSchema, ifValid, nameSchema } from '@/lib/model/fields';
import { MAX_NAME_LENGTH, MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { cslSchema, sourceSchema } from '@/lib/model/source';
import { WEIGHTS } from '@/lib/model/weight';
import { writtenCanvasSchema, writtenConnectorSchema, writtenNodeSchema } from './board-json';
import { correctionFields } from './correction-json';

// Session JSON as other programs write it: null or "" for no value, numbers and text for each other, any letter case.

const maybe = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional());

const id = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), idSchema);
const name = z.string().trim().max(MAX_NAME_LENGTH);
const word = z.string().trim().toLowerCase();
const yesOrNo = z.preprocess((value) => (typeof value === 'object' ? value : String(value)), z.stringbool());

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** A time with no zone counts as UTC, so that a file reads the same on every computer. */
const time = z.string().transform((written, context) => {
  const [, day = '', clock = '00:00', zone = 'Z'] = ISO_TIME.exec(written.trim()) ?? [];
  const date = new Date(`${day}T${clock}${zone}`);
  if (z.iso.date().safeParse(day).success && !Number.isNaN(date.getTime())) return date.toISOString();
  context.addIssue({ code: 'custom', message: `"${written.slice(0, 40)}" is not a time like 2026-04-29T14:32:00Z` });
  return z.NEVER;
});

const rows = maybe(z.array(z.unknown()));

/** The export for a model keeps in `meta` what a session file has at its top. */
export const writtenFileSchema = z.object({
  format_version: maybe(z.number()),
  session_id: maybe(id),
  name: maybe(name),
  created_at: maybe(time),
  last_updated: maybe(time),
  meta: maybe(
    z.object({
      export_version: maybe(z.coerce.string()),
      exported_at: maybe(time),
      session_id: maybe(id),
      session_name: maybe(name),
    }),
  ),
  themes: rows,
  captures: z.array(z.unknown()),
  connections: rows,
  sources: rows,
  claims: rows,
  board: maybe(writtenCanvasSchema),
});

/** A theme or a subtopic can be its name alone. */
const named = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? { name: value } : value),
    z.object({ name: nameSchema, ...shape }),
  );

export const writtenThemeSchema = named({ id: maybe(id), subtopics: maybe(z.array(named({}))) });

export const writtenCaptureSchema = z.object({
  id: maybe(id),
  text: z.string().max(MAX_QUOTE_LENGTH),
  weight: maybe(word.pipe(z.enum(WEIGHTS))),
  theme: maybe(name),
  subtopic: maybe(name),
  source_url: maybe(z.string()),
  source_title: maybe(z.string()),
  source_id: maybe(id),
  timestamp: maybe(time),
  connections: maybe(z.array(id)),
  flagged: maybe(yesOrNo),
  kind: maybe(word.pipe(z.enum(CAPTURE_KINDS))),
  page: maybe(z.union([z.number(), z.string()])),
  last_page: maybe(z.coerce.number().int().positive()),
  // An empty label can have a meaning: see `labelIn`.
  page_label: z.preprocess((value) => value ?? undefined, z.string().optional()),
  model_written: maybe(yesOrNo),
  frame_url: ifValid(z.string()),
  version: ifValid(z.string()),
  anchor: ifValid(captureSchema.shape.anchor),
  context: ifValid(captureSchema.shape.context),
  ...correctionFields,
  corrected_at: maybe(time),
});
export type WrittenCapture = z.infer<typeof writtenCaptureSchema>;

export const writtenConnectionSchema = z.object({
  id: maybe(id),
  from_id: id,
  to_id: id,
  relationship: nameSchema,
  label: maybe(name),
  created_at: maybe(time),
});

export const writtenClaimSchema = z.object({
  id: maybe(id),
  text: z.string().max(MAX_QUOTE_LENGTH),
  created_at: maybe(time),
  source_id: maybe(id),
  origin: maybe(
    writtenCaptureSchema
      .pick({
        text: true,
        source_url: true,
        source_title: true,
        last_page: true,
        page_label: true,
        model_written: true,
      })
      .extend({ page: maybe(z.int().positive()) }),
  ),
  evidence: maybe(
    z.array(
      z.object({
        id: maybe(id),
        capture_id: id,
        relation: word.pipe(z.enum(CLAIM_RELATIONS)),
        created_at: maybe(time),
      }),
    ),
  ),
});

export const writtenSourceSchema = z.object({
  id,
  kind: sourceSchema.shape.kind,
  cite_key: z.string().min(1),
  csl: cslSchema,
  urls: z.array(z.string()),
  keys: ifValid(sourceSchema.shape.keys),
  corrected: ifValid(sourceSchema.shape.corrected),
  trust: ifValid(sourceSchema.shape.trust),
  created_at: maybe(time),
});

export const nodeInFileSchema = writtenNodeSchema.extend({ createdAt: time });
export const connectorInFileSchema = writtenConnectorSchema.extend({ createdAt: time });
