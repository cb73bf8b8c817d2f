import type { Capture } from '@/lib/model/capture';
import { pageKey, plainUrl } from '@/lib/model/page-key';
import type { Source } from '@/lib/model/source';
import { arxivPaper } from '@/lib/sources/arxiv';
import { authorYear, doiUrl } from '@/lib/sources/citation';
import { proxyClaimOf } from '@/lib/sources/proxy';
import { pagesOf } from './kinds';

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
