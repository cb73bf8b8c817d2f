import type { Capture } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';
import { locatorFields } from '@/lib/model/locator-fields';
import { pageKey, plainUrl } from '@/lib/model/page-key';
import type { Csl, Source } from '@/lib/model/source';
import { arxivPaper } from './arxiv';
import { yearOf } from './dates';
import { familyName } from './names';
import { proxyClaimOf } from './proxy';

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

export function pagesOf({ locator }: { locator: Locator }): string {
  const { page, lastPage, pageLabel } = locatorFields(locator);
  const pages = pageLabel ?? (page && lastPage && lastPage !== page ? `${page}–${lastPage}` : page);
  return pages ? `${String(pages).includes('–') ? 'pp.' : 'p.'} ${pages}` : '';
}

function linkOf({ url, version, pageKey: key }: Capture, source?: Source): string {
  const claimed = proxyClaimOf(url)?.url;
  const seenAt = plainUrl(claimed && pageKey(claimed) === key ? claimed : url);
  const paper = arxivPaper(seenAt);
  if (paper) return `https://arxiv.org/abs/${paper.id}${version ?? ''}`;
  if (source?.csl.DOI) return doiUrl(source.csl.DOI);
  return /^https?:/.test(seenAt) && !source?.corrected?.includes('URL') ? seenAt : (source?.csl.URL ?? '');
}

/** The quote, then author, year, title, page and link. It follows no citation style: exports serve those. */
export function quoteWithCitation(capture: Capture, source?: Source): string {
  const citation = [
    capture.modelWritten && 'Model-written',
    source && authorYear(source.csl),
    source?.csl.title ?? capture.title,
    pagesOf(capture),
    linkOf(capture, source),
  ];
  const words = capture.kind === 'quote' ? `“${capture.text}”` : capture.text;
  return [words, citation.filter(Boolean).join(', ')].filter(Boolean).join('\n— ');
}
