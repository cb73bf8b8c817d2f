import type { Source } from '@/lib/model/source';
import { yearOf } from './dates';
import { writeName } from './names';

const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Those that hold every word of a query, whatever its case and accents. */
export function matchingSources(sources: Source[], query: string): Source[] {
  const words = fold(query).match(/\S+/g);
  if (!words) return sources;
  return sources.filter(({ csl, citeKey, formerKeys = [], urls }) => {
    const names = csl.author?.map(writeName) ?? [];
    const facts = [csl.title, ...names, yearOf(csl), csl['container-title'], csl.DOI];
    const text = fold([...facts, citeKey, ...formerKeys, ...urls].join(' '));
    return words.every((word) => text.includes(word));
  });
}
