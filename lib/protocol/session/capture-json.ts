// A capture as session JSON, the socket and every import have it. A new field of a capture fails to compile here, in
// both directions, until it is given a name on the wire or is listed among those that stay in the library.
import { z } from 'zod';
import { CAPTURE_KINDS, type Capture, type Wording, wordingSchema } from '@/lib/model/capture';
import type { Connection } from '@/lib/model/connection';
import { ifValid } from '@/lib/model/fields';
import { locatorFields, locatorFrom } from '@/lib/model/locator-fields';
import { pageKey } from '@/lib/model/page-key';
import { type SourceMetadata, WORK_OF } from '@/lib/model/source';
import { type Tagged, withImportedTags } from '@/lib/model/tag';
import { oldestFirst, toJsonTime } from '@/lib/model/time';
import { WEIGHTS } from '@/lib/model/weight';
import { maybe, writtenId, writtenName, writtenTags, writtenTime, writtenWord, yesOrNo } from './written-values';

export const wordingJsonSchema = z.object({
  text: wordingSchema.shape.text,
  source_url: maybe(z.string()),
  source_title: maybe(z.string()),
  page: maybe(z.int().positive()),
  last_page: ifValid(z.coerce.number().int().positive()),
  // An empty label can have a meaning: see `pagesIn`.
  page_label: z.preprocess((value) => value ?? undefined, z.string().optional()),
  frame_url: ifValid(z.string()),
  version: ifValid(wordingSchema.shape.version),
  anchor: ifValid(wordingSchema.shape.anchor),
  context: ifValid(wordingSchema.shape.context),
  doubt: ifValid(wordingSchema.shape.doubt),
});
type WordingJson = z.infer<typeof wordingJsonSchema>;

/** Only `text` is required. */
export const writtenCaptureSchema = wordingJsonSchema.extend({
  id: maybe(writtenId),
  weight: maybe(writtenWord.pipe(z.enum(WEIGHTS))),
  theme: maybe(writtenName),
  subtopic: maybe(writtenName),
  source_id: maybe(writtenId),
  timestamp: maybe(writtenTime),
  /** The ids of the captures that this one is connected to, in either direction. */
  connections: maybe(z.array(writtenId)),
  flagged: maybe(yesOrNo),
  tags: ifValid(writtenTags),
  kind: maybe(writtenWord.pipe(z.enum(CAPTURE_KINDS))),
  page: maybe(z.union([z.number(), z.string()])),
  model_written: maybe(yesOrNo),
  corrected_at: maybe(writtenTime),
  original: ifValid(wordingJsonSchema.extend({ source_url: z.string(), source_title: z.string() })),
});
export type WrittenCapture = z.infer<typeof writtenCaptureSchema>;

type AlwaysWritten =
  | 'id'
  | 'weight'
  | 'theme'
  | 'subtopic'
  | 'source_url'
  | 'source_title'
  | 'timestamp'
  | 'connections'
  | 'flagged'
  | 'kind'
  | 'model_written';

/** What ARGUS itself writes. */
export type CaptureJson = Omit<WrittenCapture, 'source_id' | 'page'> &
  Required<Pick<WrittenCapture, AlwaysWritten>> & { source_id: string | null; page: number | null };

/** An object literal of this type must name every field, the optional ones too. */
type EveryField<Row> = Row & Record<keyof Row, unknown>;

type NoFields = Record<string, never>;

function withoutAbsent<Row extends object>(row: Row): Row {
  const present: Partial<Row> = {};
  for (const field in row) if (row[field] !== undefined) present[field] = row[field];
  return present as Row;
}

export function toWordingJson(wording: Wording): WordingJson & { source_url: string; source_title: string } {
  // The key follows from the address, and a float that was skipped is only news at the press.
  const { text, url, title, locator, version, anchor, context, doubt, pageKey, skipsFloat, ...unnamed } = wording;
  unnamed satisfies NoFields;
  const { page, lastPage, pageLabel, frameUrl, ...unplaced } = locatorFields(locator);
  unplaced satisfies NoFields;
  return withoutAbsent({
    text,
    source_url: url,
    source_title: title,
    page,
    last_page: lastPage,
    page_label: pageLabel,
    frame_url: frameUrl || undefined,
    version: version || undefined,
    anchor,
    context,
    doubt,
  } satisfies EveryField<WordingJson>);
}

