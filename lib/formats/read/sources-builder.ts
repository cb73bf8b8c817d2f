import type { Sighting, Source } from '@/lib/model/source';
import { citeKeyStem } from '@/lib/model/sources/cite-key';
import { identityKeys } from '@/lib/model/sources/identity';
import { cslOf, trustOf } from '@/lib/model/sources/record';
import { CiteKeys, isUsableCiteKey } from '../cite-keys';
import { digest } from './digest';
import { SourceIndex } from './source-index';

/** Makes the sources of an imported file, one for each work. */
export class SourcesBuilder {
  private readonly sources: Source[];
  private readonly bySighting = new Map<string, Source>();
  private readonly index = new SourceIndex();
  private readonly citeKeys: CiteKeys;

  constructor(
    private readonly createdAt: string,
    known: Source[] = [],
  ) {
    this.sources = [...known];
    this.citeKeys = new CiteKeys(known.map(({ citeKey }) => citeKey));
    for (const source of known) this.index.add(source);
  }

  /** The record of the work, made when it is first met. */
  ensure(sighting: Sighting, citeKey?: string): Source {
    const id = `src_${digest(sighting)}`;
    const source = this.bySighting.get(id) ?? this.findOrAdd(this.describe(id, sighting, citeKey));
    this.bySighting.set(id, source);
    return source;
  }

  /** An entry of a bibliography stays an entry, since a draft may cite it by its key. */
  addEntry(sighting: Sighting, citeKey?: string): Source {
    const source = this.describe(`src_${digest(sighting, citeKey)}`, sighting, citeKey);
    return this.bySighting.get(source.id) ?? this.add({ ...source, csl: sighting.csl ?? source.csl });
  }

  build(): Source[] {
    return this.sources;
  }

  private describe(id: string, sighting: Sighting, givenKey = ''): Source {
    const csl = cslOf(sighting);
    return {
      id,
      kind: sighting.kind,
      citeKey: isUsableCiteKey(givenKey) ? givenKey : citeKeyStem(csl),
      csl,
      keys: identityKeys(sighting),
      urls: sighting.url ? [sighting.url] : [],
      trust: trustOf(sighting),
      // Exports list the oldest first, which is then the order of the file.
      createdAt: new Date(Date.parse(this.createdAt) + this.sources.length).toISOString(),
    };
  }

  private findOrAdd(source: Source): Source {
    return this.index.find(source) ?? this.add(source);
  }

  private add(described: Source): Source {
    const source = { ...described, citeKey: this.citeKeys.claim(described.citeKey) };
    this.sources.push(source);
    this.index.add(source);
    this.bySighting.set(source.id, source);
    return source;
  }
}
