import { yearOf } from '@/lib/sources/dates';
import type { Source } from '../model/source';

/** What a search reads of a capture's source. */
export function sourceFields({ csl }: Source): { title: string; authors: string } {
  const names = csl.author?.map(({ given, family, literal }) => literal ?? [given, family].filter(Boolean).join(' '));
  return { title: csl.title ?? '', authors: names?.join(', ') ?? '' };
}

/** What a search reads of a record. */
export function recordFields(source: Source): string[] {
  const { csl, citeKey, formerKeys = [], tags = [], urls } = source;
  const facts = [yearOf(csl), csl['container-title'], csl.publisher, csl.DOI, csl.abstract, citeKey];
  return [...Object.values(sourceFields(source)), ...tags, ...facts, ...formerKeys, ...urls].flatMap((fact) =>
    typeof fact === 'string' || typeof fact === 'number' ? String(fact) : [],
  );
}
