import { type Source, titleKeysOf } from '@/lib/model/source';
import { isSameValue } from '@/lib/text/same';
import { contradicts } from './contradiction';
import { isSameWork } from './identity';
import { areKeptApart, areParts, firstAuthorKey, namesOnlyDoi, sameCitationAmong } from './same-work';
import { originOfField } from './standing';

/** More records under one title are a series, such as a journal's "Editorial". Those are found by their DOI or cite key. */
const MAX_NAMESAKES = 30;

function denies(source: Source, other: Source): boolean {
  const { kind, csl, urls } = source;
  const isBare = originOfField(source, 'type') === 'name';
  return contradicts({ kind, url: urls[0] ?? '', title: csl.title ?? '', csl: isBare ? undefined : csl }, other);
}

/** It takes both, since a corrected title denies the other record, whose own title it still answers to. */
const denyEachOther = (a: Source, b: Source): boolean => denies(a, b) && denies(b, a);

/** Finds the record of a work among many, as the store does for one document. */
export class SourceIndex {
  private readonly byKey = new Map<string, Source>();
  /** By title and first author, and by title alone. */
  private readonly byTitle = new Map<string, Source[]>();

  add(source: Source): void {
    for (const key of source.keys) if (!this.byKey.has(key)) this.byKey.set(key, source);
    for (const key of this.titledKeys(source)) {
      const namesakes = this.byTitle.get(key) ?? [];
      if (namesakes.length < MAX_NAMESAKES) namesakes.push(source);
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
      if (/^(fingerprint|entry):/.test(key)) return holder;
      const isBorrowed = /^(doi|arxiv):/.test(key) && (namesOnlyDoi(holder, source) || namesOnlyDoi(source, holder));
      if (!isBorrowed && !areParts(holder, source) && !denyEachOther(holder, source)) return holder;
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
  if (areKeptApart(a, b)) return false;
  return !!index.find(b) && !b.corrected?.some(disagree);
}
