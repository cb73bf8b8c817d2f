// Whether two records that share no address or file are of one work. A Readwise book, "Why We Sleep" by Matthew Walker,
// is the bibliography's "Why we sleep: Unlocking the power of sleep and dreams" (Walker 2017): the main title and the first
// author agree, and nothing that both say differs. It is no longer so once the bibliography has two editions. A quote that
// is credited to the wrong work is cited wrongly, so doubt makes two, and `likelyDoubles` offers those to the user.

import { groupBy } from '@/lib/model/group-by';
import { bareLetters, type Csl, mainTitle, type Source, titleKeysOf, type WorkAccount } from '@/lib/model/source';
import { letterLikeness } from '@/lib/text/likeness';
import { yearOf } from './dates';
import { shareAuthor } from './identity';
import { familyName } from './names';
import { hasRecord, isListed, originOfField, rankOf } from './standing';

/** A record that may have no row yet. */
export type Described = WorkAccount &
  Pick<Source, 'kind' | 'keys' | 'urls'> &
  Partial<Pick<Source, 'id' | 'apartFrom' | 'titleKeys'>>;

/** Every book and issue has one. */
const COMMON_TITLE =
  /^(introduction|conclusions?|preface|foreword|afterword|editorial|editorsnote|(book)?reviews?|reply|response|comment(ary)?|letter\w{0,12}|erratum|correction|einleitung|vorwort|avantpropos|introduccion|chapter\d+)$/;

/** No two works share a title of this many letters by chance. */
const TELLING_LENGTH = 30;

/** More records than this under one title are a series, and comparing each with each would be slow. */
const MAX_NAMESAKES = 50;

const titleOf = (record: WorkAccount): string =>
  originOfField(record, 'title') === 'name' ? '' : (record.csl.title ?? '');
const datedOf = (record: WorkAccount): number | undefined =>
  originOfField(record, 'issued') === 'guess' ? undefined : yearOf(record.csl);
const doiOf = ({ csl }: WorkAccount): string | undefined => csl.DOI?.toLowerCase();
const differ = (a: unknown, b: unknown): boolean => !!a && !!b && a !== b;
const namesOf = ({ author, editor }: Csl): NonNullable<Csl['author']> =>
  author?.length ? author : Array.isArray(editor) ? editor : [];
const isImported = (record: WorkAccount): boolean => isListed(record, ['bibliography', 'import']);

/** One of the two may lack the subtitle. */
export function areSameTitle(a: string, b: string): boolean {
  const [first, second] = [bareLetters(a), bareLetters(b)];
  return (
    !!first &&
    !!second &&
    (first === second || first === bareLetters(mainTitle(b)) || second === bareLetters(mainTitle(a)))
  );
}

type Titled = WorkAccount & Pick<Source, 'titleKeys'>;

/** A title that the user has corrected is still printed, and still in their bibliography, as it was. */
export const wasTitled = ({ corrected, titleKeys }: Titled, csl: Csl): boolean =>
  !!corrected?.includes('title') && !!titleKeys?.includes(titleKeysOf(csl)[0] ?? '');

const shareTitle = (a: Titled, b: Titled): boolean =>
  areSameTitle(a.csl.title ?? '', b.csl.title ?? '') || wasTitled(a, b.csl) || wasTitled(b, a.csl);

