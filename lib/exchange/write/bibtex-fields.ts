// A record as the fields of a BibTeX entry. CSL cannot hold all that a style reads in BibTeX, so a record that came from
// BibTeX also keeps its own spelling of each variable, where that is not what would be written anyway. The title
// `Naps and {DNA}` is shown as "Naps and DNA", and goes out with its braces for as long as the record's title is unchanged.

import type { Csl, CslName } from '@/lib/model/source';
import { writeDate } from '@/lib/sources/dates';
import { familyWithParticles } from '@/lib/sources/names';
import { digest } from '@/lib/text/digest';
import { latexSigns } from '@/lib/text/latex-text';
import { canonicalJson, isSameValue } from '@/lib/text/same';
import { formattedTextOf, namesOf, oneLine, textOf } from './references';

type Fields = Record<string, string>;
export type FieldsByVariable = Record<string, Fields>;

/** Stands among the fields for the word after the `@`. */
export const ENTRY_TYPE = 'entrytype';

/** By CSL type: the entry type, and the fields that hold its container and its publisher. All else is `misc`. */
const ENTRY_TYPES = new Map<string, [type: string, container: string, publisher: string]>([
  ['article-journal', ['article', 'journal', 'publisher']],
  ['article-magazine', ['article', 'journal', 'publisher']],
  ['article-newspaper', ['article', 'journal', 'publisher']],
  ['book', ['book', 'series', 'publisher']],
  ['chapter', ['incollection', 'booktitle', 'publisher']],
  ['entry-dictionary', ['incollection', 'booktitle', 'publisher']],
  ['entry-encyclopedia', ['incollection', 'booktitle', 'publisher']],
  ['manuscript', ['unpublished', 'howpublished', 'publisher']],
  ['paper-conference', ['inproceedings', 'booktitle', 'publisher']],
  ['report', ['techreport', 'series', 'institution']],
  ['thesis', ['phdthesis', 'series', 'school']],
]);

const NAME_FIELDS = { author: 'author', editor: 'editor', translator: 'translator', 'container-author': 'bookauthor' };

const PLAIN_FIELDS = {
  volume: 'volume',
  'chapter-number': 'chapter',
  edition: 'edition',
  version: 'version',
  genre: 'type',
  status: 'pubstate',
  'publisher-place': 'address',
  'event-title': 'eventtitle',
  'event-place': 'venue',
  'number-of-pages': 'pagetotal',
  'number-of-volumes': 'volumes',
  note: 'note',
  ISBN: 'isbn',
  ISSN: 'issn',
  PMID: 'pmid',
  PMCID: 'pmcid',
  abstract: 'abstract',
};

const FORMATTING_COMMANDS = { i: 'emph', b: 'textbf', sup: 'textsuperscript', sub: 'textsubscript' };

export function tex(text: string): string {
  const written = latexSigns(oneLine(text));
  if (/^[^{}]*(\{[^{}]*\}[^{}]*)*$/.test(text)) return written;
  // BibTeX counts even an escaped brace, so a lone `\{` would swallow the rest of the file.
  return written.replace(/\\[{}]/g, (brace) => (brace === '\\{' ? '\\textbraceleft{}' : '\\textbraceright{}'));
}

/** The outer braces keep a style from changing a title's capitals. */
function titleIn(csl: Csl, variable: string): string {
  const formatted = formattedTextOf(csl, variable)?.replace(/<\/?(span|a|code|em|strong|scp?)\b[^<>]*>/g, '');
  let title = tex(formatted ?? textOf(csl, variable));
  for (const [tag, command] of formatted ? Object.entries(FORMATTING_COMMANDS) : []) {
    const [opening, closing] = [tex(`<${tag}>`), tex(`</${tag}>`)];
    if (title.split(opening).length === title.split(closing).length)
      title = title.replaceAll(opening, `\\${command}{`).replaceAll(closing, '}');
  }
  return title && `{${title}}`;
}

