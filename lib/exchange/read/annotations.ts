import { z } from 'zod';
import { describeProblem, ifValid } from '@/lib/model/fields';
import { cslSchema } from '@/lib/model/source';
import { writtenTags } from '@/lib/protocol/session/written-values';
import { findDoi } from '@/lib/sources/doi';
import { ImportBuilder } from './import-builder';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';
import { type Column, printedPage, type Table } from './table';
import { dayOrderOf, readTime } from './written-time';

// Hypothesis writes a dialect of the W3C Web Annotation, so one reader takes both.

/** The standard lets any property hold one value or several. */
const many = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (value === undefined || value === null ? [] : [value].flat()), z.array(item));
const orAddress = <Shape extends z.ZodRawShape>(field: string, shape: Shape) =>
  z.preprocess((value) => (typeof value === 'string' ? { [field]: value } : value), z.object(shape));
const text = z.string().nullish();

const selectorFields = z.object({
  type: text,
  exact: text,
  prefix: text,
  suffix: text,
  value: text,
  label: text,
  start: z.unknown().optional(),
  end: z.unknown().optional(),
  index: z.number().nullish(),
});
const selectorSchema = selectorFields.extend({ refinedBy: many(selectorFields) });
type Selector = z.infer<typeof selectorFields>;

const annotationSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  created: text,
  uri: text,
  text,
  bodyValue: text,
  tags: many(z.string()),
  references: many(z.string()),
  document: z.object({ title: many(z.string()) }).nullish(),
  body: many(orAddress('id', { value: text, purpose: many(z.string()) })),
  target: many(
    orAddress('source', {
      id: text,
      source: orAddress('id', { id: text, title: text, label: text }).nullish(),
      selector: many(selectorSchema),
    }),
  ),
  argus: z.looseObject({ cite_key: text, csl: cslSchema.optional(), source_tags: ifValid(writtenTags) }).optional(),
});
type Annotation = z.infer<typeof annotationSchema>;

function remarksOf({ text, bodyValue, body, tags, argus }: Annotation): { note: string; tags: string[] } {
  const valuesOf = (isWanted: (purposes: string[]) => boolean): string[] =>
    body.flatMap(({ purpose, value }) => (value && isWanted(purpose) ? value : []));
  if (argus) return { note: valuesOf((purposes) => purposes.includes('commenting')).join('\n\n'), tags: [] };
  const notes = [text, bodyValue, ...valuesOf((purposes) => !purposes.includes('tagging'))];
  return {
    note: notes.filter(Boolean).join('\n\n'),
    tags: [...tags, ...valuesOf((purposes) => purposes.includes('tagging'))],
  };
}

function passageOf(selectors: Selector[]): object | undefined {
  const find = (type: string): Selector | undefined => selectors.find((each) => each.type?.toLowerCase() === type);
  const { exact, prefix, suffix } = find('textquoteselector') ?? {};
  if (!exact?.trim()) return undefined;
  const { start, end } = find('textpositionselector') ?? {};
  const hasPosition = [start, end].every((offset) => Number.isSafeInteger(offset) && Number(offset) >= 0);
  const { index, label } = find('pageselector') ?? {};
  return {
    // A selector holds the page's markup white space, which its reader never saw.
    text: exact.replace(/[ \t\r\n]+/g, ' ').trim(),
    anchor: {
      exact,
      ...(prefix && { prefix }),
      ...(suffix && { suffix }),
      ...(hasPosition && { position: { start, end } }),
    },
    page: typeof index === 'number' ? index + 1 : /\bpage=(\d+)/.exec(find('fragmentselector')?.value ?? '')?.[1],
    page_label: label,
  };
}

