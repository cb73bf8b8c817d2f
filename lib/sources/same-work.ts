// Whether two records that share no address or file are of one work. A Readwise book, "Why We Sleep" by Matthew Walker,
// is the bibliography's "Why we sleep: Unlocking the power of sleep and dreams" (Walker 2017): the main title and the first
// author agree, and nothing that both say differs. It is no longer so once the bibliography has two editions. A quote that
// is credited to the wrong work is cited wrongly, so doubt makes two, and `likelyDoubles` offers those to the user.

import { groupBy } from '@/lib/model/group-by';
import { type Account, bareLetters, type Csl, mainTitle, type Source, titleKeysOf } from '@/lib/model/source';
import { likeness } from '@/lib/text/likeness';
import { yearOf } from './dates';
import { shareAuthor } from './identity';
import { familyName } from './names';
import { hasRecord, isListed, originOf, rankOf } from './standing';

/** A record that may have no row yet. */
export type Described = Account &
  Pick<Source, 'kind' | 'keys' | 'urls'> &
  Partial<Pick<Source, 'id' | 'apartFrom' | 'titleKeys'>>;

/** Every book and issue has one. */
const COMMON_TITLE =
  /^(introduction|conclusions?|preface|foreword|afterword|editorial|editorsnote|(book)?reviews?|reply|response|comment(ary)?|letter\w{0,12}|erratum|correction|einleitung|vorwort|avantpropos|introduccion|chapter\d+)$/;

/** No two works share a title of this many letters by chance. */
const TELLING_LENGTH = 30;

/** The share of letter pairs that a title keeps when a word in it is mended. */
const REVISED_TITLE = 0.85;

/** More records than this under one title are a series, and comparing each with each would be slow. */
const MAX_NAMESAKES = 50;

const titleOf = (record: Account): string => (originOf(record, 'title') === 'name' ? '' : (record.csl.title ?? ''));
const datedOf = (record: Account): number | undefined =>
  originOf(record, 'issued') === 'guess' ? undefined : yearOf(record.csl);
const doiOf = ({ csl }: Account): string | undefined => csl.DOI?.toLowerCase();
const differ = (a: unknown, b: unknown): boolean => !!a && !!b && a !== b;
const namesOf = ({ author, editor }: Csl): NonNullable<Csl['author']> =>
  author?.length ? author : Array.isArray(editor) ? editor : [];
const isImported = (record: Account): boolean => isListed(record, ['bibliography', 'import']);

/** One of the two may lack the subtitle. */
export function areSameTitle(a: string, b: string): boolean {
  const [first, second] = [bareLetters(a), bareLetters(b)];
  return (
    !!first &&
    !!second &&
    (first === second || first === bareLetters(mainTitle(b)) || second === bareLetters(mainTitle(a)))
  );
}

type Titled = Account & Pick<Source, 'titleKeys'>;

/** A title that the user has corrected is still printed, and still in their bibliography, as it was. */
export const wasTitled = ({ corrected, titleKeys }: Titled, csl: Csl): boolean =>
  !!corrected?.includes('title') && !!titleKeys?.includes(titleKeysOf(csl)[0] ?? '');

const shareTitle = (a: Titled, b: Titled): boolean =>
  areSameTitle(a.csl.title ?? '', b.csl.title ?? '') || wasTitled(a, b.csl) || wasTitled(b, a.csl);

/** The last word, since tools divide "van der Berg" in many ways. */
export function firstAuthorKey({ csl }: Account): string {
  const [first] = namesOf(csl);
  return bareLetters((first ? String(familyName(first)) : '').split(/\s/).at(-1) ?? '');
}

export const shareFirstAuthor = (a: Csl, b: Csl): boolean | undefined =>
  shareAuthor(namesOf(a).slice(0, 1), namesOf(b).slice(0, 1));

export const areKeptApart = (a: Described, b: Described): boolean =>
  !!a.apartFrom?.includes(b.id ?? '') || !!b.apartFrom?.includes(a.id ?? '');

/** Whether they are chapters of one book, or a chapter and its book, for all that they share a DOI or an address. */
export function areParts(a: Titled, b: Titled): boolean {
  if (!titleOf(a) || !titleOf(b)) return false;
  const areEntries = [a, b].every((record) => isListed(record, ['bibliography']));
  if (!shareTitle(a, b)) return areEntries || [a, b].some(({ csl }) => /^(chapter|book|entry.*)$/.test(csl.type));
  return areEntries && (shareFirstAuthor(a.csl, b.csl) === false || differ(firstPageOf(a), firstPageOf(b)));
}

const firstPageOf = ({ csl }: Account): string | undefined => /\d+/.exec(String(csl.page ?? ''))?.[0];

/** A post about a paper, or a shop's page of a book, can have its title and its author. */
const isMerePage = (record: Described): boolean =>
  record.kind === 'web' && !isImported(record) && rankOf(originOf(record, 'type')) < rankOf('publisher');

const hasOnlyTitle = ({ urls, keys }: Described): boolean =>
  urls.length === 0 && !keys.some((key) => key.startsWith('fingerprint:'));