/** Addresses are read verbatim, so what BibTeX cannot hold is percent-encoded. */
const verbatim = (address: string): string => address.replace(/[{}\\ ^]/g, encodeURIComponent);

function writeName(name: CslName): string {
  const part = (text = ''): string => (/,|\band\b/i.test(text) ? `{${tex(text)}}` : tex(text));
  if (name.literal === 'others') return 'others';
  if (name.literal || !name.family || !name.given) return `{${tex(name.literal ?? name.family ?? name.given ?? '')}}`;
  return [familyWithParticles(name), name.suffix, name.given].filter(Boolean).map(part).join(', ');
}

function dateFields(issued: Csl['issued']): Fields {
  const [[year, month, day] = [], end] = issued?.['date-parts'] ?? [];
  const date = [issued, end && { 'date-parts': [end] }].flatMap((each) => writeDate(each) || []).join('/');
  return { year: tex(String(year ?? issued?.literal ?? '')), month: String(month ?? ''), date: day || end ? date : '' };
}

function usualFields(csl: Csl): FieldsByVariable {
  const [type, container, publisher] = ENTRY_TYPES.get(csl.type) ?? ['misc', 'howpublished', 'publisher'];
  const text = (variable: string): string => tex(textOf(csl, variable));
  const each = (fields: Fields, write: (variable: string) => string): FieldsByVariable =>
    Object.fromEntries(Object.entries(fields).map(([variable, field]) => [variable, { [field]: write(variable) }]));
  const isMasters = type === 'phdthesis' && /master|\bM\.?(A|Sc?|Phil)\b/i.test(textOf(csl, 'genre'));
  const fields: FieldsByVariable = {
    type: {
      [ENTRY_TYPE]: isMasters ? 'mastersthesis' : type,
      entrysubtype: /^article-(magazine|newspaper)$/.exec(csl.type)?.[1] ?? '',
    },
    ...each(NAME_FIELDS, (role) => namesOf(csl, role).map(writeName).join(' and ')),
    title: { title: titleIn(csl, 'title') },
    'container-title': {
      [container]: container === 'booktitle' ? titleIn(csl, 'container-title') : text('container-title'),
    },
    'collection-title': { series: titleIn(csl, 'collection-title') },
    publisher: { [publisher]: text('publisher').replace(/^.* and .*$/i, '{$&}') },
    issued: dateFields(csl.issued),
    'collection-number': { number: text('collection-number') },
    number: { [type === 'article' ? 'eid' : 'number']: text('number') },
    issue: { number: text('issue') },
    page: { pages: tex(textOf(csl, 'page').replace(/ ?[-–]+ ?/g, '–')).replaceAll('–', '--') },
    ...each(PLAIN_FIELDS, text),
    'title-short': { shorttitle: titleIn(csl, 'title-short') },
    'original-date': { origdate: writeDate(csl['original-date'] as Csl['issued']) },
    DOI: { doi: verbatim(textOf(csl, 'DOI')) },
    URL: { url: verbatim(textOf(csl, 'URL')) },
    accessed: { urldate: writeDate(csl.accessed as Csl['issued']) },
  };
  const filled = (own: Fields): Fields => Object.fromEntries(Object.entries(own).filter(([, value]) => value));
  return Object.fromEntries(Object.entries(fields).map(([variable, own]) => [variable, filled(own)]));
}

/** Which field holds these depends on the type, so their own spelling ends where that is corrected. */
const BY_TYPE = ['container-title', 'publisher', 'number'];

const digestOf = (csl: Csl, variable: string): string =>
  digest(canonicalJson(BY_TYPE.includes(variable) ? [csl.type, csl[variable]] : csl[variable]));

