import { describeProblem, FIRST_FAULT } from '@/lib/model/fields';
import { type Csl, type CslName, cslSchema, type Source } from '@/lib/model/source';
import { splitTags } from '@/lib/model/tag';
import { isUsableCiteKey } from '@/lib/sources/cite-keys';
import { parseDate } from '@/lib/sources/dates';
import { findDoi } from '@/lib/sources/doi';
import { withoutFormatting } from '@/lib/sources/plain-text';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { publicAddressIn } from './attached-paths';
import { ImportBuilder } from './import-builder';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';

type Item = Record<string, unknown>;

/** One entry of a bibliography. */
export interface ReadReference {
  /**
   * CSL-JSON. Its `annote` becomes a private note, and so does its `note` unless `printsNote`. Its `keyword`, which is
   * one line or a list, becomes its tags.
   */
  item: unknown;
  printsNote?: boolean;
  /** What another program knows the entry by for good. */
  entryId?: string;
  /** Of the files that it names. */
  paths?: string[];
  warnings?: string[];
}

/** A screen shows them plain, and an export takes their italics and the like from `custom.formatted`. */
const FORMATTED_VARIABLES = ['title', 'title-short', 'container-title', 'collection-title'];

const NAME_LENGTH = 60;

/** CSL-JSON may give a date's parts as text, or the date as it was printed. */
function toDate(date: unknown): unknown {
  const { 'date-parts': parts, raw, literal } = Object(date);
  if (!Array.isArray(parts)) return parseDate(String(raw ?? literal ?? date)) ?? (literal && { literal });
  // A month says nothing without its year.
  const upToGap = (part: number[]): number[] =>
    part.slice(
      0,
      [...part, 0].findIndex((number) => !number),
    );
  const numbers = parts.map((part) => upToGap([part].flat().map(Number))).filter((part) => part.length > 0);
  return numbers.length > 0 ? { ...Object(date), 'date-parts': numbers } : undefined;
}

function toName(name: CslName): CslName {
  const isOneField = name?.family && Object.values(name).filter(Boolean).length === 1;
  return isOneField ? { literal: name.family } : name;
}

const isFilled = (value: unknown): boolean =>
  typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value);
const filledOf = (item: Item): Item => Object.fromEntries(Object.entries(item).filter(([, value]) => isFilled(value)));

/** An item's variables as a source keeps them. A second pass changes nothing. */
export function toRecord(variables: Item): Csl {
  const formatted = FORMATTED_VARIABLES.map((name) => [name, variables[name]] as const).filter(
    ([, text]) => typeof text === 'string' && withoutFormatting(text) !== text,
  );
  const tidied = {
    ...variables,
    ...Object.fromEntries(formatted.map(([name, text]) => [name, withoutFormatting(String(text))])),
    ...(formatted.length > 0 && { custom: { ...Object(variables.custom), formatted: Object.fromEntries(formatted) } }),
    type: String(variables.type ?? 'document').toLowerCase(),
    author: Array.isArray(variables.author) ? variables.author.map(toName) : variables.author,
    issued: toDate(variables.issued),
    accessed: toDate(variables.accessed),
    DOI: findDoi(String(variables.DOI ?? '')) ?? variables.DOI,
    URL: typeof variables.URL === 'string' ? publicAddressIn(variables.URL) : variables.URL,
  };
  const { data: csl, error } = cslSchema.safeParse(filledOf(tidied), FIRST_FAULT);
  if (error) throw new Refusal(describeProblem(error));
  return csl;
}

/** Zotero's own ids are addresses, which nobody cites by. */
const keyOf = ({ id, 'citation-key': key }: Item): string =>
  String(key || (String(id).includes('://') ? '' : (id ?? '')));

/** What a user can search their file for: the entry's key, else its title, else its place. */
export function nameOfEntry(item: unknown, index: number): string {
  const shortened = (text: string): string => (text.length > NAME_LENGTH ? `${text.slice(0, NAME_LENGTH)}…` : text);
  const { title } = Object(item);
  const key = keyOf(Object(item));
  if (key) return `Entry ${shortened(key)}`;
  return title && typeof title === 'string' ? `Entry “${shortened(title)}”` : `Entry number ${index + 1}`;
}

function addEntry(builder: ImportBuilder, row: string, reference: ReadReference): Source | undefined {
  const item: Item = Object(reference.item);
  const { id, 'citation-key': citationKey, note, annote, keyword, _graph, file, ...variables } = item;
  const { 'same-as': sameAs, ...custom } = Object(item.custom);
  // Styles print a manuscript's note. Any other may be Zotero's Extra, where people keep their own remarks.
  const printsNote = reference.printsNote ?? item.type === 'manuscript';
  const csl = toRecord({ ...variables, custom, note: printsNote && note });
  const key = keyOf(item);
  const citeKey = isUsableCiteKey(key) ? key : undefined;
  // Reference managers export the user's own tags as keywords.
  const listed = [keyword].flat().flatMap((each) => (each && typeof each !== 'object' ? String(each) : []));
  // A format may have had no place for the details of an entry that the user cites and has tagged.
  if (Object.keys(csl).length === 1 && !(citeKey && listed[0]))
    throw new Refusal('it has no title, author or other detail of a work');

  if (citeKey && sameAs && builder.sources.addFormerKey(String(sameAs), citeKey)) return undefined;
  const url = csl.URL ?? '';
  const metadata = { kind: url ? 'web' : 'file', url, title: csl.title ?? '', csl } as const;
  const source = builder.sources.addEntry(metadata, citeKey, reference.entryId);
  if (source.citeKey === key) builder.givenCiteKeys.add(key);
  else if (key) {
    const cause = citeKey ? 'an earlier entry has its key' : 'BibTeX or Pandoc could not cite its key';
    builder.warn(row, `${cause}, so it becomes ${source.citeKey}`);
  }
  for (const warning of new Set(reference.warnings)) builder.warn(row, warning);
  for (const path of new Set(reference.paths)) builder.attachments.push({ sourceId: source.id, path });
  const subject = { sourceId: source.id };
  builder.addTags(row, subject, Array.isArray(keyword) ? listed : listed.flatMap(splitTags));
  builder.addNote(row, subject, [annote, !printsNote && note].filter(Boolean).join('\n\n'), listed);
  return source;
}

/** Gives the entry's source, unless it was skipped or only repeats a work under a former key. */
export function addReference(builder: ImportBuilder, row: string, reference: ReadReference): Source | undefined {
  try {
    return addEntry(builder, row, reference);
  } catch (error) {
    return void builder.skip(row, messageOf(error));
  }
}

/** Where `toReference` throws, that entry alone is skipped, and named by its own `id` or `title`. */
export function readReferences<Entry>(
  format: string,
  entries: Entry[],
  toReference: (entry: Entry) => ReadReference,
  file: FileFacts,
): Imported {
  refuseIfTooMany(entries.length);
  const builder = new ImportBuilder(file);
  for (const [index, entry] of entries.entries()) {
    try {
      const reference = toReference(entry);
      addReference(builder, nameOfEntry(reference.item, index), reference);
    } catch (error) {
      builder.skip(nameOfEntry(entry, index), messageOf(error));
    }
  }
  return builder.build(format, 'references');
}
