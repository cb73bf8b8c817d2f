import { plainUrl } from '@/lib/model/page-key';
import { type Csl, cslSchema, IS_FILE, type Source, type SourceMetadata } from '@/lib/model/source';
import { arxivPaper } from './arxiv';
import { addressOf, doiOf } from './identity';

/** From a bare title up to the DOI's own registry. A file's properties are often whatever its template held. */
export const TRUST = { title: 0, page: 1, file: 2, publisher: 3, registry: 4 } as const;

/** A page that invents a new address at every visit must not grow its record for ever. */
const MAX_URLS = 50;

const isBlank = (value: unknown): boolean => (Array.isArray(value) ? value.length === 0 : !value);

function withoutBlanks(csl: Partial<Csl>): Partial<Csl> {
  return Object.fromEntries(Object.entries(csl).filter(([, value]) => !isBlank(value)));
}

export function trustOf({ kind, csl }: Pick<SourceMetadata, 'kind' | 'csl'>): number {
  if (!csl) return TRUST.title;
  if (IS_FILE[kind]) return TRUST.file;
  return csl.author?.length &&
    (csl.DOI || /^(article|article-journal|paper-conference|chapter|thesis|report)$/.test(csl.type))
    ? TRUST.publisher
    : TRUST.page;
}

/** What a document says of itself, as a citation gives it. What is not CSL is dropped, so it never blocks a capture. */
export function cslOf(metadata: SourceMetadata): Csl {
  const url = plainUrl(metadata.url);
  const paper = arxivPaper(url);
  const described = withoutBlanks({
    ...cslSchema.safeParse(metadata.csl).data,
    ...(metadata.hasBorrowedDoi && { DOI: '' }),
  });
  return {
    type: IS_FILE[metadata.kind] ? 'document' : 'webpage',
    // A path on this computer is of no use to the reader of a citation.
    ...withoutBlanks({ title: metadata.title, URL: /^https?:/.test(url) ? url : undefined }),
    ...described,
    ...withoutBlanks({ DOI: doiOf(metadata) }),
    ...(paper && {
      type: 'article',
      publisher: 'arXiv',
      number: `arXiv:${paper.id}`,
      URL: `https://arxiv.org/abs/${paper.id}`,
    }),
  };
}

/** Fills the gaps in a record and, from a better account, replaces what it says. A correction stays either way. */
export function enriched(source: Source, csl: Partial<Csl>, trust: number): Source {
  const known = source.trust ?? trustOf(source);
  const offered = Object.entries(withoutBlanks(csl)).filter(
    ([field]) => !source.corrected?.includes(field) && (trust > known || isBlank(source.csl[field])),
  );
  return { ...source, csl: { ...source.csl, ...Object.fromEntries(offered) }, trust: Math.max(known, trust) };
}

/** A blank value clears its variable, and that too is a correction. */
export function corrected(source: Source, fields: Partial<Csl>): Source {
  const csl = { type: source.csl.type, ...withoutBlanks({ ...source.csl, ...fields }) };
  const variables = [...new Set([...(source.corrected ?? []), ...Object.keys(fields)])].sort();
  return { ...source, csl, ...(variables.length > 0 && { corrected: variables }) };
}

/** One address for each page, as it was last visited. */
export function withUrls(source: Source, urls: string[]): Source {
  const byPage = new Map([...source.urls, ...urls].filter(Boolean).map((url) => [addressOf(url), url]));
  return { ...source, urls: [...byPage.values()].slice(0, MAX_URLS) };
}

/** All but the address that the record describes, which would leave its details behind with another work. */
export function separableUrls({ urls, csl }: Source): string[] {
  const own = urls.find((url) => addressOf(url) === addressOf(csl.URL ?? '')) ?? urls[0];
  return urls.filter((url) => url !== own);
}

function withFormerKeys({ formerKeys = [], ...source }: Source, added: string[]): Source {
  const keys = [...new Set([...formerKeys, ...added])].filter((key) => key !== source.citeKey).sort();
  return keys.length > 0 ? { ...source, formerKeys: keys } : source;
}

/** A key that a draft may cite goes on naming the work. */
export function withCiteKey(source: Source, citeKey: string): Source {
  return withFormerKeys({ ...source, citeKey }, source.keyExported ? [source.citeKey] : []);
}

export const citeKeysOf = ({ citeKey, formerKeys = [] }: Source): string[] => [citeKey, ...formerKeys];

/** The record that is kept has the last word, except where only the other was corrected or has anything to say. */
export function merged(kept: Source, other: Source): Source {
  const theirs = (other.corrected ?? []).filter((field) => !kept.corrected?.includes(field));
  const filled = {
    ...withFormerKeys(enriched(kept, other.csl, TRUST.title), citeKeysOf(other)),
    ...(other.keyExported && { keyExported: other.keyExported }),
    keys: [...new Set([...kept.keys, ...other.keys])],
  };
  return withUrls(corrected(filled, Object.fromEntries(theirs.map((field) => [field, other.csl[field]]))), other.urls);
}
