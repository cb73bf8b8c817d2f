import type { SessionContents } from '@/lib/model/session-contents';
import type { Csl, CslName } from '@/lib/model/source';
import { writeDate, yearOf } from '@/lib/sources/dates';
import { familyWithParticles } from '@/lib/sources/names';
import { noteLookup, type WriteOptions } from './options';
import { bibliographyEntriesOf, namesOf, oneLine, textOf } from './references';

const TYPES = new Map([
  ['article-journal', 'JOUR'],
  ['article-magazine', 'MGZN'],
  ['article-newspaper', 'NEWS'],
  ['book', 'BOOK'],
  ['chapter', 'CHAP'],
  ['dataset', 'DATA'],
  ['paper-conference', 'CPAPER'],
  ['post-weblog', 'BLOG'],
  ['report', 'RPRT'],
  ['thesis', 'THES'],
  ['webpage', 'ELEC'],
]);

const PLAIN_TAGS = {
  TI: 'title',
  T2: 'container-title',
  VL: 'volume',
  IS: 'issue',
  ET: 'edition',
  PB: 'publisher',
  CY: 'publisher-place',
  AB: 'abstract',
  DO: 'DOI',
  UR: 'URL',
};

const writeName = (name: CslName): string =>
  name.literal ?? [familyWithParticles(name), name.given, name.suffix].filter(Boolean).join(', ');

const risDate = (date: unknown): string => writeDate(date as Csl['issued']).replaceAll('-', '/');

function record(key: string, csl: Csl, note: string, sameAs?: string): string {
  const [, firstPage = textOf(csl, 'page'), lastPage] = /^(\w+) ?[-–]+ ?(\w+)$/.exec(textOf(csl, 'page')) ?? [];
  const tags = [
    ['TY', TYPES.get(csl.type) ?? 'GEN'],
    ['ID', key],
    ...namesOf(csl, 'author').map((name) => ['AU', writeName(name)]),
    ...namesOf(csl, 'editor').map((name) => ['A2', writeName(name)]),
    ...Object.entries(PLAIN_TAGS).map(([tag, variable]) => [tag, textOf(csl, variable)]),
    ['PY', yearOf(csl)],
    ['DA', risDate(csl.issued)],
    ['SP', firstPage],
    ['EP', lastPage],
    ['SN', textOf(csl, 'ISBN') || textOf(csl, 'ISSN')],
    ['Y2', risDate(csl.accessed)],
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
    .map(({ key, csl, source, sameAs }) => record(key, csl, sameAs ? '' : noteOn(source.id), sameAs))
    .join('\r\n');
}