function isSameCitation(a: Described, b: Described): boolean {
  if (differ(doiOf(a), doiOf(b)) || areKeptApart(a, b) || areParts(a, b)) return false;
  const [title, otherTitle] = [a, b].map((each) => (hasOnlyTitle(each) ? (each.csl.title ?? '') : titleOf(each))) as [
    string,
    string,
  ];
  const sharesAuthor = shareFirstAuthor(a.csl, b.csl);
  if (!title || !otherTitle || !shareTitle(a, b) || sharesAuthor === false) return false;
  if ([a, b].some(isMerePage)) return false;
  if (doiOf(a) && doiOf(b)) return true;

  const [year, otherYear] = [datedOf(a), datedOf(b)];
  const details = [(each: Account) => bareLetters(String(each.csl.volume ?? '')), firstPageOf];
  if (differ(year, otherYear) || details.some((detail) => differ(detail(a), detail(b)))) return false;
  const bothListed = isListed(a) && isListed(b);
  if (
    bothListed &&
    [a, b].filter(({ csl }) => /^(book|thesis)$/.test(csl.type)).length === 1 &&
    a.csl.type !== 'document' &&
    b.csl.type !== 'document'
  )
    return false;
  if (COMMON_TITLE.test(bareLetters(title))) {
    const [book, otherBook] = [a, b].map(({ csl }) => csl['container-title'] ?? '') as [string, string];
    if (year !== otherYear || (book !== otherBook && !areSameTitle(book, otherBook))) return false;
  }
  const hasEntry = isImported(a) || isImported(b);
  if (sharesAuthor) return hasEntry || (!!year && year === otherYear);
  if ([a, b].every((each) => hasOnlyTitle(each) && !firstAuthorKey(each))) return year === otherYear;
  return hasEntry && bareLetters(title) === bareLetters(otherTitle) && bareLetters(title).length >= TELLING_LENGTH;
}

/** The first of them that is this work, unless the record could as well be another of them, as of two editions. */
export function sameCitationAmong<Known extends Described>(record: Described, candidates: Known[]): Known | undefined {
  const matches = candidates.filter((candidate) => isSameCitation(record, candidate));
  const exact = matches.filter(
    (match) =>
      datedOf(match) === datedOf(record) && bareLetters(match.csl.title ?? '') === bareLetters(record.csl.title ?? ''),
  );
  const [first, ...others] = exact.length > 0 ? exact : matches;
  const isRival = (other: Known): boolean =>
    !!first && (differ(datedOf(first), datedOf(other)) || differ(doiOf(first), doiOf(other)) || areParts(first, other));
  return others.some(isRival) ? undefined : first;
}

/** Whether an entry under a record's own cite key is that record's, with a slip mended, and not a namesake in another file. */
export function isRevisedEntry(entry: Source, known: Source): boolean {
  const [title, knownTitle] = [entry, known].map(({ csl }) => bareLetters(csl.title ?? '').slice(0, 500)) as [
    string,
    string,
  ];
  const isAlike = shareTitle(entry, known) || likeness(title, knownTitle) >= REVISED_TITLE;
  const isSamePlace = !differ(firstPageOf(entry), firstPageOf(known)) || !differ(title, knownTitle);
  return (
    isAlike &&
    isSamePlace &&
    !!shareFirstAuthor(entry.csl, known.csl) &&
    !differ(doiOf(entry), doiOf(known)) &&
    (entry.csl.type !== 'book' || !differ(datedOf(entry), datedOf(known)))
  );
}

/** Looser than what joins two records unasked: the years may differ, as a preprint's and its paper's do. */
export function looksLikeSameWork(a: Source, b: Source): boolean {
  if (a.id === b.id || areKeptApart(a, b) || areParts(a, b)) return false;
  if (doiOf(a) && doiOf(a) === doiOf(b)) return true;
  const sharesAuthor = shareAuthor(namesOf(a.csl), namesOf(b.csl));
  const title = bareLetters(a.csl.title ?? '');
  if (!shareTitle(a, b) || sharesAuthor === false || COMMON_TITLE.test(title)) return false;
  if (isListed(a) && isListed(b) && (differ(doiOf(a), doiOf(b)) || differ(datedOf(a), datedOf(b)))) return false;
  // The pages of one site often share a title.
  return !(isMerePage(a) && isMerePage(b)) && (!!sharesAuthor || title.length >= TELLING_LENGTH);
}

/** Of two records of one work, the one that should be kept comes first: the user's own, the surer, the older. */
export function byStanding(a: Source, b: Source): number {
  const rank = ({ origins }: Source): number => rankOf(origins?.title ?? 'page');
  return rank(b) - rank(a) || (a.createdAt < b.createdAt ? -1 : 1);
}

/** By each source's id: the others that look like the same work. */
export function likelyDoubles(sources: Source[]): Map<string, Source[]> {
  const entries = sources
    .filter(hasRecord)
    .flatMap((source) => [...titleKeysOf(source.csl), doiOf(source)].flatMap((key) => (key ? { key, source } : [])));
  const doubles = new Map<string, Source[]>();
  for (const group of groupBy(entries, ({ key }) => key).values()) {
    if (group.length > MAX_NAMESAKES) continue;
    for (const { source } of group) {
      const others = group.flatMap(({ source: other }) => (looksLikeSameWork(source, other) ? other : []));
      if (others.length > 0) doubles.set(source.id, [...new Set([...(doubles.get(source.id) ?? []), ...others])]);
    }
  }
  return doubles;
}
