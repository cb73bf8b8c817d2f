import type { Csl } from '@/lib/model/source';
import { parseDate } from '@/lib/sources/dates';
import { findDoi } from '@/lib/sources/doi';
import { Refusal } from '@/lib/text/refusal';
import { ENTRY_TYPE, type FieldsByVariable, withOwnSpelling } from '../write/bibtex-fields';
import { pathsInFileField, publicAddressIn } from './attached-paths';
import { type BibtexEntry, REMARKS, readEntries } from './bibtex/entries';
import { formattedText, namesInTex, plainTextOf, splitList, withSignsEscaped } from './bibtex/tex';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';
import { type ReadReference, readReferences, toRecord } from './references';

/** By CSL type: the types of BibTeX and BibLaTeX. Any other is a `document`. */
const TYPE_NAMES = {
  'article-journal': 'article suppperiodical',
  book: 'book mvbook collection mvcollection proceedings mvproceedings reference mvreference manual',
  chapter: 'inbook incollection bookinbook suppbook suppcollection',
  'paper-conference': 'inproceedings conference',
  'entry-encyclopedia': 'inreference',
  thesis: 'thesis phdthesis mastersthesis',
  report: 'report techreport',
  manuscript: 'unpublished',
  webpage: 'online electronic www webpage',
  pamphlet: 'booklet',
  periodical: 'periodical',
  patent: 'patent',
  dataset: 'dataset data',
  software: 'software',
  standard: 'standard',
  review: 'review',
  speech: 'presentation',
  motion_picture: 'video movie',
  song: 'audio music',
  graphic: 'artwork image',
  legal_case: 'jurisdiction',
  legislation: 'legislation',
  treaty: 'legal',
  personal_communication: 'letter',
};
const TYPES = new Map(
  Object.entries(TYPE_NAMES).flatMap(([type, names]) => names.split(' ').map((name) => [name, type])),
);

/** What an entry's type says, or BibLaTeX's own words in its `type` field. */
const GENRES = new Map([
  ['phdthesis', 'PhD thesis'],
  ['mastersthesis', 'Master’s thesis'],
  ['mathesis', 'Master’s thesis'],
  ['candthesis', 'Candidate thesis'],
  ['resreport', 'Research report'],
]);

/** By CSL variable: the fields that hold it as they are, the likeliest first. */
const PLAIN_FIELDS = {
  'title-short': 'shorttitle',
  'container-title-short': 'shortjournal',
  'original-title': 'origtitle',
  'event-title': 'eventtitle',
  'event-place': 'venue',
  'chapter-number': 'chapter',
  'number-of-pages': 'pagetotal',
  'number-of-volumes': 'volumes',
  volume: 'volume',
  edition: 'edition',
  version: 'version',
  status: 'pubstate',
  language: 'langid hyphenation language',
  note: 'note',
  ISBN: 'isbn',
  ISSN: 'issn',
  PMID: 'pmid',
  PMCID: 'pmcid',
};

/** Fields that styles print or obey, and that no variable has taken. All others are the user's or their program's own. */
const ALSO_CITED =
  /^(entrysubtype|eprint(type|class)?|archiveprefix|primaryclass|addendum|options|key|label|short(hand|author|editor|series)|sort(key|name|title|year)|nameaddon|part|(book)?pagination|issue(sub)?title|main(sub)?title(addon)?|orig(language|location|publisher)|eventdate|howpublished|organization|institution|school|publisher|series|number|issue|journal(title)?|booktitle|editor[a-c]?(type)?|holder|commentator|annotator|introduction|foreword|afterword|with|narrator|(exec)?producer)$/;

const EDITORS_ROLES = /^(editor|director|compiler|translator|producer|illustrator|composer|performer|host)$/;

/** Reads an entry's fields into variables, and notes which gave which. */
class EntryReader {
  readonly variables: Record<string, unknown> = {};
  readonly written: FieldsByVariable = {};
  private readonly untaken: Map<string, string>;

  constructor(private readonly entry: BibtexEntry) {
    this.untaken = new Map(entry.fields);
  }

  readonly warn = (warning: string): void => void this.entry.warnings.push(warning);
  readonly tex = (name: string): string => this.entry.fields.get(name) ?? '';
  readonly text = (name: string): string => plainTextOf(this.tex(name), this.warn);
  /** Of those fields, the first that the entry has and no variable has taken. */
  readonly first = (names: string): string => names.split(' ').find((name) => this.untaken.has(name)) ?? '';

  set(variable: string, value: unknown, names = ''): void {
    if (!value) return;
    this.variables[variable] = value;
    const taken = names.split(' ').filter((name) => this.untaken.delete(name));
    this.written[variable] = Object.fromEntries(taken.map((name) => [name, withSignsEscaped(this.tex(name))]));
  }

  leaveOut(name: string): void {
    this.untaken.delete(name);
  }

