import type { Csl, CslName } from '@/lib/model/source';
import { parseDate } from '@/lib/sources/dates';
import { findDoi } from '@/lib/sources/doi';
import { Refusal } from '@/lib/text/refusal';
import { hasOwnNumber, RIS_TYPES } from '../write/ris';
import { pathOf } from './attached-paths';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';
import { type ReadReference, readReferences } from './references';
import { readName, TaggedRecord, taggedLines, withoutFullStop } from './tagged-records';
import { noteText } from './zotero-markup';

const TYPES = new Map(RIS_TYPES.flatMap(([type, tags]) => tags.split(' ').map((tag) => [tag, type])));

const STRICT_TAG = /^([A-Z][A-Z\d]) {2}[-–—](?: |$)/;
const LOOSE_TAG = /^\s*([a-z][a-z\d])\s+[-–—](?:\s|$)/i;

/** Ovid numbers its records and writes links between them, so all outside TY and ER is passed over. */
function recordsIn(text: string): TaggedRecord[] {
  const records: TaggedRecord[] = [];
  let record: TaggedRecord | undefined;
  let isStrict = false;
  for (const line of taggedLines(text)) {
    const [start = '', written = ''] = LOOSE_TAG.exec(line) ?? [];
    // Where a file keeps to the standard, a line of an abstract such as "US - based" is no tag.
    const isTag = !record || !isStrict || /^[A-Z][A-Z\d] {2}/.test(line) || /^(TY|ER)$/.test(written);
    const tag = isTag ? written.toUpperCase() : '';
    if (tag === 'TY') {
      record = new TaggedRecord();
      isStrict = STRICT_TAG.test(line);
      refuseIfTooMany(records.push(record));
    }
    if (tag === 'ER') record = undefined;
    else if (tag) record?.lines.push([tag, line.slice(start.length)]);
    else if (line) record?.runOn(line.trim());
  }
  if (record) throw new Refusal('It is cut short: its last record has no ER line');
  return records;
}

/** PY has the year. DA can add the month and day, and may have no year: Web of Science writes "JUN 19". */
function issuedOf(record: TaggedRecord): Csl['issued'] {
  const partsOf = (date: Csl['issued']): number[] => date?.['date-parts']?.[0] ?? [];
  const published = [...record.all('PY'), ...record.all('Y1')].map(parseDate).find(Boolean);
  const [year] = partsOf(published);
  const written = record.first('DA') ?? '';
  const date = parseDate(/\d{4}/.test(written) || !year ? written : `${written} ${year}`);
  if (!year) return date ?? (record.first('PY') ? { literal: record.first('PY') } : undefined);
  return partsOf(date)[0] === year && partsOf(date).length > partsOf(published).length ? date : published;
}

/** Databases write "No Pagination Specified" or "N.PAG" where there are none. */
function pagesOf(record: TaggedRecord): string {
  const pages = [record.first('SP'), record.first('EP')].filter((page = '') => /\d|^[ivxlc]+(-[ivxlc]+)?$/i.test(page));
  return pages[0]?.includes('-') ? pages[0] : [...new Set(pages)].join('-');
}

function peopleOf(record: TaggedRecord, type: string): Record<string, CslName[]> {
  const names = (tags: string): CslName[] => record.written(tags).flatMap((value) => value.split('\n').map(readName));
  const authors = names(record.first('AU') ? 'AU' : 'A1');
  if (record.first('TY') === 'EDBOOK' && !record.first('ED A3')) return { editor: authors, translator: names('A4') };
  // In an article, Ovid lists the cited authors under A2. In a book, EndNote and Zotero have the series' editors there.
  if (type.startsWith('article')) return { author: authors, editor: names('ED') };
  const hasSeries = type === 'book' && record.first('A3 T2');
  return {
    author: authors,
    editor: names(record.first('ED') ? 'ED' : hasSeries ? 'A3' : 'A2'),
    'collection-editor': names(hasSeries ? 'A2' : type === 'chapter' ? 'A3' : ''),
    translator: names(/^(book|chapter)$/.test(type) ? 'A4' : ''),
  };
}

