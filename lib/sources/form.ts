import type { Csl, Source } from '@/lib/model/source';
import { Refusal } from '@/lib/text/refusal';
import { parseDate, writeDate } from './dates';
import { findDoi } from './doi';
import { parseName, writeName } from './names';

const PLAIN_FIELDS = [
  'type',
  'title',
  'container-title',
  'publisher',
  'volume',
  'issue',
  'page',
  'DOI',
  'URL',
] as const;

/** A record as the user edits it: every field as text, and one author to a line. */
export type SourceForm = Record<(typeof PLAIN_FIELDS)[number] | 'author' | 'issued' | 'citeKey', string>;

export interface Correction {
  csl: Partial<Csl>;
  citeKey?: string;
}

export function formOf({ csl, citeKey }: Source): SourceForm {
  const plain = Object.fromEntries(PLAIN_FIELDS.map((field) => [field, String(csl[field] ?? '')]));
  const author = (csl.author ?? []).map(writeName).join('\n');
  return { ...plain, author, issued: writeDate(csl.issued), citeKey } as SourceForm;
}

function refuse(message: string): never {
  throw new Refusal(message);
}

function readField(field: string, text: string): unknown {
  if (!text) return undefined;
  switch (field) {
    case 'author':
      return text
        .split(/[\n;]/)
        .filter((line) => line.trim())
        .map(parseName);
    case 'issued':
      return parseDate(text) ?? refuse('Write the date as 2020, 2020-03 or 2020-03-09.');
    case 'DOI':
      return findDoi(text) ?? refuse('A DOI looks like 10.1000/abc123. A doi.org link will do too.');
    case 'URL':
      return /^https?:\/\//i.test(text) && URL.canParse(text)
        ? text
        : refuse('A link starts with https:// or http://.');
    default:
      return text.replace(/\s+/g, ' ');
  }
}

/** Takes only the fields that the user edited, so that the others can still be filled in by later visits. */
export function readCorrection({ citeKey, ...edited }: Partial<SourceForm>): Correction {
  if (citeKey !== undefined && !/^\w([\w:.-]{0,98}\w)?$/.test(citeKey.trim())) {
    refuse('A cite key is made of letters and digits, with - _ : or . between them.');
  }
  const csl = Object.fromEntries(Object.entries(edited).map(([field, text]) => [field, readField(field, text.trim())]));
  return { csl, citeKey: citeKey?.trim() };
}
