import type { Csl, CslName, Source } from '@/lib/model/source';
import { yearOf } from './dates';
import { familyName } from './names';
import { originOfField } from './standing';

/** BibTeX's "and others" stands in a list of names, where Pandoc looks for it. */
export const isOthers = (name: CslName): boolean => name?.literal === 'others';

/** "Author", "Author & Writer" or "Author et al." */
function shortAuthors({ author, editor }: Csl): string {
  const named: CslName[] = (author?.length ? author : Array.isArray(editor) ? editor : []).slice(0, 3);
  const names = named.map(familyName);
  return names.length > 2 || named.slice(1).some(isOthers) ? `${names[0]} et al.` : names.join(' & ');
}

/** Such as "Author et al., 2020", or as much of it as is known. */
export function authorYear(csl: Csl): string {
  return [shortAuthors(csl), yearOf(csl)].filter(Boolean).join(', ');
}

export function titleOf({ csl, urls }: Source): string {
  return csl.title ?? urls[0] ?? 'Untitled';
}

/** The title to show with a quote: its record's, unless that is only what a tab was once called. */
export function shownTitle(seen: { title: string }, source: Source | undefined): string {
  return (source && originOfField(source, 'title') !== 'name' && source.csl.title) || seen.title;
}

/** The journal, publisher or site. */
export function whereOf(csl: Csl): string | undefined {
  return csl['container-title'] ?? csl.publisher ?? URL.parse(csl.URL ?? '')?.hostname.replace(/^www\./, '');
}

export const doiUrl = (doi: string): string => `https://doi.org/${doi.split('/').map(encodeURIComponent).join('/')}`;
