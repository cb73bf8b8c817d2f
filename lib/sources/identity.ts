import { pageKey, plainUrl } from '@/lib/model/page-key';
import { bareLetters, type Csl, type Source, type SourceMetadata } from '@/lib/model/source';
import { arxivPaper } from './arxiv';
import { doiInUrl, findDoi } from './doi';
import { familyName } from './names';

/** A page's address without what sites vary freely: the scheme, `www.`, a mobile host and a last slash. */
export function addressOf(url: string): string {
  return pageKey(url)
    .replace(/^https?:\/\/(www\.|m\.)?/, '')
    .replace(/^(\w+)\.m\./, '$1.')
    .replace(/\/(index\.html?)?(?=$|\?)/, '');
}

/** Letters and digits alone, so that titles compare whatever their case and punctuation. */
export function titleKey(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

const NAMES_A_PAGE = /^(\w*id|[tpvfq]|page|topic|thread|title|article|doc|item|story)$/i;
const VIEW_OF_A_PAGE = /^(amp|print|full|fulltext|abstract|pdf|html|index\.\w+)\/?$/;

/** Sites often give every page the canonical link of their home page, their section or their script. */
export function isBelievableCanonical(canonicalUrl: string, url: string): boolean {
  if (!/^https?:/.test(canonicalUrl) || !URL.canParse(canonicalUrl) || !URL.canParse(url)) return false;
  const [canonical, page] = [new URL(plainUrl(canonicalUrl)), new URL(plainUrl(url))];
  if (page.hash !== canonical.hash) return false;
  if (/^\/([a-z]{2}(-[a-z]{2})?\/?)?(index\.\w+)?$/i.test(canonical.pathname) && !canonical.search) {
    return addressOf(canonicalUrl) === addressOf(url);
  }
  const section = canonical.pathname.replace(/\/?$/, '/');
  const below = page.pathname.startsWith(section) ? page.pathname.slice(section.length) : '';
  if (below) return VIEW_OF_A_PAGE.test(below);
  if (canonical.pathname !== page.pathname) return true;
  return Array.from(page.searchParams).every(([name, value]) =>
    canonical.searchParams.has(name) ? canonical.searchParams.getAll(name).includes(value) : !NAMES_A_PAGE.test(name),
  );
}

export function doiOf({ csl, url, hasBorrowedDoi }: SourceMetadata): string | undefined {
  if (hasBorrowedDoi) return undefined;
  return findDoi(csl?.DOI ?? '') ?? (URL.canParse(url) ? doiInUrl(new URL(plainUrl(url))) : undefined);
}

export function doiKey(doi: string): string {
  const paper = arxivPaper(doi);
  return paper ? `arxiv:${paper.id}` : `doi:${doi}`;
}

export const urlKey = (url: string): string => `url:${addressOf(url)}`;

export const fingerprintKey = (fingerprint: string): string => `fingerprint:${fingerprint}`;

/** What identifies the work that was seen. The most particular come first, so that a split stays split. */
export function identityKeys(metadata: SourceMetadata): string[] {
  const { url, canonicalUrl, fingerprint, csl } = metadata;
  const doi = doiOf(metadata);
  const paper = arxivPaper(plainUrl(url));
  const title = titleKey(csl?.title ?? metadata.title).slice(0, 100);
  const canonical = canonicalUrl && isBelievableCanonical(canonicalUrl, url) ? canonicalUrl : url;
  const keys = [
    url && urlKey(url),
    fingerprint && fingerprintKey(fingerprint),
    paper && `arxiv:${paper.id}`,
    doi && doiKey(doi),
    // With the title, since pages that share a canonical link by mistake rarely share a title too.
    (url || !fingerprint) && `titled:${addressOf(canonical)} ${title}`,
  ];
  return [...new Set(keys.flatMap((key) => key || []))];
}

/**
 * Whether a source that shares one of these keys is the same work. An address can serve one work after another,
 * as `download.php` or a file called `paper.pdf` does, and then their DOIs or their contents disagree.
 */
export function isSameWork(source: Source, keys: string[]): boolean {
  const shared = keys.filter((key) => source.keys.includes(key));
  const bothHave = (kind: string): boolean =>
    [keys, source.keys].every((all) => all.some((key) => key.startsWith(kind)));
  if (shared.some((key) => /^(doi|arxiv|fingerprint|entry):/.test(key))) return true;
  if (bothHave('doi:') && !source.corrected?.includes('DOI')) return false;
  return !bothHave('fingerprint:') || shared.some((key) => key.startsWith('titled:'));
}

export function versionOf({ url, version }: SourceMetadata): string | undefined {
  return arxivPaper(plainUrl(url))?.version ?? version;
}

/** A shorter family name, such as Li, lies within many others. */
const SHORTEST_WITHIN = 6;

const wordsOf = (name: string): string[] =>
  name
    .split(/[\s,.‐-]+/)
    .map(bareLetters)
    .filter(Boolean);

/** Nothing unless both name authors. A name may be divided wrongly, so the family name may be any of the other's words. */
export function shareAuthor(a: Csl['author'] = [], b: Csl['author'] = []): boolean | undefined {
  if (a.length === 0 || b.length === 0) return undefined;
  const names = (ours: typeof a, theirs: typeof a): boolean => {
    const written = theirs.map(({ given, family, literal }) => [given, family, literal].join(' '));
    const [words, runTogether] = [new Set(written.flatMap(wordsOf)), written.map(bareLetters).join()];
    return ours.some((name) => {
      const family = bareLetters(String(familyName(name)));
      const word = name.family ? (wordsOf(name.family).at(-1) ?? '') : family;
      const isTelling = family.length >= SHORTEST_WITHIN || (family.length > 1 && /\p{Lo}/u.test(family));
      return (
        (/..|\p{Lo}/u.test(word) && (words.has(word) || words.has(family))) ||
        (isTelling && runTogether.includes(family))
      );
    });
  };
  return names(a, b) || names(b, a);
}
