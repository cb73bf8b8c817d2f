import { z } from 'zod';
import { idSchema, timeSchema } from './fields';
import type { Locator } from './locator';
import { taggedSchema } from './tag';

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

/** Where a variable of a record came from. Each replaces what those before it said. */
export const ORIGINS = [
  /** The name of a tab or a file. */
  'name',
  'page',
  /** Another tool's file of highlights. */
  'import',
  /** Versions 1 to 3 read it from a file, and took the day on which that was made for the work's date. */
  'guess',
  'properties',
  'printed',
  'publisher',
  /** The user has looked at it, or at its absence, and found it right. */
  'checked',
  'registry',
  'bibliography',
] as const;
export type Origin = (typeof ORIGINS)[number];

/** What a publisher has said of a work since it appeared. `DOI` is the notice's own. */
const noticeSchema = z.object({
  kind: z.enum(['retraction', 'concern', 'correction']),
  DOI: z.string().optional(),
  date: z.string().optional(),
});
export type WorkNotice = z.infer<typeof noticeSchema>;

const workSchema = z.object({
  kind: sourceKindSchema,
  citeKey: z.string().min(1),
  /** Its earlier keys, and those of the records merged into it. Each goes on naming this work, and is given to no other. */
  formerKeys: z.array(z.string().min(1)).optional(),
  /** Those of them that never left ARGUS, so that a bibliography needs no entry under them. */
  unexportedKeys: z.array(z.string().min(1)).optional(),
  /** The key has left ARGUS in an export or on the clipboard, so a draft may cite it. */
  keyExported: z.literal(true).optional(),
  csl: cslSchema,
  /** By variable. */
  origins: z.record(z.string(), z.enum(ORIGINS)).optional(),
  /** The CSL variables that the user set or cleared. Nothing else changes them again. */
  corrected: z.array(z.string()).optional(),
  /** What identifies the work. A document that shares any of these is the same source, unless it contradicts it. */
  keys: z.array(z.string()),
  /** As they were visited, so one that came through a library's proxy opens through it. `csl.URL` is the one to cite. */
  urls: z.array(z.string()),
  notices: z.array(noticeSchema).optional(),
  /** The user imported or corrected this record, so it stays when its last capture is erased. */
  curated: z.literal(true).optional(),
  ...taggedSchema.shape,
});

/**
 * A record as it was before the user merged it into another, with the variables and tags that it gave to that.
 * `rowIds` name those of its notes, quotes and filed texts that nothing else would tell from the other's.
 */
const absorbedSchema = workSchema.extend({
  gave: z.array(z.string()),
  gaveTags: taggedSchema.shape.tags,
  rowIds: z.array(idSchema),
});
export type Absorbed = z.infer<typeof absorbedSchema>;

export const sourceSchema = workSchema.extend({
  id: idSchema,
  /** What `titleKeysOf` gave for each title that it has had. They find the records that may be of the same work. */
  titleKeys: z.array(z.string()).optional(),
  /** By their ids, so that a wrong merge can be split at any time. */
  absorbed: z.record(idSchema, absorbedSchema).optional(),
  /** The sources that the user has said are other works. */
  apartFrom: z.array(idSchema).optional(),
  createdAt: timeSchema,
});
export type Source = z.infer<typeof sourceSchema>;

/** The former keys that a bibliography must go on serving. */
export function exportedKeysOf({ formerKeys = [], unexportedKeys = [] }: Source): string[] {
  return formerKeys.filter((key) => !unexportedKeys.includes(key));
}

/** What someone says of a work. */
export type WorkAccount = Pick<Source, 'csl' | 'origins' | 'corrected'>;

/** The letters and digits of a title or a name, whatever their case and accents. */
export function bareLetters(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/&/g, 'and')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** A title without its subtitle, or the edition or series that a shop puts in brackets. */
export const mainTitle = (title: string): string => title.split(/[:?!.]\s|：| [-–—] | \(/, 1)[0] ?? '';

export function titleKeysOf({ title = '' }: Pick<Csl, 'title'>): string[] {
  return [...new Set([title, mainTitle(title)].map((each) => bareLetters(each).slice(0, 60)))].filter(Boolean);
}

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
  /** The variables of a file's record that its pages do not print. */
  unprinted?: Record<string, 'name' | 'properties'>;
  canonicalUrl?: string;
  /** The DOI in its tags or its address belongs to another work. */
  hasBorrowedDoi?: boolean;
  /** Of a preprint whose address does not say, such as "v2". */
  version?: string;
  /** Of a PDF or file: the same for the same content, whatever its name. */
  fingerprint?: string;
  /** Of a page's kept copy, whose source is known and learns nothing from it. */
  copyId?: string;
}

/** The keys that an export of these sources would be the first to give out. */
export const unexportedCiteKeys = (sources: Source[]): string[] =>
  sources.flatMap(({ citeKey, keyExported }) => (keyExported ? [] : citeKey));
