// An address can show one article after another, and any page can carry any DOI. So a source that shares a key with a
// document is still another work where the two say different things of their title and authors. Two records of one work
// can be merged later, but a quote that is credited to the wrong author is cited wrongly, so doubt makes two.

import { locatorAt } from '@/lib/model/locator-fields';
import { type Csl, type Source, type SourceMetadata, WORK_OF } from '@/lib/model/source';
import { letterLikeness } from '@/lib/text/likeness';
import { arxivPaper } from './arxiv';
import { addressOf, shareAuthor, titleKey, urlKey } from './identity';
import { familyName } from './names';
import { accountOf } from './record';
import { areParts, namesOnlyDoi } from './same-work';
import { isConfirmed, originOfField } from './standing';

/** The share of letter pairs that two titles have in common, below which they are two titles and no edit of one. */
const LEAST_LIKENESS = 0.45;

/** A shorter title within a tab's may be the site's name. */
const SHORTEST_IN_TAB = 25;

/** What a page is called until it has a name. */
const PLACEHOLDER = /^((untitled|unbenannt)\w{0,12}|loading|)$/;

function areAlike(a: string, b: string): boolean {
  if (a.includes(b) || b.includes(a)) return true;
  // A site's name at the end of both says nothing.
  let shared = 0;
  while (a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  const cut = shared < Math.min(a.length, b.length) * 0.75 ? shared : 0;
  return letterLikeness(a.slice(0, a.length - cut), b.slice(0, b.length - cut)) > LEAST_LIKENESS;
}

const dateOf = (csl: Csl): string | undefined => csl.issued?.['date-parts']?.[0]?.join('-');

/** Whether metadata is of another work than a source with which it shares an address, a DOI or an arXiv id. */
export function contradicts(metadata: SourceMetadata, source: Source): boolean {
  const { kind, csl, unprinted, url, fingerprint } = metadata;
  const isSameFile = source.keys.includes(`fingerprint:${fingerprint}`);
  const isBare = originOfField(source, 'type') === 'name';
  if (!csl || isSameFile || isBare || !WORK_OF[locatorAt(url).kind].keepsItsTitle) return false;
  const title = titleKey(csl.title ?? '').slice(0, 100);
  const seenAs = source.keys.flatMap((key) => (key.startsWith('titled:') ? key.slice(key.lastIndexOf(' ') + 1) : []));
  const known = [titleKey(source.csl.title ?? '').slice(0, 100), ...seenAs].filter((each) => !PLACEHOLDER.test(each));
  if (PLACEHOLDER.test(title) || known.length === 0) return false;

  const isOwn = (field: string): boolean => !isConfirmed(source, field) || originOfField(source, field) === 'checked';
  // An earlier version took the title that a page gives to search engines, which the tab still has, for its heading.
  const tab = titleKey(metadata.title);
  const isSameTitle = known.some(
    (other) => other === title || (other.length >= SHORTEST_IN_TAB && tab.includes(other)),
  );
  if (!isSameTitle && unprinted?.title !== 'name' && areParts({ csl }, source)) return true;
  const isElsewhere = !source.keys.includes(urlKey(url));
  if (isElsewhere && !isSameTitle && namesOnlyDoi({ ...accountOf(metadata), kind, keys: [], urls: [url] }, source))
    return true;
  const sharesAuthor = shareAuthor(csl.author, source.csl.author);
  const [date, knownDate] = [dateOf(csl), dateOf(source.csl)];
  const isSameDate = date && knownDate && isOwn('issued') ? date === knownDate : undefined;
  const isRetitled = !isSameTitle && !known.some((other) => areAlike(title, other));
  // A file's title is often its template's, and its authors whoever made it, so there both must differ.
  if (kind !== 'web' || source.kind !== 'web')
    return sharesAuthor === false && !known.some((other) => other.startsWith(title) || title.startsWith(other));
  if (sharesAuthor === false) return !isSameTitle || (isOwn('author') && isSameDate === false);
  const paper = arxivPaper(url);
  const sharesId =
    (!!csl.DOI && csl.DOI.toLowerCase() === source.csl.DOI?.toLowerCase()) ||
    source.keys.includes(`arxiv:${paper?.id}`);
  if (sharesId && sharesAuthor) return false;
  // The issues of a series have titles that are alike, and dates of their own.
  return isRetitled ? !(sharesAuthor && isSameDate) : !isSameTitle && isSameDate === false && !sharesId;
}

/** Tells apart the works that have had one address and one title, as a daily column has. */
export function editionKey({ url, csl }: SourceMetadata): string {
  return `edition:${addressOf(url)} ${csl && dateOf(csl)} ${titleKey(csl?.author?.map(familyName).join('') ?? '').slice(0, 100)}`;
}
