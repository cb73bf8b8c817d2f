import type { Source } from '@/lib/model/source';
import { isSameValue } from '@/lib/text/same';
import { contradicts } from './contradiction';
import { yearOf } from './dates';
import { isSameWork, titleKey } from './identity';
import { familyName } from './names';
import { TRUST } from './record';

const firstAuthor = ({ csl }: Source): string => titleKey(csl.author?.[0] ? familyName(csl.author[0]) : '');

/** A reference often has no address, and is then known by its title, first author and year. */
function citationKeys(source: Source): string[] {
  const title = titleKey(source.csl.title ?? '');
  const hasOnlyTitle = source.urls.length === 0 && !source.keys.some((key) => key.startsWith('fingerprint:'));
  if (!title || !(firstAuthor(source) || hasOnlyTitle)) return [];
  return [`cited:${title} ${firstAuthor(source)} ${yearOf(source.csl) ?? ''}`];
}

/** A title with no address before it is shared by every "Introduction". */
const keysOf = (source: Source): string[] => [
  ...source.keys.filter((key) => !key.startsWith('titled: ')),
  ...citationKeys(source),
];

const doiOf = ({ csl }: Source): string | undefined => csl.DOI?.toLowerCase();

/** Finds the record of a work among many, as the store does for one document. */
export class SourceIndex {
  private readonly byKey = new Map<string, Source>();

  add(source: Source): void {
    for (const key of [...source.keys, ...citationKeys(source)]) if (!this.byKey.has(key)) this.byKey.set(key, source);
  }

  isClaimed(key: string): boolean {
    return this.byKey.has(key);
  }

  find(source: Source): Source | undefined {
    for (const key of keysOf(source)) {
      const holder = this.byKey.get(key);
      if (!holder) continue;
      const doisAgree = !doiOf(holder) || !doiOf(source) || doiOf(holder) === doiOf(source);
      if (key.startsWith('cited:') ? doisAgree : isSameWork(holder, source.keys)) return holder;
    }
    return undefined;
  }
}

/** Whether one record can stand for both: they are of one work, and no correction of the user's would be lost. */
export function areOneWork(a: Source, b: Source): boolean {
  const index = new SourceIndex();
  index.add(a);
  const disagree = (field: string): boolean =>
    !!a.corrected?.includes(field) && !isSameValue(a.csl[field], b.csl[field]);
  const isSameFile = a.keys.some((key) => key.startsWith('fingerprint:') && b.keys.includes(key));
  const denies = ({ kind, csl, urls: [url = ''], trust }: Source, other: Source): boolean =>
    contradicts({ kind, url, title: csl.title ?? '', csl: trust === TRUST.title ? undefined : csl }, other);
  // A corrected title denies the other record, whose own title it still answers to.
  return !!index.find(b) && !b.corrected?.some(disagree) && (isSameFile || !denies(a, b) || !denies(b, a));
}
