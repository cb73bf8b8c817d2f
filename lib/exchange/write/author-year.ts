// Citations and references as a Word file shows them until Zotero has restyled it: "(Oak & Elm, 2019b, p. 3)", and
// "Oak, A., & Elm, B. (2019b). On naps. Sleep, 12(3), 1–9. https://doi.org/…".

import type { Cited } from '@/lib/argument/board/exports/manuscript';
import { groupBy } from '@/lib/model/group-by';
import { type Csl, type CslName, mainTitle } from '@/lib/model/source';
import { authorYear, doiUrl, isOthers, titleOf } from '@/lib/sources/citation';
import type { CitedWork } from '@/lib/sources/cited-works';
import { yearOf } from '@/lib/sources/dates';
import { familyName, familyWithParticles, hasFamilyFirst } from '@/lib/sources/names';
import { excerpt } from '@/lib/text/excerpt';
import { namesOf, oneLine, textOf } from './references';
import type { Typeset } from './typeset';

const MAX_NAMES = 20;
const TITLE_LENGTH = 60;
const { compare } = new Intl.Collator('en');

const titleIn = ({ source }: CitedWork): string => oneLine(titleOf(source));

function creatorsIn(csl: Csl): CslName[] {
  const authors = namesOf(csl, 'author');
  return authors.length > 0 ? authors : namesOf(csl, 'editor');
}

/** A work with no author goes by its title. */
const shortName = (work: CitedWork): string =>
  oneLine(authorYear({ type: '', author: creatorsIn(work.csl) })) || excerpt(mainTitle(titleIn(work)), TITLE_LENGTH);

function withInitials(name: CslName): string {
  const { family, given, suffix, literal } = name;
  if (literal || !family || !given) return familyName(name);
  if (hasFamilyFirst(family)) return family + given;
  const initials = given.replace(/(\p{L}\p{M}*)[\p{Ll}\p{M}'’]*\.?/gu, '$1.').replace(/\.(?=\p{L})/gu, '. ');
  return [familyWithParticles(name), initials, suffix].filter(Boolean).join(', ');
}

function byline(csl: Csl): string {
  const creators = creatorsIn(csl);
  const names = creators.slice(0, MAX_NAMES).flatMap((name) => (isOthers(name) ? [] : oneLine(withInitials(name))));
  if (names.length < creators.length) return `${names.join(', ')}, et al.`;
  return names.length > 1 ? `${names.slice(0, -1).join(', ')}, & ${names.at(-1)}` : names.join('');
}

/** From 0: a to z, then aa. */
const letterAt = (index: number): string =>
  (index >= 26 ? letterAt(Math.floor(index / 26) - 1) : '') + String.fromCharCode(97 + (index % 26));

const sentence = (text: string): string => (text && !/[.?!。]$/.test(text) ? `${text}.` : text);

export class AuthorYear {
  /** As a list of references has them. */
  readonly works: CitedWork[];
  private readonly years = new Map<CitedWork, string>();

  constructor(works: CitedWork[]) {
    const yearIn = ({ csl }: CitedWork): string => String(yearOf(csl) ?? 'n.d.');
    this.works = works
      .map((work) => ({ work, by: byline(work.csl) || titleIn(work) }))
      .sort(
        (a, b) =>
          compare(a.by, b.by) || compare(yearIn(a.work), yearIn(b.work)) || compare(titleIn(a.work), titleIn(b.work)),
      )
      .map(({ work }) => work);
    for (const alike of groupBy(this.works, (work) => `${shortName(work)} ${yearIn(work)}`).values()) {
      for (const [index, work] of alike.entries()) {
        const letter = alike.length > 1 ? letterAt(index) : '';
        this.years.set(work, yearIn(work) + (letter && yearOf(work.csl) === undefined ? `-${letter}` : letter));
      }
    }
  }

  citation(cited: Cited): string {
    const { work, pages } = cited;
    if (!work) return unrecordedCitation(cited);
    return `(${[shortName(work), this.years.get(work), oneLine(pages)].filter(Boolean).join(', ')})`;
  }

  reference(work: CitedWork): Typeset[] {
    const { csl, source } = work;
    const text = (variable: string): string => textOf(csl, variable);
    const [by, year, container] = [sentence(byline(csl)), `(${this.years.get(work)}).`, text('container-title')];
    const title: Typeset = { text: sentence(titleIn(work)), as: container ? undefined : 'italic' };
    const volume = text('volume') + (text('issue') && `(${text('issue')})`);
    const place = [volume, text('page').replace(/-+/, '–')].map((part) => part && `, ${part}`).join('');
    const address = csl.DOI ? doiUrl(csl.DOI.toWellFormed()) : (csl.URL ?? source.urls[0] ?? '');
    const isImplied = csl.type.startsWith('article-') || text('publisher').toLowerCase() === container.toLowerCase();
    const publisher = isImplied ? '' : sentence(text('publisher'));
    const end = [publisher, /^https?:/.test(address) ? oneLine(address) : ''].map((part) => part && ` ${part}`);
    return [
      ...(by ? [{ text: `${by} ${year} ` }, title] : [title, { text: ` ${year}` }]),
      ...(container ? [{ text: ' ' }, { text: container, as: 'italic' as const }, { text: `${place}.` }] : []),
      { text: end.join('') },
    ];
  }
}

/** A source with no record is in no list of references, so all that is known of it stands in place. */
export const unrecordedCitation = ({ name, pages, url }: Cited): string =>
  `(${[name, pages, url].map(oneLine).filter(Boolean).join(', ')})`;
