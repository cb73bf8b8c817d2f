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
export type SourceForm = Record<(typeof PLAIN_FIELDS)[number] | 'author' | 'editor' | 'issued' | 'citeKey', string>;

export interface Correction {
  csl: Partial<Csl>;
  citeKey?: string;
}

export function formOf({ csl, citeKey }: Source): SourceForm {
  const plain = Object.fromEntries(PLAIN_FIELDS.map((field) => [field, String(csl[field] ?? '')]));
  const [author, editor] = [csl.author, csl.editor].map((names) =>
    Array.isArray(names) ? names.map((name) => writeName(Object(name))).join('\n') : '',
  );
  return { ...plain, author, editor, issued: writeDate(csl.issued), citeKey } as SourceForm;
}

function refuse(message: string): never {
  throw new Refusal(message);
}

/** A page's date is taken as far as it is certain. One that the user typed is taken whole or not at all. */
function readDate(text: string): Csl['issued'] {
  const date = parseDate(text) ?? refuse('Write the date as 2020, 2020-03 or 2020-03-09.');
  const taken = date['date-parts']?.[0]?.length ?? 0;
  const written = /^\d{6}(\d\d)?$/.test(text)
    ? text.length / 2 - 1
    : (text.match(/\d+/g)?.length ?? 0) + Number(taken > 1 && /[a-z]{3}/i.test(text));
  if (taken < Math.min(written, 3))
    refuse(`“${text}” is no date, or could be either of two. Write it as 2020, 2020-03 or 2020-03-09.`);
  return date;
}

function readField(field: string, text: string): unknown {
  if (!text) return undefined;
  switch (field) {
    case 'author':
    case 'editor':
      return text
        .split(/[\n;]/)
        .filter((line) => line.trim())
        .map(parseName);
    case 'issued':
      return readDate(text);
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
  if (
    citeKey !== undefined &&
    !/^[\p{L}\p{N}_]([\p{L}\p{M}\p{N}_:.-]{0,98}[\p{L}\p{M}\p{N}_])?$/u.test(citeKey.trim())
  ) {
    refuse('A cite key is made of letters and digits, with - _ : or . between them.');
  }
  const csl = Object.fromEntries(Object.entries(edited).map(([field, text]) => [field, readField(field, text.trim())]));
  return { csl, citeKey: citeKey?.trim() };
}
