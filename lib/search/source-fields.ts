import type { Source } from '../model/source';

/** What a search reads of a source. */
export function sourceFields({ csl }: Source): { title: string; authors: string } {
  const names = csl.author?.map(({ given, family, literal }) => literal ?? [given, family].filter(Boolean).join(' '));
  return { title: csl.title ?? '', authors: names?.join(', ') ?? '' };
}