/** The commands that print text, signs or a formula. Any other could make LaTeX read, write or define something. */
const PRINTING_COMMAND = new RegExp(
  `^([a-z]{1,2}|(text|math|mkbib|bib(?!liography|item)|var|cyr|guil)[a-z]*|(up)?(${`alpha beta gamma delta epsilon zeta eta theta iota kappa lambda
  rho sigma tau upsilon phi chi psi omega emph enquote url href cite protect relax noopsort mbox hbox hspace ensuremath
  operatorname boldsymbol bold Bbb cal frak itshape scshape bfseries slash ldots dots cdots cdot quad qquad thinspace nobreak
  TeX LaTeX BibTeX times circ leq geq neq approx sim simeq equiv propto infty partial nabla sqrt frac sum prod int log exp sin cos
  tan langle rangle left right rightarrow leftarrow leftrightarrow overline underline bar hat tilde vec dot ddot prime ast star
  dagger ell hbar perp parallel otimes oplus odot bullet pounds copyright addspace adddot addcomma hyphen`
    .split(/\s+/)
    .join('|')}))$`,
  'i',
);

/** LaTeX stops at a bare `&` or `#`, and at `_` or `^` outside a formula. An address is read as it is. */
function stopsLatex(field: string, value: string): boolean {
  if (/^(url|doi|eprint)$/.test(field)) return false;
  const text = value.replace(/\\(?:url|href)\{[^{}]*\}|\\[^a-z()]/gi, '');
  return (
    /[&#]/.test(text) || /[_^$]/.test(text.replace(/\$[^$]*\$|\\\([^\\]*(\\[^()][^\\]*)*\\\)|\\ensuremath\{.*/g, ''))
  );
}

/** A record can come from anyone's session file, so what it keeps is checked as it is written. */
function isHarmless(field: string, value: unknown): boolean {
  if (typeof value !== 'string' || !/^[a-z][a-z-]*$/.test(field) || /\^\^|\p{Cc}|(?<!\\)(\\\\)*\\$/u.test(value))
    return false;
  if (field === ENTRY_TYPE) return /^(?!(string|preamble|comment)$)[a-z]+$/.test(value);
  if (value.replace(/\\(?:url|href)\{[^{}]*\}|\\./g, '').includes('%')) return false;
  if (stopsLatex(field, value)) return false;
  let depth = 0;
  for (const [brace] of value.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth < 0) return false;
  }
  // Astronomers name a journal by a command of their document's, such as `\apj`.
  const isJournal = field === 'journal' && /^\\(?!input|include|end|stop)[a-z]{2,8}$/.test(value);
  const commands = Array.from(value.matchAll(/\\([a-z]+)|\\./gi), ([, name = 'a']) => name);
  const isPaired = value.split('\\{').length === value.split('\\}').length;
  return depth === 0 && isPaired && (isJournal || commands.every((name) => PRINTING_COMMAND.test(name)));
}

/** `written` has, by variable, the fields that it was read from. */
export function withOwnSpelling(csl: Csl, written: FieldsByVariable): Csl {
  const usual = usualFields(csl);
  const own = Object.entries(written)
    .filter(([variable, fields]) => !isSameValue(fields, usual[variable] ?? {}))
    .map(([variable, fields]) => [variable, { digest: digestOf(csl, variable), fields }]);
  return own.length > 0 ? { ...csl, custom: { ...Object(csl.custom), bibtex: Object.fromEntries(own) } } : csl;
}

export function bibtexFieldsOf(csl: Csl): Fields {
  const byVariable = new Map(Object.entries(usualFields(csl)));
  for (const [variable, spelling] of Object.entries(Object(Object(csl.custom).bibtex))) {
    const { digest: readAs, fields } = Object(spelling);
    const all = Object.entries(Object(fields));
    const harmless = all.filter(([field, value]) => isHarmless(field, value));
    if (readAs === digestOf(csl, variable) && (variable === 'type' || harmless.length === all.length))
      byVariable.set(variable, Object.fromEntries(harmless) as Fields);
  }
  return Object.assign({}, ...byVariable.values());
}
