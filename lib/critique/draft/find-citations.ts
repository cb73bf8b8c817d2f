// Finds the citations in a paragraph, and the works that each names. "Oak (2019) calls it “small” (p. 3; cf. [@elm])" has
// three: one that names its author in the sentence, a page that leans on it, and a key that is only an aside.
import type { Csl, Source } from '@/lib/model/source';
import { authorYear } from '@/lib/sources/citation';
import { yearOf } from '@/lib/sources/dates';
import type { Span } from '@/lib/text/fold';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import { type PageRange, pagesIn } from './cited-pages';
import { BETWEEN_AUTHORS, type KnownWorks } from './known-works';

export interface WorkCited {
  /** Its key, or its authors and year. */
  name: string;
  /** All that it can mean. None where the library lacks it. */
  sources: Source[];
  pages: PageRange[];
  /** A key or a field names one work for certain, where a name can be misread. */
  by?: 'key' | 'field';
  /** What follows its key. */
  locator?: string;
}

export interface Citation extends Span {
  /** A `page` and an `ibid` name no work of their own. Of an `opaque` one, such as [12], only the place is known. */
  form: 'key' | 'author-year' | 'author-page' | 'note' | 'page' | 'ibid' | 'opaque';
  written: string;
  works: WorkCited[];
  /** Of a `page` or an `ibid`. */
  pages?: PageRange[];
  /** It is a part of its sentence, as in "Oak (2019) says". */
  isNarrative?: boolean;
  /** It may well not be the source of what it follows, as after "cf.". So it can be right, but never wrong. */
  isAside?: boolean;
  /** The label of the footnote that it stands for. */
  note?: string;
  /** In LaTeX, such as `citep`. */
  command?: string;
}

export interface CitationContext {
  known: KnownWorks;
  records: Record<string, Csl>;
}

const KEY = String.raw`(?<![\p{L}\p{N}\\/])(-?)@(?:\{([^{}]{1,200})\}|([\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_]|[:.#$%&+?<>~/-](?=[\p{L}\p{N}_])){0,200}))`;
const KEYS = new RegExp(KEY, 'gu');
const CANDIDATE = new RegExp(
  [
    String.raw`(?<!\\)\[\^(?<note>[^\]\[\s]{1,40})\]`,
    String.raw`(?<!\\)\[(?<square>(?:\\.|[^\]\[\\]){1,2000})\](?!\ufffc)`,
    String.raw`\((?<round>[^()@]{1,600}|(?:see )?\p{Lu}[^()@\d]{1,150} \(\d{4}[a-z]?\)[,:][^()@]{1,100})\)`,
    String.raw`${KEY}(?:\s?\[(?!\^)(?<locator>[^\]\[]{1,200})\])?`,
  ].join('|'),
  'gu',
);
/** Pandoc's filters and Quarto refer to figures and sections as if they were works. */
const CROSS_REFERENCE = /^(fig|tbl|tab|sec|eq|lst|thm|lem|def|app)[:-]/i;