export function fromWordingJson(written: WordingJson): Wording {
  const { text, source_url: url = '', page, last_page: lastPage, page_label: pageLabel, anchor } = written;
  return withoutAbsent({
    text,
    url,
    title: written.source_title ?? '',
    pageKey: pageKey(url),
    locator: locatorFrom({ page, lastPage, pageLabel, frameUrl: written.frame_url || undefined }, { url, anchor }),
    version: written.version || undefined,
    anchor,
    context: written.context,
    doubt: written.doubt,
    skipsFloat: undefined,
  } satisfies EveryField<Wording>);
}

/** `connections` are those that have this capture at one end. */
export function toCaptureJson(
  capture: Capture,
  nameOf: (themeOrSubtopicId: string) => string | undefined,
  connections: Connection[],
): CaptureJson {
  const { id, themeId, subtopicId, sourceId, kind, weight, flagged, modelWritten, createdAt, correction, ...rest } =
    capture;
  // The file as a whole names the session, and what was replaced or removed means nothing in another library.
  const { sessionId, importedId, tags, removedTags, ...wording } = rest;
  const { text, source_url, source_title, page, last_page, page_label, ...details } = toWordingJson(
    wording satisfies Wording & Partial<Record<Exclude<keyof typeof wording, keyof Wording>, never>>,
  );
  const others = oldestFirst(connections).map(({ fromId, toId }) => (fromId === id ? toId : fromId));
  return withoutAbsent({
    id,
    text,
    weight,
    theme: nameOf(themeId) ?? '',
    subtopic: nameOf(subtopicId) ?? '',
    source_url,
    source_title,
    timestamp: toJsonTime(createdAt),
    connections: [...new Set(others)],
    flagged,
    tags,
    kind,
    source_id: sourceId ?? null,
    page: page ?? null,
    last_page,
    page_label,
    model_written: modelWritten,
    ...details,
    corrected_at: correction?.at,
    original: correction && toWordingJson(correction.original),
  });
}

function pagesIn({
  page: given,
  page_label: label,
  anchor,
}: WrittenCapture): EveryField<Pick<WordingJson, 'page' | 'page_label'>> {
  const page = /^\s*[1-9]\d{0,8}\s*$/.test(String(given)) ? Number(given) : undefined;
  // An empty label says that a page has no number only where a reader took the quote. Elsewhere it is no value.
  if (label || (label === '' && anchor?.pages?.length)) return { page, page_label: label };
  // A page such as "xii" is what is printed on it, and no place in the file.
  return { page, page_label: !page && typeof given === 'string' ? given : undefined };
}

/** The caller settles what a capture alone cannot: its id, its time if it has none, its source and where it is filed. */
export function fromCaptureJson(
  written: WrittenCapture & { id: string; timestamp: string },
  { sessionId, themeId, subtopicId }: Pick<Capture, 'sessionId' | 'themeId' | 'subtopicId'>,
): Capture {
  const { id, timestamp, original } = written;
  const own = withoutAbsent({
    id,
    sessionId,
    themeId,
    subtopicId,
    sourceId: written.source_id,
    kind: written.kind ?? 'quote',
    weight: written.weight ?? 'neutral',
    flagged: written.flagged ?? false,
    tags: withImportedTags<Tagged>({}, written.tags).tags,
    removedTags: undefined,
    modelWritten: written.model_written ?? false,
    createdAt: timestamp,
    correction: original && { at: written.corrected_at ?? timestamp, original: fromWordingJson(original) },
    importedId: undefined,
  } satisfies EveryField<Omit<Capture, keyof Wording>>);
  return { ...own, ...fromWordingJson({ ...written, ...pagesIn(written) }) };
}

/** The work that a capture names, where its file has no record of that work. A note is nobody's source. */
export function metadataOf(
  { kind, url, title, locator }: Capture,
  known: Partial<SourceMetadata> = {},
): SourceMetadata | undefined {
  if (!url && !known.csl && !(title && kind === 'quote')) return undefined;
  return { kind: url ? WORK_OF[locator.kind].kind : 'file', url, title, ...known };
}
