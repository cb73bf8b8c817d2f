import { z } from 'zod';
import { idSchema, timeSchema } from './fields';
import type { Locator } from './locator';

const cslNameSchema = z.looseObject({
  family: z.string().optional(),
  given: z.string().optional(),
  suffix: z.string().optional(),
  literal: z.string().optional(),
});
export type CslName = z.infer<typeof cslNameSchema>;

/** A CSL-JSON item without its `id`, which is the source's cite key. Variables that ARGUS does not read are kept. */
export const cslSchema = z.looseObject({
  type: z.string(),
  title: z.string().optional(),
  author: z.array(cslNameSchema).optional(),
  issued: z.looseObject({ 'date-parts': z.array(z.array(z.number())).optional() }).optional(),
  'container-title': z.string().optional(),
  volume: z.union([z.string(), z.number()]).optional(),
  issue: z.union([z.string(), z.number()]).optional(),
  page: z.union([z.string(), z.number()]).optional(),
  publisher: z.string().optional(),
  DOI: z.string().optional(),
  URL: z.string().optional(),
});
export type Csl = z.infer<typeof cslSchema>;

const sourceKindSchema = z.enum(['web', 'pdf', 'file', 'conversation']);

export const sourceSchema = z.object({
  id: idSchema,
  kind: sourceKindSchema,
  citeKey: z.string().min(1),
  /** The keys of the records merged into this one, and its own earlier exported keys. Each goes on naming this work, and is given to no other. */
  formerKeys: z.array(z.string().min(1)).optional(),
  /** The key has left ARGUS in an export or on the clipboard, so a draft may cite it. */
  keyExported: z.literal(true).optional(),
  csl: cslSchema,
  /** What identifies the work. A document that shares any of these is the same source. */
  keys: z.array(z.string()),
  /** As they were visited, so one that came through a library's proxy opens through it. `csl.URL` is the one to cite. */
  urls: z.array(z.string()),
  /** The CSL variables that the user set or cleared. Nothing else changes them again. */
  corrected: z.array(z.string()).optional(),
  /** How far the best account of the work so far can be trusted. Only a better one replaces what it said. */
  trust: z.int().optional(),
  /** The user imported or corrected this record, so it stays when its last capture is erased. */
  curated: z.literal(true).optional(),
  createdAt: timeSchema,
});
export type Source = z.infer<typeof sourceSchema>;

/** Whether a work is known from a file's properties, and not from a page that describes it. */
export const IS_FILE: Record<Source['kind'], boolean> = { web: false, conversation: false, pdf: true, file: true };

/** The source that a quote from each kind of document makes, and whether another title means another work. */
export const WORK_OF: Record<Locator['kind'], { kind: Source['kind']; keepsItsTitle: boolean }> = {
  web: { kind: 'web', keepsItsTitle: true },
  chat: { kind: 'web', keepsItsTitle: false },
  pdf: { kind: 'pdf', keepsItsTitle: true },
  none: { kind: 'file', keepsItsTitle: true },
};

/** A host that a capture came through, and whether the user has said that it is their library's proxy. */
export const libraryProxySchema = z.object({ id: z.string().min(1), state: z.enum(['asked', 'confirmed', 'refused']) });
export type LibraryProxy = z.infer<typeof libraryProxySchema>;

/** What one visit learnt about a work. */
export interface SourceMetadata {
  kind: Source['kind'];
  url: string;
  title: string;
  csl?: Csl;
  canonicalUrl?: string;
  /** The DOI in its tags or its address belongs to another work. */
  hasBorrowedDoi?: boolean;
  /** Of a preprint whose address does not say, such as "v2". */
  version?: string;
  /** Of a PDF or file: the same for the same content, whatever its name. */
  fingerprint?: string;
}