export const SECOND_HAND =
  /^.*(?:\b(?:(?:[Qq]uoted|[Cc]ited|[Qq]td\.?|[Cc]it\.) (?:in|by|from)|[Zz]it(?:\.|iert) ?(?:nach|n\.|in|bei)|[Cc]ité (?:par|dans)|[Cc]itado (?:por|en|em)|[Aa]pud):? |\d[a-z]?,? (?:in|nach):? (?=\p{Lu}[^\d,()“”"]{1,60},? \d{4}))/u;
export const ASIDE = /^\W*(?:cf\b|see also|but see|compare|contra\b|also\b|vgl\. auch|for\b)/i;
export const SIGNAL = /^(?:(?:see|also|but|cf\.?|e\.g\.|i\.e\.|vgl\.|compare|in|nach|from|source:),? )+/i;
export const IBID = /^(?:ibid(?:em)?|ibíd|ebd|ebenda|idem|id(?=\.))\b\.?(.*)/i;

const YEAR = String.raw`(?:1[5-9]|20)\d\d(?!\d)[a-z]?(?:, ?[a-z]\b(?!\.))*`;
const DATED = new RegExp(
  String.raw`^(?<names>\D{0,150}?)[,\s]*(?<years>(?:\[${YEAR}\] ?)?${YEAR}(?:/${YEAR}| ?\[${YEAR}\]|, ?${YEAR}){0,8}|n\. ?d\.|in press|forthcoming)(?<rest>$|[\s,:].*)`,
  'u',
);
const NOT_A_NAME =
  /^(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|autumn|fall|winter|since|until|in|from|by|born|died|fig(?:ure)?|table|study|wave|act|survey|census|interview|communication|[a-z])$/i;
const IN_A_NAME =
  /^(?:\p{Lu}[\p{L}\p{M}.'’-]*,?|\p{Lo}+|(?:d|l|al|el)['’-]\p{L}+|van|von|de[lnr]?|d[aiu]|l[ae]|te[nr]|of|for|and|und|&|et|al\.?(?:['’]s)?,?|colleagues['’]?|co-?workers)$/u;
/** A link whose address is blanked out. Zotero's notes put one around each citation. */
const BLANKED_LINK = /\[([^\][]{1,300})\]\ufffc+/g;
/** Pages that stand after a key and outside its brackets, as in "(@oak, p. 3)". */
const PAGES_AFTER_KEY = /^(,\s(?:pp?|S)\.\s?\d+(?:\s?[-–,]+\s?\d+){0,9}(?:\s?ff?\.)?)[^()[\]@]{0,40}/;
/** As in [12], [3–5] or [7, p. 2]. "[20 minutes]" is the writer's own remark. */
const NUMBERED = /^\d{1,3}(?![\d.]|\s?%|\s(?!pp?\.|S\.|and |und )\p{L})/u;
/** How far back a sentence is searched for the author of a bare year. */
const LOOK_BACK = 400;

function keyedWorks(inner: string, { known, records }: CitationContext): WorkCited[] {
  return inner.split(/(?<!\\|&\w{2,6});/).flatMap((part) => {
    const keys = [...part.matchAll(KEYS)];
    return keys.flatMap(({ 0: written, 2: braced, 3: bare, index }, at): WorkCited | [] => {
      const key = braced ?? bare ?? '';
      const locator = part.slice(index + written.length, keys[at + 1]?.index).replace(/^[\s,]+|\s+$/g, '');
      const place = { pages: pagesIn(locator), locator };
      const record = Object.hasOwn(records, key) ? records[key] : undefined;
      if (record)
        return {
          ...place,
          name: authorYear(record) || (record.title ?? ''),
          sources: known.byRecord(record),
          by: 'field',
        };
      const sources = known.byKey(key);
      return sources.length === 0 && CROSS_REFERENCE.test(key) ? [] : { ...place, name: key, sources, by: 'key' };
    });
  });
}

function looksLikeNames(names: string): boolean {
  const words = names.split(/\s+/);
  const last = words.at(-1)?.replace(/\.$/, '') ?? '';
  return /[\p{Lu}\p{Lo}]/u.test(names) && words.every((word) => IN_A_NAME.test(word)) && !NOT_A_NAME.test(last);
}

function datedIn(part: string): { names: string; years: number[]; date: string; pages: PageRange[] } | undefined {
  const { names = '', years: date, rest = '' } = DATED.exec(part)?.groups ?? {};
  if (!date || /\b(?:pp?|S)\.$/.test(names)) return undefined;
  return { names: names.trim(), date, years: date.match(/\d{4}/g)?.map(Number) ?? [], pages: pagesIn(rest) };
}

/** "Oak & Elm, 2019a, pp. 3–4" or "Oak 3". */
function namedWork(written: string, known: KnownWorks): (WorkCited & Pick<Citation, 'form'>) | undefined {
  const part = written.replace(SECOND_HAND, '').replace(SIGNAL, '');
  const dated = datedIn(part);
  if (dated?.names) {
    const { names, years, date, pages } = dated;
    const sources = known.byNamesAndYear(names, years);
    // MLA's page can look like a year.
    const byPage =
      pages.length > 0 ? [] : known.byNames(names).filter(({ csl }) => `${csl.page}`.startsWith(date.slice(0, 2)));
    if (sources.length === 0 && (byPage.length > 0 || !looksLikeNames(names))) return undefined;
    return { form: 'author-year', name: `${names} ${date}`, sources, pages };
  }
  const [, names = '', pages = ''] =
    /^(\D{2,150}?)(?:,? ((?:pp?\. ?)?(?:\d[\d\s,–f.-]*|[ivxlc]+(?:[–-][ivxlc]+)?)))?$/.exec(part) ?? [];
  const [author = ''] = names.split(/, /, 1);
  const sources = looksLikeNames(author) ? known.byNamesAndYear(author, []) : [];
  return sources.length > 0 ? { form: 'author-page', name: names, sources, pages: pagesIn(pages) } : undefined;
}

/** The names that some prose ends with. */
function namesAtEnd(prose: string): string {
  const words = prose.trimEnd().split(/\s+/).slice(-12);
  const first =
    words.findLastIndex((word) => !IN_A_NAME.test(word) || (/\p{Ll}{3}\.$/u.test(word) && word !== 'al.')) + 1;
  const names = words.slice(first).join(' ');
  return names.replace(
    /^(?:(?:of|for|and|und|&|In|As|For|But|And|While|When|Yet|See|Both|Unlike|Following|Like) )+/,
    '',
  );
}

/** "(2019, 3)", whose author stands just before it or earlier in the sentence. */
function bareYear(
  parts: string[],
  before: string,
  known: KnownWorks,
): Omit<Citation, keyof Span | 'written'> & { names?: string } {
  const { years = [], date = '', pages = [] } = datedIn(parts[0] ?? '') ?? {};
  const names = namesAtEnd(before);
  // "However, Oak and Elm" has a word before its first author.
  const lists = names.split(BETWEEN_AUTHORS).flatMap((name) => (name ? names.slice(names.indexOf(name)) : []));
  // A name can have words in lower case that are no known particle.
  const lastWords = before
    .trimEnd()
    .split(/\s+/)
    .slice(-names.split(' ').length - 2)
    .join(' ');
  const list = [...lists, ...(names ? [lastWords] : [])].find((each) => known.byNamesAndYear(each, years).length > 0);
  const cite = (name: string, sources: Source[]): Pick<Citation, 'form' | 'works'> => ({
    form: 'author-year',
    works: [
      { name: `${name} ${date}`.trim(), sources, pages },
      ...parts.slice(1).flatMap((part) => namedWork(part, known) ?? []),
    ],
  });
  if (list) {
    const sources = known.byNamesAndYear(list, years);
    const shorter = list.replace(/^(?!(?:van|von|d[aeiu]|l[ae]) )\p{L}+ (?=\p{Lu}|van |von |de )/iu, '');
    const own = known.byNamesAndYear(shorter, years)[0] === sources[0] ? shorter : list;
    return { ...cite(own, sources), isNarrative: true, names: own };
  }
  const sentence = before.split(/(?<=\p{Ll}{3}[.!?])\s(?=\p{Lu})/u).at(-1) ?? '';
  const named = known.namedIn(sentence).filter(({ csl }) => years.includes(yearOf(csl) ?? 0));
  if (named.length > 0) return { ...cite('', named), isAside: pages.length === 0 && !/["”’»]\s*$/.test(before) };
  const author = names.replace(/^\S+, (?=\S+(?: et al\.| (?:and|&) \S+)?$)/, '');
  return looksLikeNames(author)
    ? { ...cite(author, []), isNarrative: true, names: author }
    : { form: 'opaque', works: [] };
}

function inBrackets(inner: string, before: string, known: KnownWorks): ReturnType<typeof bareYear> | undefined {
  const parts = withoutMarkup(inner.replace(BLANKED_LINK, '$1').replace(/ \((\d{4}[a-z]?)\)/, ' $1'))
    .replace(/\s+/g, ' ')
    .trim()
    .split(/ ?; ?/);
  const [first = ''] = parts;
  const isAside = ASIDE.test(first) || /\bfor (?:an? )?(?:review|overview|discussion)/.test(first);
  const again = IBID.exec(first.replace(SIGNAL, ''));
  if (again) return { form: 'ibid', works: [], pages: pagesIn(again[1] ?? ''), isAside };
  if (datedIn(first)?.names === '') return bareYear(parts, before, known);
  const works = parts.flatMap((part) => namedWork(part, known) ?? []);
  if (works[0]) {
    const isPartlyRead = parts.filter((part) => /\d/.test(part)).length > works.length;
    return { form: works[0].form, works, isAside: isAside || isPartlyRead };
  }
  const pages = /^(?:(?:pp?|S|pages?)\b\.? ?[\divxlc]|pp?\.?\d|\d[\d\s,–f.-]*$)/.test(first) ? pagesIn(first) : [];
  if (pages.length > 0) return { form: 'page', works: [], pages };
  // It may cite a work by a name that is not known, and then no other citation is the quotation's.
  return /^\p{Lu}.*\d|\d{4}/u.test(first) ? { form: 'opaque', works: [] } : undefined;
}

/** In `prose`, code and the words of quotations are blanked out, and citations by key are not. */
export function findCitations(prose: string, context: CitationContext): Citation[] {
  const citations: Citation[] = [];
  for (const { 0: written, index: start, groups = {} } of prose.matchAll(CANDIDATE)) {
    const { note, square, round, locator } = groups;
    const place = { start, end: start + written.length, written };
    const before = prose.slice(Math.max(0, start - LOOK_BACK), start);
    if (note) citations.push({ ...place, form: 'note', works: [], note });
    else if (round === undefined && (square === undefined || square.search(KEYS) >= 0)) {
      const works = keyedWorks(square ?? written.replace(/\s?\[.*/s, locator ? `, ${locator}` : ''), context);
      const last = works.at(-1);
      const [rest, pages = ''] = PAGES_AFTER_KEY.exec(prose.slice(place.end, place.end + 120)) ?? [];
      if (rest && last && !last.locator) {
        Object.assign(last, { pages: pagesIn(rest), locator: pages.slice(2) });
        Object.assign(place, { end: place.end + pages.length, written: written + pages });
      }
      // LaTeX's writers make a citation the subject of a sentence.
      const opensSentence =
        /(?:^|[.!?]["”]?\s)\s*$/.test(before) && /^ \p{Ll}/u.test(prose.slice(place.end, place.end + 2));
      const isNarrative = (square === undefined && !/\((?:see )?$/.test(before)) || opensSentence;
      if (works.length > 0)
        citations.push({ ...place, form: 'key', works, isNarrative, isAside: ASIDE.test(square ?? '') });
    } else if (square && NUMBERED.test(square)) citations.push({ ...place, form: 'opaque', works: [] });
    else {
      const { names = '', ...citation } = inBrackets(square ?? round ?? '', before, context.known) ?? {};
      const [firstWord = ''] = names.split(' ', 1);
      const from = names
        ? start - before.length + before.lastIndexOf(firstWord, before.trimEnd().length - names.length)
        : start;
      const span = { start: Math.max(from, citations.at(-1)?.end ?? 0), end: place.end };
      if ('form' in citation) citations.push({ ...citation, ...span, written: prose.slice(span.start, span.end) });
    }
  }
  return citations;
}
