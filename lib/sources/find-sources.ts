import type { Source } from '@/lib/model/source';
import { yearOf } from './dates';
import { titleKey } from './identity';
import { writeName } from './names';

const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Those that hold every word of a query, whatever its case and accents. */
export function matchingSources(sources: Source[], query: string): Source[] {
  const words = fold(query).match(/\S+/g);
  if (!words) return sources;
  return sources.filter(({ csl, citeKey, urls }) => {
    const names = csl.author?.map(writeName) ?? [];
    const text = fold([csl.title, ...names, yearOf(csl), csl['container-title'], csl.DOI, citeKey, ...urls].join(' '));
    return words.every((word) => text.includes(word));
  });
}

export function looksLikeSameWork({ csl }: Source, { csl: other }: Source): boolean {
  if (csl.DOI && other.DOI) return csl.DOI.toLowerCase() === other.DOI.toLowerCase();
  return !!csl.title && titleKey(csl.title) === titleKey(other.title ?? '');
}
