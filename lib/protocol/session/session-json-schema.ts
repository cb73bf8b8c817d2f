import { z } from 'zod';
import { CLAIM_RELATIONS } from '@/lib/model/claim';
import { ifValid, nameSchema } from '@/lib/model/fields';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { cslSchema, sourceSchema } from '@/lib/model/source';
import { writtenCanvasSchema, writtenConnectorSchema, writtenNodeSchema } from './board-json';
import { wordingJsonSchema } from './capture-json';
import { maybe, writtenId, writtenName, writtenTags, writtenTime, writtenWord, yesOrNo } from './written-values';

const rows = maybe(z.array(z.unknown()));

/** The export for a model keeps in `meta` what a session file has at its top. */
export const writtenFileSchema = z.object({
  format_version: maybe(z.number()),
  session_id: maybe(writtenId),
  name: maybe(writtenName),
  created_at: maybe(writtenTime),
  last_updated: maybe(writtenTime),
  meta: maybe(
    z.object({
      export_version: maybe(z.coerce.string()),
      exported_at: maybe(writtenTime),
      session_id: maybe(writtenId),
      session_name: maybe(writtenName),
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

export const writtenThemeSchema = named({ id: maybe(writtenId), subtopics: maybe(z.array(named({}))) });

export const writtenConnectionSchema = z.object({
  id: maybe(writtenId),
  from_id: writtenId,
  to_id: writtenId,
  relationship: nameSchema,
  label: maybe(writtenName),
  created_at: maybe(writtenTime),
});

export const writtenClaimSchema = z.object({
  id: maybe(writtenId),
  text: z.string().max(MAX_QUOTE_LENGTH),
  created_at: maybe(writtenTime),
  source_id: maybe(writtenId),
  origin: maybe(
    wordingJsonSchema
      .pick({ text: true, source_url: true, source_title: true, page: true, last_page: true, page_label: true })
      .extend({ model_written: maybe(yesOrNo) }),
  ),
  evidence: maybe(
    z.array(
      z.object({
        id: maybe(writtenId),
        capture_id: writtenId,
        relation: writtenWord.pipe(z.enum(CLAIM_RELATIONS)),
        order: maybe(z.number()),
        created_at: maybe(writtenTime),
      }),
    ),
  ),
});

export const writtenSourceSchema = z.object({
  id: writtenId,
  kind: sourceSchema.shape.kind,
  cite_key: z.string().min(1),
  former_keys: ifValid(sourceSchema.shape.formerKeys),
  csl: cslSchema,
  urls: z.array(z.string()),
  keys: ifValid(sourceSchema.shape.keys),
  corrected: ifValid(sourceSchema.shape.corrected),
  origins: ifValid(sourceSchema.shape.origins),
  notices: ifValid(sourceSchema.shape.notices),
  tags: ifValid(writtenTags),
  /** Files from before `origins` have this in its place. */
  trust: ifValid(z.int()),
  created_at: maybe(writtenTime),
});

export const nodeInFileSchema = writtenNodeSchema.extend({ createdAt: writtenTime });
export const connectorInFileSchema = writtenConnectorSchema.extend({ createdAt: writtenTime });
