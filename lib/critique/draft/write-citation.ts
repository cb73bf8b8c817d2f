// Writes a citation in the form of one that the draft has. Beside "(Oak, 2019, p. 3)" the right one is "(Elm & Ash, 2020,
// pp. 4–5)", and beside "Oak (2019: 3)" it is "Elm and Ash (2020: 4–5)".
import { mainTitle, type Source } from '@/lib/model/source';
import { isOthers, titleOf } from '@/lib/sources/citation';
import { yearOf } from '@/lib/sources/dates';
import { familyName, familyWithParticles } from '@/lib/sources/names';
import { latexCite } from '@/lib/text/latex-text';
import { pandocCitation } from '@/lib/text/markdown-text';
import type { Draft } from './draft';
import type { Citation } from './find-citations';
import { creatorsOf } from './known-works';

type Form = Pick<Citation, 'form' | 'written' | 'isNarrative' | 'works' | 'command'>;

export interface CitingDraft {
  format: Draft['format'];
  /** One in the form that the draft uses most. */
  usual: Citation | undefined;
  /** What joins two authors in its language. */
  and: string;
}

const LANGUAGES = { and: / and /g, und: / und |„|\bS\. ?\d/g, et: / et (?!al\b)/g };

/** The "and" of the language that some prose is in. */
export function andOf(prose: string): string {
  const counts = Object.entries(LANGUAGES).map(([and, signs]) => ({ and, count: prose.match(signs)?.length ?? 0 }));
  return counts.reduce((most, each) => (each.count > most.count ? each : most)).and;
}

const labelled = (pages: string, written: string): string =>
  pages && `${/\bS\.\s?\d/.test(written) ? 'S.' : pages.includes('–') ? 'pp.' : 'p.'} ${pages}`;
const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(', ');

function authorsOf(source: Source, and: string): string {
  const creators = creatorsOf(source.csl);
  const names = creators.map((name) => familyWithParticles(name) || familyName(name));
  if (names.length > 2 || creators.slice(1).some(isOthers)) return `${names[0]} et al.`;
  return names.join(and === '/' ? and : ` ${and} `) || mainTitle(titleOf(source));
}

function authorAndYear(source: Source, pages: string, { written, isNarrative, works }: Form, and: string): string {
  const hasComma = /[\p{L}.], (?:\d{4}|n\.d)/u.test(written);
  const [joint] = /&|(?<=\p{L})\/|(?<= )(?:[au]nd|et(?! al))(?= )/u.exec(written) ?? [];
  const authors = authorsOf(source, joint ?? (hasComma && !isNarrative && and === 'and' ? '&' : and));
  const [, before, label] = /(?:\d{4}[a-z]?|n\.d\.)([,:] ?)(pp?\.|S\.)?/.exec(written) ?? [];
  const place = label || (!before && (hasComma || isNarrative)) ? labelled(pages, written) : pages;
  // Only the draft knows which of an author's works of one year is its "2019b".
  const [lettered] = /\d{4}[a-z]\b/.exec(works.find(({ sources }) => sources.includes(source))?.name ?? '') ?? [];
  const date = `${lettered ?? yearOf(source.csl) ?? 'n.d.'}${pages && (before ?? ', ') + place}`;
  return isNarrative ? `${authors} (${date})` : `(${authors}${hasComma ? ',' : ''} ${date})`;
}

function byKey({ citeKey }: Source, pages: string, format: Draft['format'], like?: Form): string {
  const { written = '', command } = like ?? {};
  const place = labelled(pages, written);
  if (format === 'latex') return latexCite(citeKey, place, command);
  if (!written.startsWith('@')) return pandocCitation(citeKey, place);
  return `${pandocCitation(citeKey).slice(1, -1)}${place && (/^\S+, /.test(written) ? `, ${place}` : ` [${place}]`)}`;
}

const IN_WORD: Form = { form: 'author-year', written: '(Author, 2000, p. 1)', works: [] };

/** `pages` are such as "3–4", or empty. With no citation to imitate, the form is the usual one of the format. */
export function writeCitation(source: Source, pages: string, { format, usual, and }: CitingDraft, own?: Form): string {
  const like = own ?? usual;
  const { form = 'key', written = '', works = [] } = like ?? {};
  const isSameWork = works.some(({ sources }) => sources.includes(source));
  const place = /pp?\.|\bS\.\s?\d/.test(written) ? labelled(pages, written) : pages;
  if (form === 'page' && isSameWork && pages) return `(${place})`;
  if (form === 'ibid' && isSameWork && pages)
    return written.replace(/(\p{L}{2,}\.?)[^)]*/u, `$1, ${place}${/\.$/.test(written) ? '.' : ''}`);
  if (form === 'author-page') return `(${[authorsOf(source, and), pages].join(' ').trim()})`;
  if (form === 'note' || (form === 'ibid' && !written.startsWith('(')))
    return `${joined(creatorsOf(source.csl)[0] && authorsOf(source, and), mainTitle(titleOf(source)), place)}.`;
  if (like && form === 'author-year') return authorAndYear(source, pages, like, and);
  const isKeyed = format !== 'word' ? form === 'key' || form === 'opaque' : works.some(({ by }) => by === 'key');
  return isKeyed ? byKey(source, pages, format, like) : authorAndYear(source, pages, IN_WORD, and);
}

/** As the writer knows it: a `\cite` command and a Word field reach the check as Pandoc's citations. */
export function asCited({ form, written, works, command }: Form, format: Draft['format']): string {
  if (form !== 'key') return written.replace(/\s+/g, ' ');
  if (works.some(({ by }) => by === 'field'))
    return `(${works.map(({ name, locator }) => joined(name, locator)).join('; ')})`;
  const keys = works.map(({ name }) => name);
  return format === 'latex' ? latexCite(keys.join(','), works.at(-1)?.locator, command) : written.replace(/\s+/g, ' ');
}