/** The last word, since tools divide "van der Berg" in many ways. */
export function firstAuthorKey({ csl }: WorkAccount): string {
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

const firstPageOf = ({ csl }: WorkAccount): string | undefined => /\d+/.exec(String(csl.page ?? ''))?.[0];

/** A post about a paper, or a shop's page of a book, can have its title and its author. */
const isMerePage = (record: Described): boolean =>
  record.kind === 'web' && !isImported(record) && rankOf(originOfField(record, 'type')) < rankOf('publisher');

/** Whether it is a page about the other work, and carries its DOI. */
export const namesOnlyDoi = (page: Described, work: Described): boolean =>
  isMerePage(page) &&
  !isMerePage(work) &&
  !!titleOf(page) &&
  !!titleOf(work) &&
  (!shareTitle(page, work) || shareAuthor(page.csl.author, work.csl.author) === false);

const hasOnlyTitle = ({ urls, keys }: Described): boolean =>
  urls.length === 0 && !keys.some((key) => key.startsWith('fingerprint:'));

const volumeOf = ({ csl }: WorkAccount): string => bareLetters(String(csl.volume ?? ''));
const lettersOf = ({ csl }: WorkAccount): string => bareLetters(csl.title ?? '');

/** A book and the paper that it grew from can have one title and one year. */
function areOtherKinds(a: WorkAccount, b: WorkAccount): boolean {
  const types = [a, b].flatMap((each) => (isListed(each) && each.csl.type !== 'document' ? each.csl.type : []));
  return types.length === 2 && types.filter((type) => /^(book|thesis)$/.test(type)).length === 1;
}

/**
 * Whether it may be one work where one title has a subtitle and the other none. Shops and catalogues differ over a book's,
 * and reading a page can miss a paper's. But "…: a failed replication" is another paper, often of the same authors.
 */
export function mayLackSubtitle(a: WorkAccount, b: WorkAccount): boolean {
  if (lettersOf(a) === lettersOf(b) || wasTitled(a, b.csl) || wasTitled(b, a.csl)) return true;
  if ([a, b].some((each) => each.csl.type === 'book' || originOfField(each, 'title') === 'import')) return true;
  const shorter = lettersOf(a).length < lettersOf(b).length ? a : b;
  const agree = (detail: (each: WorkAccount) => unknown): boolean => !!detail(a) && detail(a) === detail(b);
  return agree(datedOf) && (!isListed(shorter) || agree(firstPageOf));
}

function isSameCitation(a: Described, b: Described): boolean {
  if (differ(doiOf(a), doiOf(b)) || areKeptApart(a, b) || areParts(a, b)) return false;
  const isTitled = (each: Described): boolean => !!titleOf(each) || hasOnlyTitle(each);
  const sharesAuthor = shareFirstAuthor(a.csl, b.csl);
  if (![a, b].every(isTitled) || !shareTitle(a, b) || sharesAuthor === false || [a, b].some(isMerePage)) return false;
  if (doiOf(a) && doiOf(b)) return true;
  const place = [volumeOf, firstPageOf];
  if (place.some((detail) => differ(detail(a), detail(b)))) return false;
  // A volume is often dated a year after its papers were first printed.
  const isOnePlace = place.every((detail) => detail(a) && detail(b));
  if (Math.abs((datedOf(a) ?? datedOf(b) ?? 0) - (datedOf(b) ?? datedOf(a) ?? 0)) > (isOnePlace ? 1 : 0)) return false;
  if (areOtherKinds(a, b) || !mayLackSubtitle(a, b)) return false;

  const isSameYear = datedOf(a) === datedOf(b);
  if (COMMON_TITLE.test(lettersOf(a))) {
    const [book = '', otherBook = ''] = [a, b].map(({ csl }) => csl['container-title']);
    if (!isSameYear || (book !== otherBook && !areSameTitle(book, otherBook))) return false;
  }
  const hasEntry = isImported(a) || isImported(b);
  if (sharesAuthor) return hasEntry || (isSameYear && !!datedOf(a));
  if ([a, b].every((each) => hasOnlyTitle(each) && !firstAuthorKey(each))) return isSameYear;
  return hasEntry && lettersOf(a) === lettersOf(b) && lettersOf(a).length >= TELLING_LENGTH;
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

/** "Recal" for "recall" is one, and "men" for "women" or "I" for "II" is none. */
function differByOneSlip(a: string, b: string): boolean {
  const [ours = [], theirs = []] = [a, b].map((title) => title.split(/\s+/).map(bareLetters));
  const pairs = ours.map((word, index): [string, string] => [word, theirs[index] ?? '']);
  const [slip, ...others] = pairs.filter(([word, other]) => word !== other);
  if (ours.length !== theirs.length || !slip || others.length > 0) return false;
  return slip.every((word) => /^\p{L}{5,}$/u.test(word) && word[0] === slip[0][0]) && letterLikeness(...slip) >= 0.7;
}

/**
 * Whether an entry under a record's cite key is the entry that the record came from, with its title or its details mended.
 * Two files often give one key to two works.
 */
export function isRevisedEntry(entry: WorkAccount, known: Titled): boolean {
  if (!isListed(known, ['bibliography']) || differ(doiOf(entry), doiOf(known))) return false;
  if (shareFirstAuthor(entry.csl, known.csl) === false || areOtherKinds(entry, known)) return false;
  const changed = [datedOf, volumeOf, firstPageOf].filter((detail) => differ(detail(entry), detail(known)));
  if (lettersOf(entry) !== lettersOf(known) && !wasTitled(known, entry.csl))
    return (
      changed.length === 0 &&
      (shareTitle(entry, known) || differByOneSlip(entry.csl.title ?? '', known.csl.title ?? ''))
    );
  // A book of another year is another edition.
  const isEdition = entry.csl.type === 'book' || COMMON_TITLE.test(lettersOf(entry));
  return changed.length <= (isEdition ? 0 : 1);
}

/** Looser than what joins two records unasked: the years may differ, as a preprint's and its paper's do. */
export function looksLikeSameWork(a: Source, b: Source): boolean {
  if (a.id === b.id || areKeptApart(a, b) || areParts(a, b)) return false;
  const sharesAuthor = shareAuthor(namesOf(a.csl), namesOf(b.csl));
  if (doiOf(a) && doiOf(a) === doiOf(b)) return !namesOnlyDoi(a, b) && !namesOnlyDoi(b, a);
  const title = bareLetters(a.csl.title ?? '');
  if (!shareTitle(a, b) || sharesAuthor === false || COMMON_TITLE.test(title)) return false;
  if (isListed(a) && isListed(b) && (differ(doiOf(a), doiOf(b)) || differ(datedOf(a), datedOf(b)))) return false;
  // The pages of one site often share a title.
  return !(isMerePage(a) && isMerePage(b)) && (!!sharesAuthor || title.length >= TELLING_LENGTH);
}

/** How sure a record is as a whole, whatever the user has typed over it. */
export const surenessOf = ({ origins }: Source): number => rankOf(origins?.title ?? 'page');

/** Of two records of one work, the one that should be kept comes first: the user's own, the surer, the older. */
export const byStanding = (a: Source, b: Source): number =>
  surenessOf(b) - surenessOf(a) || (a.createdAt < b.createdAt ? -1 : 1);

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
