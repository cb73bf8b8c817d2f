import type { SessionContents } from '@/lib/model/session-contents';
import type { Csl, CslName } from '@/lib/model/source';
import { writeDate } from '@/lib/sources/dates';
import { familyWithParticles } from '@/lib/sources/names';
import { noteLookup, type WriteOptions } from './options';
import { bibliographyEntriesOf, namesOf, oneLine, textOf } from './references';

/** By CSL type: the entry type, and the fields that hold its container and its publisher. All else is `misc`. */
const ENTRY_TYPES = new Map<string, [type: string, container: string, publisher: string]>([
  ['article-journal', ['article', 'journal', 'publisher']],
  ['article-magazine', ['article', 'journal', 'publisher']],
  ['article-newspaper', ['article', 'journal', 'publisher']],
  ['book', ['book', 'series', 'publisher']],
  ['chapter', ['incollection', 'booktitle', 'publisher']],
  ['paper-conference', ['inproceedings', 'booktitle', 'publisher']],
  ['report', ['techreport', 'series', 'institution']],
  ['thesis', ['phdthesis', 'series', 'school']],
]);

const PLAIN_FIELDS = {
  volume: 'volume',
  edition: 'edition',
  address: 'publisher-place',
  isbn: 'ISBN',
  issn: 'ISSN',
  abstract: 'abstract',
};

/** BibTeX counts even an escaped brace, so a lone `\{` would swallow the rest of the file. */
const COMMANDS: Record<string, string> = {
  '{': 'textbraceleft',
  '}': 'textbraceright',
  '\\': 'textbackslash',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
  '`': 'textasciigrave',
};

function tex(text: string): string {
  const hasPairs = /^[^{}]*(\{[^{}]*\}[^{}]*)*$/.test(text);
  return oneLine(text)
    .replace(/[%&_#${}\\~^<>|`]/g, (sign) =>
      COMMANDS[sign] && !(hasPairs && '{}'.includes(sign)) ? `\\${COMMANDS[sign]}{}` : `\\${sign}`,
    )
    .replace(/-(?=-)/g, '-{}');
}

/** Addresses are read verbatim, so what BibTeX cannot hold is percent-encoded. */
const verbatim = (address: string): string => address.replace(/[{}\\ ]/g, encodeURIComponent);

function writeName(name: CslName): string {
  const part = (text = ''): string => (/,|\band\b/i.test(text) ? `{${tex(text)}}` : tex(text));
  if (name.literal || !name.family || !name.given) return `{${tex(name.literal ?? name.family ?? name.given ?? '')}}`;
  return [familyWithParticles(name), name.suffix, name.given].filter(Boolean).map(part).join(', ');
}

function entry(key: string, csl: Csl, note: string, sameAs?: string): string {
  const [type, container, publisher] = ENTRY_TYPES.get(csl.type) ?? ['misc', 'howpublished', 'publisher'];
  const text = (variable: string): string => tex(textOf(csl, variable));
  const [year, month, day] = csl.issued?.['date-parts']?.[0] ?? [];
  const fields = {
    author: namesOf(csl, 'author').map(writeName).join(' and '),
    editor: namesOf(csl, 'editor').map(writeName).join(' and '),
    // The inner braces keep a style from changing the title's capitals.
    title: `{${text('title')}}`,
    [container]: text('container-title'),
    [publisher]: text('publisher'),
    year,
    month,
    date: day && writeDate(csl.issued),
    number: text('issue') || text('number'),
    pages: tex(textOf(csl, 'page').replace(/ ?[-–]+ ?/g, '–')).replaceAll('–', '--'),
    ...Object.fromEntries(Object.entries(PLAIN_FIELDS).map(([field, variable]) => [field, text(variable)])),
    doi: verbatim(textOf(csl, 'DOI')),
    url: verbatim(textOf(csl, 'URL')),
    urldate: writeDate(csl.accessed as Csl['issued']),
    annote: tex(note),
    sameas: sameAs,
  };
  const lines = Object.entries(fields).flatMap(([field, value]) => (value ? `  ${field} = {${value}}` : []));
  return `@${type}{${key},\n${lines.join(',\n')}\n}\n`;
}

export function writeBibtex(contents: SessionContents, options: WriteOptions): string {
  const noteOn = noteLookup(options);
  return bibliographyEntriesOf(contents)
    .map(({ key, csl, source, sameAs }) => entry(key, csl, sameAs ? '' : noteOn(source.id), sameAs))
    .join('\n');
}
