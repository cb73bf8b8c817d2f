import { describeProblem, FIRST_FAULT } from '@/lib/model/fields';
import { type CslName, cslSchema } from '@/lib/model/source';
import { isUsableCiteKey } from '@/lib/sources/cite-keys';
import { parseDate } from '@/lib/sources/dates';
import { findDoi } from '@/lib/sources/doi';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { ImportBuilder } from './import-builder';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';

type Item = Record<string, unknown>;

/** CSL-JSON may give a date's parts as text, or the date as it was printed. */
function toDate(date: unknown): unknown {
  const { 'date-parts': parts, raw, literal } = Object(date);
  if (!Array.isArray(parts)) return parseDate(String(raw ?? literal ?? date));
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

function addItem(builder: ImportBuilder, row: string, item: Item, givenCiteKeys: Set<string>): void {
  const { id, 'citation-key': citationKey, note, annote, _graph, ...variables } = item;
  const { 'same-as': sameAs, ...custom } = Object(item.custom);
  const tidied = {
    ...variables,
    ...(sameAs && { custom: Object.keys(custom).length > 0 ? custom : undefined }),
    type: String(item.type ?? 'document').toLowerCase(),
    author: Array.isArray(item.author) ? item.author.map(toName) : item.author,
    issued: toDate(item.issued),
    accessed: toDate(item.accessed),
    DOI: findDoi(String(item.DOI ?? '')) ?? item.DOI,
  };
  const { data: csl, error } = cslSchema.safeParse(
    Object.fromEntries(Object.entries(tidied).filter(([, value]) => value)),
    FIRST_FAULT,
  );
  if (error) throw new Refusal(describeProblem(error));
  if (!csl.title && !csl.URL && !csl.DOI && !csl.author) throw new Refusal('it has no title, author or address');

  // Zotero's own ids are addresses, which nobody cites by.
  const citeKey = [citationKey, id]
    .map((key) => String(key ?? ''))
    .find((key) => isUsableCiteKey(key) && !key.includes('://'));
  if (citeKey && sameAs && builder.sources.addFormerKey(String(sameAs), citeKey)) return;
  const url = csl.URL ?? '';
  const source = builder.sources.addEntry({ kind: url ? 'web' : 'file', url, title: csl.title ?? '', csl }, citeKey);
  if (source.citeKey === citeKey) givenCiteKeys.add(citeKey);
  else if (citeKey) builder.skip(`${row}, the key only`, `an earlier entry has ${citeKey}`);
  builder.addNote(row, { sourceId: source.id }, [annote, note].filter(Boolean).join('\n\n'));
}

/** `toItems` turns one entry into CSL-JSON. Where it throws, that entry alone is skipped. */
export function readReferences<Entry>(
  format: string,
  entries: Entry[],
  toItems: (entry: Entry) => unknown[],
  file: FileFacts,
): Imported {
  refuseIfTooMany(entries.length);
  const builder = new ImportBuilder(file);
  const givenCiteKeys = new Set<string>();
  for (const [index, entry] of entries.entries()) {
    const row = `Entry ${index + 1}`;
    try {
      for (const item of toItems(entry)) addItem(builder, row, Object(item), givenCiteKeys);
    } catch (error) {
      builder.skip(row, messageOf(error).replace(/( at line \d+ col \d+)?:?\n.*/s, ''));
    }
  }
  return { ...builder.build(format, 'references'), givenCiteKeys };
}