/** Gives the id of the last capture that it added. */
function addAnnotation(builder: ImportBuilder, row: string, annotation: Annotation): string | undefined {
  const { id, argus, uri, created, target, document } = annotation;
  const remarks = remarksOf(annotation);
  if (argus) {
    const { cite_key, csl, source_tags: sourceTags } = argus;
    const extras = { ...remarks, sourceTags, citeKey: cite_key ?? undefined, metadata: csl && { csl } };
    return builder.addCapture(row, argus as object, extras);
  }

  const works = (target.length > 0 ? target : [{ selector: [] }]).map((each: Annotation['target'][number]) => ({
    url: uri ?? each.source?.id ?? each.id ?? '',
    title: document?.title[0] ?? each.source?.title ?? each.source?.label ?? '',
    passage: passageOf(each.selector.flatMap((selector) => [selector, ...selector.refinedBy])),
  }));
  const timestamp = readTime(created ?? '');
  const ids = works.flatMap(({ url, title, passage }) => {
    const DOI = url.startsWith('doi:') && findDoi(url);
    const extras = { ...remarks, ...(DOI && { metadata: { csl: { type: 'article-journal', DOI } } }) };
    const fields = { id, timestamp, source_url: url, source_title: title, ...passage };
    return (passage && builder.addCapture(row, fields, extras)) ?? [];
  });
  if (works.some(({ passage }) => passage)) return ids.at(-1);

  const [{ url = '', title = '' } = {}] = works;
  if (!url || !(remarks.note.trim() || remarks.tags[0])) return void builder.skip(row, 'it quotes no text');
  const source = builder.sources.ensure({ kind: 'web', url, title });
  builder.addRemarks(row, { sourceId: source.id }, remarks);
  return undefined;
}

/** A reply becomes a private note on the quote that it answers, and a page note one on its source. Their tags go there too. */
export function readAnnotations(rows: unknown[], file: FileFacts): Imported {
  refuseIfTooMany(rows.length);
  const builder = new ImportBuilder(file);
  const captureIds = new Map<unknown, string | undefined>();
  const replies: [string, Annotation][] = [];
  for (const [index, written] of rows.entries()) {
    const row = `Annotation ${index + 1}`;
    const { data: annotation, error } = annotationSchema.safeParse(written);
    if (error) builder.skip(row, describeProblem(error));
    else if (annotation.references.length > 0) replies.push([row, annotation]);
    else if (captureIds.has(annotation.target[0]?.source?.id ?? row)) replies.push([row, annotation]);
    else captureIds.set(annotation.id, addAnnotation(builder, row, annotation));
  }
  for (const [row, reply] of replies) {
    const captureId = captureIds.get(reply.references[0] ?? reply.target[0]?.source?.id);
    if (!captureId) {
      builder.skip(row, 'it is a reply to something that is no quote of this file');
      continue;
    }
    const { note, tags } = remarksOf(reply);
    if (note) builder.addNote(row, { captureId }, `Reply: ${note}`);
    builder.addTags(row, { captureId }, tags);
  }
  return builder.build(rows.some((row) => Object(row).uri) ? 'Hypothesis export' : 'W3C Web Annotations');
}

export const isHypothesisTable = ({ columns }: Table): boolean =>
  (['url', 'group', 'type', 'time', 'note'] as const).every((column) => columns.has(column));

/**
 * Hypothesis's CSV. Its Author is who annotated, and no author of the work. It does not say what a reply answers, so that
 * becomes a private note on the source, as a page note does.
 */
export function readHypothesisTable({ columns, rows }: Table, file: FileFacts): Imported {
  const builder = new ImportBuilder(file);
  const cellOf = (cells: string[], column: Column): string =>
    (cells[columns.get(column) ?? -1] ?? '').replace(/\r\n?/g, '\n').trim();
  const dayOrder = dayOrderOf(rows.map(({ cells }) => cellOf(cells, 'time')));
  for (const { number, cells, fault } of rows) {
    const [row, cell] = [`Row ${number}`, (column: Column): string => cellOf(cells, column)];
    if (fault) {
      builder.skip(row, fault);
      continue;
    }
    const isReply = cell('type').toLowerCase() === 'reply';
    const selector = [
      { type: 'TextQuoteSelector', exact: isReply ? '' : cell('text') },
      { type: 'PageSelector', label: printedPage(cell('page')) || undefined },
    ];
    const annotation = annotationSchema.parse({
      uri: cell('url'),
      created: readTime(cell('time'), dayOrder),
      text: isReply ? `Reply: ${cell('note')}` : cell('note'),
      tags: cell('tags')
        .split(',')
        .flatMap((tag) => tag.trim() || []),
      target: { selector },
    });
    addAnnotation(builder, row, annotation);
  }
  return builder.build('Hypothesis CSV');
}
