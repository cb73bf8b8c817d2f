import type { Source, SourceMetadata } from '@/lib/model/source';
import { withImportedTags } from '@/lib/model/tag';
import { citeKeyStem } from '@/lib/sources/cite-key';
import { CiteKeys, isUsableCiteKey } from '@/lib/sources/cite-keys';
import { identityKeys } from '@/lib/sources/identity';
import { accountBy, accountOf, citeKeysOf } from '@/lib/sources/record';
import { SourceIndex } from '@/lib/sources/source-index';
import { digest } from '@/lib/text/digest';

/** Makes the sources of an imported file, one for each work. */
export class SourcesBuilder {
  private readonly sources: Source[];
  private readonly byMetadata = new Map<string, Source>();
  private readonly byCiteKey = new Map<string, Source>();
  private readonly index = new SourceIndex();
  private readonly citeKeys: CiteKeys;

  constructor(
    private readonly createdAt: string,
    known: Source[] = [],
  ) {
    this.sources = [...known];
    this.citeKeys = new CiteKeys(known.flatMap(citeKeysOf));
    for (const source of known) this.index.add(source);
  }

  /** The record of the work, made when it is first met. */
  ensure(metadata: SourceMetadata, citeKey?: string): Source {
    const id = `src_${digest(metadata)}`;
    const source = this.byMetadata.get(id) ?? this.findOrAdd(this.describe(id, metadata, citeKey));
    this.byMetadata.set(id, source);
    return source;
  }

  /**
   * An entry of a bibliography stays an entry, since a draft may cite it by its key. `entryId` is what another program
   * knows it by for good, so that it is found again whatever the user changes in it there.
   */
  addEntry(metadata: SourceMetadata, citeKey?: string, entryId?: string): Source {
    const source = this.describe(`src_${digest(metadata, citeKey)}`, metadata, citeKey);
    const keys = entryId ? [`entry:${entryId}`, ...source.keys] : source.keys;
    const account = accountBy('bibliography', metadata.csl ?? source.csl);
    return this.byMetadata.get(source.id) ?? this.add({ ...source, ...account, keys });
  }

  /** Answers whether the work's own entry has been read, and the key is free. */
  addFormerKey(citeKey: string, formerKey: string): boolean {
    const source = this.byCiteKey.get(citeKey);
    if (!source || !this.citeKeys.isFree(formerKey)) return false;
    source.formerKeys ??= [];
    source.formerKeys.push(this.citeKeys.claim({ ...source, citeKey: formerKey }));
    return true;
  }

  addTags(id: string, tags: string[]): void {
    const source = this.byMetadata.get(id);
    if (source) Object.assign(source, withImportedTags(source, tags));
  }

  build(): Source[] {
    return this.sources;
  }

  private describe(id: string, metadata: SourceMetadata, givenKey = ''): Source {
    // With no address, the title in a file of highlights is a book's own, and not what a tab was called.
    const told = metadata.csl &&
      !metadata.fingerprint && { ...(!metadata.url && { title: metadata.title }), ...metadata.csl };
    const { csl, origins } = told ? accountOf({ ...metadata, csl: told }, 'import') : accountOf(metadata);
    return {
      id,
      kind: metadata.kind,
      citeKey: isUsableCiteKey(givenKey) ? givenKey : citeKeyStem(csl),
      csl,
      origins,
      keys: identityKeys(metadata),
      urls: metadata.url ? [metadata.url] : [],
      // Exports list the oldest first, which is then the order of the file.
      createdAt: new Date(Date.parse(this.createdAt) + this.sources.length).toISOString(),
    };
  }

  private findOrAdd(source: Source): Source {
    return this.index.find(source) ?? this.add(source);
  }

  private add(described: Source): Source {
    const source = { ...described, citeKey: this.citeKeys.claim(described) };
    this.sources.push(source);
    this.index.add(source);
    this.byCiteKey.set(source.citeKey, source);
    this.byMetadata.set(source.id, source);
    return source;
  }
}
