import type { SessionContents } from '@/lib/model/session-contents';
import { type Csl, type CslName, exportedKeysOf, type Source } from '@/lib/model/source';
import { oldestFirst } from '@/lib/model/time';
import { titleOf } from '@/lib/sources/citation';
import { CiteKeys } from '@/lib/sources/cite-keys';
import { withoutFormatting } from '@/lib/sources/plain-text';
import { isListed, isPractice } from '@/lib/sources/standing';

export interface CitedWork {
  source: Source;
  key: string;
  csl: Csl;
}

/** The sources under the keys that every format cites them by, so that a draft and its bibliography agree. */
export function citedWorksOf({ sources }: Pick<SessionContents, 'sources'>): CitedWork[] {
  const keys = new CiteKeys();
  return oldestFirst(sources.filter((source) => !isPractice(source))).map((source) => ({
    source,
    key: keys.claim(source),
    // An entry of the user's that has no title is cited without one.
    csl:
      isListed(source, ['bibliography']) && !source.csl.title ? source.csl : { ...source.csl, title: titleOf(source) },
  }));
}

/**
 * An entry for each work, and after it one for each of its former keys, since neither BibTeX nor Pandoc knows an alias.
 * Such an entry has the work's key as `sameAs`, by which an import joins the two again.
 */
export function bibliographyEntriesOf(contents: Pick<SessionContents, 'sources'>): (CitedWork & { sameAs?: string })[] {
  const works = citedWorksOf(contents);
  const keys = new CiteKeys(works.map(({ key }) => key));
  return works.flatMap((work) => {
    const { formerKeys = [] } = keys.claimFormer({ ...work.source, formerKeys: exportedKeysOf(work.source) });
    return [work, ...formerKeys.map((key) => ({ ...work, key, sameAs: work.key }))];
  });
}

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** A CSL variable as one line, or empty where it is no text. */
export function textOf(csl: Csl, variable: string): string {
  const value = csl[variable];
  return typeof value === 'string' || typeof value === 'number' ? oneLine(String(value)) : '';
}

/** A title with the italics and the like that it was imported with, unless it has been changed since. */
export function formattedTextOf(csl: Csl, variable: string): string | undefined {
  const formatted: unknown = Object(Object(csl.custom).formatted)[variable];
  return typeof formatted === 'string' && withoutFormatting(formatted) === csl[variable] ? formatted : undefined;
}

export function namesOf(csl: Csl, role: string): CslName[] {
  const names = csl[role];
  // No schema checks the names of any role but the author's.
  const isName = (name: CslName): boolean =>
    !!(name?.family || name?.literal || name?.given) &&
    [name.family, name.literal, name.given, name.suffix].every((part) => typeof (part ?? '') === 'string');
  return Array.isArray(names) ? names.filter(isName) : [];
}
