import { z } from 'zod';
import { RELATIONSHIPS } from './connection';
import { idSchema, nameSchema, timeSchema } from './fields';
import { MAX_QUOTE_LENGTH } from './limits';

export const NODE_KINDS = [
  'claim',
  'evidence',
  'counter',
  'warrant',
  'source',
  'question',
  'gap',
  'method',
  'section',
] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

export const CONNECTOR_TYPES = [...RELATIONSHIPS, 'qualifies', 'rebuts'] as const;
export type ConnectorType = (typeof CONNECTOR_TYPES)[number];

/** Room for a column of 100,000 cards. */
const MAX_COORDINATE = 20_000_000;
const coordinateSchema = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE);

/** The node of a claim, a capture or a theme has that row's id, and holds none of its words. */
export const boardNodeSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  kind: z.enum(NODE_KINDS),
  /** From the corner of its section, if it has one, so that moving a section changes one row. */
  x: coordinateSchema,
  y: coordinateSchema,
  sectionId: idSchema.optional(),
  fields: z.record(nameSchema, z.string().max(MAX_QUOTE_LENGTH)),
  createdAt: timeSchema,
  /** It stands for a capture or a theme. */
  live: z.boolean().optional(),
  /** From a template: the part that checks know it by, its own name for its kind, and what to write in it. */
  role: nameSchema.optional(),
  label: nameSchema.optional(),
  hint: nameSchema.optional(),
  /** Of a warrant: the ends of the connector that runs through it, which stays one row. */
  between: z.object({ fromId: idSchema, toId: idSchema }).optional(),
  /** Of a section: its least size. It grows to hold its nodes. */
  width: coordinateSchema.positive().optional(),
  height: coordinateSchema.positive().optional(),
  collapsed: z.boolean().optional(),
  /** Of a claim or a heading: its place in the outline, once it has been moved there. */
  order: z.number().optional(),
  /** Of a claim: it is no sub-claim, although it supports another. */
  standsAlone: z.boolean().optional(),
  removed: z.boolean().optional(),
});
export type BoardNode = z.infer<typeof boardNodeSchema>;

/** A connector that is neither a capture's bearing on a claim nor a connection of two captures. */
export const boardConnectorSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  fromId: idSchema,
  toId: idSchema,
  type: z.enum(CONNECTOR_TYPES),
  label: nameSchema.optional(),
  /** Its place among all that bears on a claim, once it has been moved in the outline. */
  order: z.number().optional(),
  createdAt: timeSchema,
});
export type BoardConnector = z.infer<typeof boardConnectorSchema>;

export interface BoardRows {
  nodes: BoardNode[];
  connectors: BoardConnector[];
}
