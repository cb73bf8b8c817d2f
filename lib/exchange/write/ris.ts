import type { SessionContents } from '@/lib/model/session-contents';
import type { Csl, CslName } from '@/lib/model/source';
import { joinTags } from '@/lib/model/tag';
import { writeDate, yearOf } from '@/lib/sources/dates';
import { familyWithParticles, parseName } from '@/lib/sources/names';
import { noteLookup, type WriteOptions } from './options';
import { bibliographyEntriesOf, namesOf, oneLine, textOf } from './references';

/** Each CSL type with its RIS types. The first is written. */
export const RIS_TYPES: [string, string][] = [
  ['article-journal', 'JOUR EJOUR JFULL ABST INPR'],
  ['article-magazine', 'MGZN'],
  ['article-newspaper', 'NEWS'],
  ['bill', 'BILL'],
  ['book', 'BOOK EBOOK EDBOOK'],
  ['chapter', 'CHAP ECHAP SER'],
  ['dataset', 'DATA DBASE AGGR'],
  ['entry-dictionary', 'DICT'],
  ['entry-encyclopedia', 'ENCYC'],
  ['graphic', 'ART FIGURE'],
  ['legal_case', 'CASE'],
  ['legislation', 'STAT'],
  ['manuscript', 'UNPB MANSCPT'],
  ['map', 'MAP'],
  ['motion_picture', 'MPCT VIDEO'],
  ['pamphlet', 'PAMP'],
  ['paper-conference', 'CPAPER CONF'],
  ['patent', 'PAT'],
  ['personal_communication', 'PCOMM ICOMM'],
  ['post-weblog', 'BLOG'],
  ['report', 'RPRT GOVDOC'],
  ['software', 'COMP'],
  ['song', 'SOUND MUSIC'],
  ['speech', 'SLIDE'],
  ['standard', 'STAND'],
  ['thesis', 'THES'],
  ['webpage', 'ELEC WEB'],
];
const TYPES = new Map(RIS_TYPES.map(([type, tags]) => [type, tags.split(' ')[0]]));

const PLAIN_TAGS = {
  TI: 'title',
  VL: 'volume',
  IS: 'issue',
  ET: 'edition',
  PB: 'publisher',
  CY: 'publisher-place',
  ST: 'title-short',
  LA: 'language',
  AB: 'abstract',
  DO: 'DOI',
  UR: 'URL',
};

/** In the other types, databases put cited works, addresses and subjects under M1 and M3. */
export const hasOwnNumber = (type: string): boolean => !/^(article|chapter|entry|paper-conference|document)/.test(type);

/** The tags whose meaning depends on the type, as EndNote and Zotero read them. */
function tagsOfType(type: string): Record<string, string> {
  if (type.startsWith('article'))
    return { ED: 'editor', T2: 'container-title', J2: 'container-title-short', C7: 'number' };
  if (type === 'book')
    return { A2: 'collection-editor', A3: 'editor', A4: 'translator', T2: 'collection-title', M1: 'collection-number' };
  if (type === 'report') return { A2: 'editor', T2: 'collection-title', M1: 'number', M3: 'genre' };
  if (type === 'thesis') return { M1: 'number', M3: 'genre' };
  if (hasOwnNumber(type))
    return { A2: 'editor', T2: 'container-title', T3: 'collection-title', M1: 'number', M3: 'genre' };
  return { A2: 'editor', A4: 'translator', T2: 'container-title', T3: 'collection-title', SV: 'collection-number' };
}

/** A comma at its end keeps the name of an organisation from being read as a person's. */
function writeName(name: CslName): string {
  const { literal, given, suffix } = name;
  if (literal) return literal === 'others' ? 'et al.' : parseName(literal).literal ? literal : `${literal},`;
  return [familyWithParticles(name), given, suffix].filter(Boolean).join(', ');
}

const risDate = (date: unknown): string => writeDate(date as Csl['issued']).replaceAll('-', '/');

function record(key: string, csl: Csl, keywords: string[], note: string, sameAs?: string): string {
  const [, firstPage = textOf(csl, 'page'), lastPage] = /^(\w+) ?[-–]+ ?(\w+)$/.exec(textOf(csl, 'page')) ?? [];
  // A book or a report has one tag for the series or the site that it is in.
  const whole = { 'collection-title': csl['container-title'], ...csl };
  const own = tagsOfType(csl.type);
  const variables = own.T2 === 'collection-title' ? whole : csl;
  const tags = [
    ['TY', TYPES.get(csl.type) ?? 'GEN'],
    ['ID', key],
    ...Object.entries({ AU: 'author', ...own, ...PLAIN_TAGS }).flatMap(([tag, variable]) =>
      [textOf(variables, variable), ...namesOf(csl, variable).map(writeName)].map((value) => [tag, value]),
    ),
    ['PY', yearOf(csl) ?? csl.issued?.literal],
    ['DA', risDate(csl.issued)],
    ['SP', firstPage],
    ['EP', lastPage],
    ['SN', textOf(csl, 'ISBN') || textOf(csl, 'ISSN')],
    ['Y2', risDate(csl.accessed)],
    // A lone line is read as a list.
    ...(keywords.length > 1 ? keywords : [joinTags(keywords)]).map((keyword) => ['KW', keyword]),
    ['M2', textOf(csl, 'note')],
    ['N1', note],
    ['U1', sameAs && `same as ${sameAs}`],
  ];
  // A value on one line can never pass for a tag.
  const lines = tags.flatMap(([tag, value]) => (value ? `${tag}  - ${oneLine(String(value))}` : []));
  return [...lines, 'ER  - ', ''].join('\r\n');
}

export function writeRis(contents: SessionContents, options: WriteOptions): string {
  const noteOn = noteLookup(options);
  return bibliographyEntriesOf(contents)
    .map(({ key, csl, tags, source, sameAs }) => record(key, csl, tags, sameAs ? '' : noteOn(source.id), sameAs))
    .join('\r\n');
}
