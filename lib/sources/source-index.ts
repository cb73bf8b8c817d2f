import { type Source, titleKeysOf } from '@/lib/model/source';
import { isSameValue } from '@/lib/text/same';
import { contradicts } from './contradiction';
import { isSameWork } from './identity';
import { areKeptApart, areParts, firstAuthorKey, sameCitationAmong } from './same-work';
import { originOf } from './standing';

/** Of the records under one title, whoever wrote them. A journal's "Editorial" may have thousands. */
const MAX_UNSIGNED = 20;

/** Finds the record of a work among many, as the store does for one document. */
export class SourceIndex {
  private readonly byKey = new Map<string, Source>();
  /** By title and first author, and by title alone. */
  private readonly byTitle = new Map<string, Source[]>();

  add(source: Source): void {
    for (const key of source.keys) if (!this.byKey.has(key)) this.byKey.set(key, source);
    for (const key of this.titledKeys(source)) {
      const namesakes = this.byTitle.get(key) ?? [];
      if (key.includes(' ') || namesakes.length < MAX_UNSIGNED) namesakes.push(source);
      this.byTitle.set(key, namesakes);
    }
  }

  isClaimed(key: string): boolean {
    return this.byKey.has(key);
  }

  find(source: Source): Source | undefined {
    // A title with no address before it is shared by every "Introduction".
    for (const key of source.keys.filter((each) => !each.startsWith('titled: '))) {
      const holder = this.byKey.get(key);
      if (!holder || !isSameWork(holder, source.keys)) continue;
      if (/^(fingerprint|entry):/.test(key) || !areParts(holder, source)) return holder;
    }
    const namesakes = this.titledKeys(source).flatMap((key) => this.byTitle.get(key) ?? []);
    return sameCitationAmong(source, [...new Set(namesakes)]);
  }

  private titledKeys(source: Source): string[] {
    const author = firstAuthorKey(source);
    return (source.titleKeys ?? titleKeysOf(source.csl)).flatMap((title) =>
      author ? [`${title} ${author}`, title] : title,
    );
  }
}

/** Whether one record can stand for both: they are of one work, and no correction of the user's would be lost. */
export function areOneWork(a: Source, b: Source): boolean {
  const index = new SourceIndex();
  index.add(a);
  const disagree = (field: string): boolean =>
    !!a.corrected?.includes(field) && !isSameValue(a.csl[field], b.csl[field]);
  const isSameFile = a.keys.some((key) => key.startsWith('fingerprint:') && b.keys.includes(key));
  const denies = (source: Source, other: Source): boolean => {
    const { kind, csl, urls } = source;
    const isBare = originOf(source, 'type') === 'name';
    return contradicts({ kind, url: urls[0] ?? '', title: csl.title ?? '', csl: isBare ? undefined : csl }, other);
  };
  if (areKeptApart(a, b)) return false;
  // A corrected title denies the other record, whose own title it still answers to.
  return !!index.find(b) && !b.corrected?.some(disagree) && (isSameFile || !denies(a, b) || !denies(b, a));
}