  setText(variable: string, names: string): void {
    const name = this.first(names);
    this.set(variable, this.text(name), name);
  }

  /** `prefix` is "book" for the fields booktitle, booksubtitle and booktitleaddon. */
  setTitle(variable: string, prefix: string, name = `${prefix}title`): void {
    const names = [name, `${prefix}subtitle`, `${prefix}titleaddon`];
    const [title = '', subtitle, addition] = names.map((each) => formattedText(this.tex(each), this.warn));
    const join = (start: string, sign: string, rest = ''): string =>
      start && rest ? `${start}${/[.:?!]$/.test(start) ? '' : sign} ${rest}` : start || rest;
    this.set(variable, join(join(title, ':', subtitle), '.', addition), names.join(' '));
  }

  setNames(variable: string, name: string, typeField = ''): void {
    const names = namesInTex(this.tex(name), this.warn);
    this.set(variable, names.length > 0 && names, `${name} ${typeField}`);
  }

  /** BibLaTeX takes these for lists, where "Reed and Sons" is one publisher. */
  setList(variable: string, names: string): void {
    const name = this.first(names);
    const items = splitList(this.tex(name)).map((item) => plainTextOf(item, this.warn));
    this.set(variable, items.join(' and '), name);
  }

  otherCitedFields(): Record<string, string> {
    const cited = [...this.untaken].filter(([name]) => ALSO_CITED.test(name));
    return Object.fromEntries(cited.map(([name, tex]) => [name, withSignsEscaped(tex)]));
  }
}

/** BibLaTeX's "2020-03-09" or "1999/2001", a year of any age, or else the words, such as "in press". */
function dateOf(text: string): Csl['issued'] {
  const ends = /^(\d{4}(?:-\d\d){0,2})(?:\/|--?|–)(\d{4}(?:-\d\d){0,2})$/.exec(text)?.slice(1) ?? [text];
  const parts = ends.flatMap((end) =>
    /^-?\d{1,4}$/.test(end) ? [[Number(end)]] : (parseDate(end)?.['date-parts'] ?? []),
  );
  if (parts.length > 0) return { 'date-parts': parts };
  const year = /(?<!\d)[12]\d{3}(?!\d)/.exec(text)?.[0];
  return year ? { 'date-parts': [[Number(year)]] } : text ? { literal: text } : undefined;
}

function issuedOf({ text }: EntryReader): Csl['issued'] {
  const [date, year] = [dateOf(text('date')), dateOf(text('year'))];
  if (date?.['date-parts'] || !year) return date;
  const [start, end] = year['date-parts'] ?? [];
  if (start?.length !== 1 || end || !text('month')) return year;
  const [month, day] = [text('month'), text('day')];
  const [, number, ownDay = day] = /^(\d\d?)(?: (\d\d?)$)?(?![\d\p{L}]| \p{L})/u.exec(month) ?? [];
  return parseDate(number ? `${start[0]}-${number}-${ownDay}` : `${month} ${day} ${start[0]}`) ?? year;
}