function placeOf(record: TaggedRecord, type: string): object {
  const first = (tags: string): string | undefined => record.first(tags);
  const [page, serial] = [pagesOf(record), first('SN') ?? ''];
  const ISSN = /(?<![\d-])\d{4}-?\d{3}[\dx](?![\d-])/i.exec(serial)?.[0];
  const ISBN = ISSN ? undefined : /\d[\d -]{8,15}[\dx]/i.exec(serial)?.[0];
  if (type.startsWith('article')) {
    const short = first('J2 JA JI');
    const journal = first('JF T2 JO') ?? short;
    const numbers = { issue: first('IS CP'), number: first('C7'), page, ISSN, ISBN };
    return { 'container-title': journal, 'container-title-short': short !== journal && short, ...numbers };
  }
  if (/^(book|thesis|report)$/.test(type)) {
    const isRange = page.includes('-');
    return {
      'collection-title': type === 'thesis' ? first('T3') : first('T2 T3'),
      [type === 'book' ? 'collection-number' : 'number']: type === 'report' ? first('M1 IS SN') : first('SV M1'),
      [isRange || type === 'report' ? 'page' : 'number-of-pages']: page,
      genre: type !== 'book' && first('M3'),
      edition: first('ET'),
      ISBN,
      ISSN: type !== 'report' && ISSN,
    };
  }
  // Zotero has the proceedings under C3, where Web of Science has the authors' institutions.
  const proceedings = type === 'paper-conference' && !first('WE PU') ? first('C3') : undefined;
  return {
    'container-title': proceedings ?? first('T2 BT JF JO'),
    'event-title': proceedings && first('T2'),
    'collection-title': first('T3'),
    'collection-number': first('SV'),
    ...(hasOwnNumber(type) && { number: first('M1'), genre: first('M3') }),
    issue: first('IS'),
    edition: first('ET'),
    page,
    ISBN,
    ISSN,
  };
}

/** Ovid gives its accession number as the ID, and EndNote ends a record with its number. Nobody cites by either. */
function keyOf(record: TaggedRecord): string | undefined {
  const id = record.first('ID') ?? '';
  if (/^\d+$/.test(id) && record.lines.at(-1)?.[0] === 'ID') return undefined;
  return /^[\d-]{7,}$/.test(id) && record.all('AN L2 UR').some((value) => value.includes(id)) ? undefined : id;
}

/** Some publishers put all keywords on one line. A comma in one of several lines is part of a subject heading. */
const keywordsOf = (lines: string[]): string | string[] => (lines.length === 1 ? (lines[0] ?? '') : lines);

/** Zotero writes its notes as HTML. */
const plainNote = (note: string): string => (/^<(div|p|h\d)[ >]/.test(note) ? noteText(note) : note);

function toReference(record: TaggedRecord): ReadReference {
  const first = (tags: string): string | undefined => record.first(tags);
  const lines = (tags: string): string[] => record.written(tags).flatMap((value) => value.split('\n'));
  const type = TYPES.get(first('TY')?.toUpperCase() ?? '') ?? 'document';
  const links = lines('UR').flatMap((line) => line.split(/; ?(?=https?:)/));
  const URL = links.find((link) => /^(https?|ftp):|^www\./i.test(link));
  const doiLinks = [...lines('L2'), ...links].filter((link) => /^https?:\/\/(dx\.)?doi\.org\//.test(link));
  const sameAs = /^same as (\S+)$/.exec(first('U1') ?? '')?.[1];
  const item = {
    type,
    'citation-key': keyOf(record),
    title: first('TI') ?? (withoutFullStop(first('T1')) || first(type === 'book' ? 'BT CT' : 'CT')),
    ...peopleOf(record, type),
    ...placeOf(record, type),
    issued: issuedOf(record),
    volume: first('VL'),
    publisher: first('PB PU'),
    // Scopus and Web of Science have a conference's place under CY, and its dates under Y2.
    'publisher-place': first('PI PP CY'),
    accessed: URL && /^\d{4}[-/]\d/.test(first('Y2') ?? '') && parseDate(first('Y2') ?? ''),
    DOI: [...record.all('DO DI'), ...record.all('L3 M3'), ...doiLinks].map(findDoi).find(Boolean),
    URL,
    'title-short': first('ST') !== first('TI') && first('ST'),
    language: first('LA'),
    abstract: first('AB N2'),
    keyword: keywordsOf(lines('KW')),
    // Zotero has CSL's note under M2, where EndNote has a first page.
    note: record.written('M2').find((note) => /\p{L}{2}/u.test(note)),
    annote: record.written('N1 RN').map(plainNote).join('\n\n'),
    custom: sameAs && { 'same-as': sameAs },
  };
  const files = [...lines('L1'), ...[...lines('L2 L4'), ...links].filter((link) => /^(file|internal-pdf):/.test(link))];
  return { item, paths: files.flatMap(pathOf) };
}

export const readRis = (text: string, file: FileFacts): Imported =>
  readReferences('RIS', recordsIn(text), toReference, file);
