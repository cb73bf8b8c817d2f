import type { SessionContents } from '@/lib/model/session-contents';
import { type Csl, type CslName, exportedKeysOf } from '@/lib/model/source';
import { CiteKeys } from '@/lib/sources/cite-keys';
import { type CitedWork, citedWorksOf } from '@/lib/sources/cited-works';
import { withoutFormatting } from '@/lib/sources/plain-text';

/**
 * An entry for each work, and after it one for each of its former keys, since neither BibTeX nor Pandoc knows an alias.
 * Such an entry has the work's key as `sameAs`, by which an import joins the two again.
 */
export function bibliographyEntriesOf(
  contents: Pick<SessionContents, 'sources'>,
): (CitedWork & { tags: string[]; sameAs?: string })[] {
  const works = citedWorksOf(contents);
  const keys = new CiteKeys(works.map(({ key }) => key));
  return works.flatMap((work) => {
    const { formerKeys = [] } = keys.claimFormer({ ...work.source, formerKeys: exportedKeysOf(work.source) });
    const aliases = formerKeys.map((key) => ({ ...work, key, tags: [], sameAs: work.key }));
    return [{ ...work, tags: work.source.tags ?? [] }, ...aliases];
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