/** Addresses are verbatim, but many programs escape or wrap them all the same. */
const addressIn = (tex: string): string =>
  (/\\(?:url|href)\{([^{}]*)\}/.exec(tex)?.[1] ?? tex)
    .replace(/\\textasciitilde ?/g, '~')
    .replace(/\\(?=[_%&#$~])|[{}]/g, '')
    .trim();

function readAddresses(reader: EntryReader): void {
  const { tex } = reader;
  const isArxiv = /arxiv/i.test(tex('archiveprefix') + tex('eprinttype') + tex('eprint').slice(0, 6));
  const arxivId = isArxiv && /\d{4}\.\d{4,5}(v\d+)?|[a-z-]{2,20}(\.[A-Z]{2})?\/\d{7}/.exec(tex('eprint'))?.[0];
  const published = addressIn(tex('howpublished'));
  const url =
    publicAddressIn(addressIn(tex('url'))) ||
    (/^https?:\/\/\S+$/.test(published) && published) ||
    (arxivId && `https://arxiv.org/abs/${arxivId}`);
  const doi = findDoi(tex('doi'));
  reader.set('URL', url, 'url');
  if (published && !publicAddressIn(published)) reader.leaveOut('howpublished');
  reader.set('DOI', doi ?? addressIn(tex('doi')), 'doi');
  // Only the case of a DOI is worth keeping. An escape in it, or in an address, breaks the link that a style prints.
  if (tex('doi').toLowerCase() !== doi) delete reader.written.DOI;
  if (tex('url')) delete reader.written.URL;
}

function typeOf({ type, fields }: BibtexEntry, url: unknown): string {
  const subtype = fields.get('entrysubtype');
  if (type === 'article' && (subtype === 'magazine' || subtype === 'newspaper')) return `article-${subtype}`;
  if (/^(misc|online)$/.test(type) && /arxiv\.org\/abs/.test(String(url))) return 'article';
  return TYPES.get(type) ?? (type === 'misc' && url && !fields.has('doi') ? 'webpage' : 'document');
}

function readPlace(reader: EntryReader, type: string): void {
  const { first, text, tex } = reader;
  const journal = first('journaltitle journal');
  if (journal && (type.startsWith('article') || !first('booktitle')))
    reader.setTitle('container-title', 'journal', journal);
  else if (type !== 'book' && first('booktitle')) reader.setTitle('container-title', 'book');
  else if (!/https?:\/\/|\\url/.test(tex('howpublished'))) reader.setText('container-title', 'howpublished');
  reader.set('collection-title', formattedText(tex('series'), reader.warn), 'series');
  const isIssued = /^(article|periodical|review)/.test(type);
  if (isIssued) reader.setText('issue', 'number issue');
  else if (/^(book|chapter|paper-conference)$/.test(type) && tex('series'))
    reader.setText('collection-number', 'number');
  reader.setText('number', isIssued ? 'eid article-number articleno' : 'number eid articleno');
  reader.set('page', text('pages').replace(/ ?[-–—]+ ?/g, '-'), 'pages');
  const isOwn = type === 'thesis' || type === 'report';
  reader.setList('publisher', `${isOwn ? 'school institution ' : ''}publisher institution organization school`);
  reader.setList('publisher-place', 'address location');
  if (type === 'paper-conference') reader.setText('event-place', 'location');
}

/** A comma in braces is part of a keyword. Web of Science puts braces around its whole list. */
function withGroupsWhole(keywords: string): string {
  if (keywords.includes(';') || /^\{[^{}]*\}$/.test(keywords)) return keywords;
  let depth = 0;
  const parted = keywords.replace(/\\.|[{},]/g, (sign) => {
    depth += Number(sign === '{') - Number(sign === '}');
    return sign === ',' && depth === 0 ? ';' : sign;
  });
  return parted.includes(',') ? parted : keywords;
}

function toReference(entry: BibtexEntry): ReadReference {
  if (entry.fault) throw new Refusal(entry.fault);
  const reader = new EntryReader(entry);
  const { text, tex } = reader;
  const quietly = (name: string): string => plainTextOf(tex(name), () => undefined);
  readAddresses(reader);
  const type = typeOf(entry, reader.variables.URL);
  reader.setNames('author', 'author');
  const role = text('editortype') || 'editor';
  reader.setNames(EDITORS_ROLES.test(role) ? role : 'editor', reader.first('editor editors'), 'editortype');
  reader.setNames('translator', 'translator');
  reader.setNames('container-author', 'bookauthor');
  reader.setNames('director', 'director');
  reader.setTitle('title', '');
  if (type === 'book' && !reader.variables.title) reader.setTitle('title', 'book');
  readPlace(reader, type);
  reader.set('issued', issuedOf(reader), 'date year month day');
  reader.set('original-date', dateOf(text('origdate')), 'origdate');
  reader.set('accessed', parseDate(text('urldate')), 'urldate');
  reader.set('genre', GENRES.get(tex('type') || entry.type) ?? text('type'), 'type');
  for (const [variable, names] of Object.entries(PLAIN_FIELDS)) reader.setText(variable, names);

  const keyword = plainTextOf(withGroupsWhole(tex(reader.first('keywords keyword'))), () => undefined);
  const record = toRecord({ type, ...reader.variables, abstract: quietly('abstract'), keyword });
  const written = { ...reader.written, type: { [ENTRY_TYPE]: entry.type, ...reader.otherCitedFields() } };
  const csl = entry.fields.size > 0 ? withOwnSpelling(record, written) : record;
  const paragraphs = [...entry.fields].flatMap(([name, value]) =>
    REMARKS.test(name) ? value.split(/\n[ \t]*\n/) : [],
  );
  const item = {
    ...csl,
    'citation-key': entry.id,
    annote: paragraphs.flatMap((paragraph) => plainTextOf(paragraph, () => undefined) || []).join('\n\n'),
    // An entry that ARGUS wrote for a former key names the work's own entry.
    custom: { ...Object(csl.custom), ...(tex('sameas') && { 'same-as': tex('sameas') }) },
  };
  const files = [...entry.fields].filter(([name]) => /^(files?|file-\d+|pdf|local-url)$/.test(name));
  const paths = files.flatMap(([, value]) => pathsInFileField(value, (accent) => plainTextOf(accent, reader.warn)));
  return { item, printsNote: true, paths, warnings: entry.warnings };
}

export function readBibtex(text: string, file: FileFacts): Imported {
  const entries = readEntries(text, refuseIfTooMany).map((entry) => ({ ...entry, title: entry.fields.get('title') }));
  return readReferences('BibTeX', entries, toReference, file);
}
