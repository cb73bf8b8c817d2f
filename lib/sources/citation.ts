import type { Csl, Source } from '@/lib/model/source';
import { yearOf } from './dates';
import { familyName } from './names';

/** "Author", "Author & Writer" or "Author et al." */
function shortAuthors({ author = [] }: Csl): string {
  const names = author.slice(0, 3).map(familyName);
  return names.length > 2 ? `${names[0]} et al.` : names.join(' & ');
}

/** Such as "Author et al., 2020", or as much of it as is known. */
export function authorYear(csl: Csl): string {
  return [shortAuthors(csl), yearOf(csl)].filter(Boolean).join(', ');
}

export function titleOf({ csl, urls }: Source): string {
  return csl.title ?? urls[0] ?? 'Untitled';
}

/** The journal, publisher or site. */
export function whereOf(csl: Csl): string | undefined {
  return csl['container-title'] ?? csl.publisher ?? URL.parse(csl.URL ?? '')?.hostname.replace(/^www\./, '');
}

export const doiUrl = (doi: string): string => `https://doi.org/${doi.split('/').map(encodeURIComponent).join('/')}`;
