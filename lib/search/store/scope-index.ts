import { liveRow } from '@/lib/model/change';
import { type Evidence, isInScope, type Scope, stampOf } from '@/lib/model/evidence';
import { currentRevision, pagesSince } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { KeywordIndex } from '@/lib/text/search/keyword-index';
import { SourceNames } from '../named-sources';
import { evidenceIn, getEvidence } from './evidence';

const PAGE_ROWS = 500;

/** The captures and passages of one scope, with their keywords and one model's vectors. */
export class ScopeIndex {
  readonly evidence = new Map<string, Evidence>();
  readonly keywords = new KeywordIndex();
  readonly vectors = new Map<string, Float32Array>();
  private readonly names = new SourceNames();
  private revision?: number;
  private descriptions = 0;

  constructor(
    private readonly scope: Scope,
    private readonly model?: string,
  ) {}

  /** Reads the scope the first time, and after that only what changed. */
  async catchUp(): Promise<void> {
    if (this.revision === undefined) {
      const revision = await currentRevision();
      for await (const evidence of evidenceIn(this.scope)) this.take(evidence.id, evidence);
      this.revision = revision;
    }
    for await (const page of pagesSince(this.revision, ['captures', 'passages', 'sources'])) {
      const texts = page.changes.filter(({ table }) => table !== 'sources');
      await this.reread(texts.filter((change) => liveRow(change) || this.evidence.has(change.id)).map(({ id }) => id));
      for (const change of page.changes)
        if (change.table === 'sources' && change.row && this.names.has(change.id)) this.names.set(change.row);
      this.revision = page.revision;
    }
    const descriptions = await database.descriptions.count();
    if (descriptions !== this.descriptions) await this.reread(await database.descriptions.toCollection().primaryKeys());
    this.descriptions = descriptions;
  }

  /** The records are read when a question first needs them. */
  async sourceNames(): Promise<SourceNames> {
    const ids = new Set([...this.evidence.values()].flatMap(({ sourceId }) => sourceId ?? []));
    const lacking = [...ids].filter((id) => !this.names.has(id));
    for (let start = 0; start < lacking.length; start += PAGE_ROWS) {
      for (const source of await database.sources.bulkGet(lacking.slice(start, start + PAGE_ROWS)))
        if (source) this.names.set(source);
    }
    return this.names;
  }

  /** Takes up the vectors that are stored, and gives what still has none. */
  async loadVectors(): Promise<Evidence[]> {
    if (this.vectors.size === this.evidence.size) return [];
    const lacking = (): Evidence[] => [...this.evidence.values()].filter(({ id }) => !this.vectors.has(id));
    const wanted = lacking();
    for (let start = 0; start < wanted.length; start += PAGE_ROWS) {
      const page = wanted.slice(start, start + PAGE_ROWS);
      const stored = await database.vectors.bulkGet(page.map(({ id }) => id));
      for (const [index, { id, text }] of page.entries()) {
        const row = stored[index];
        if (row && row.model === this.model && row.stamp === stampOf(text)) this.vectors.set(id, row.vector);
      }
    }
    return lacking();
  }

  private async reread(ids: string[]): Promise<void> {
    const found = await getEvidence(ids);
    for (const id of ids) this.take(id, found.get(id));
  }

  private take(id: string, evidence: Evidence | undefined): void {
    const kept = evidence?.text.trim() && isInScope(evidence, this.scope) ? evidence : undefined;
    if (kept?.text !== this.evidence.get(id)?.text) {
      this.vectors.delete(id);
      if (kept) this.keywords.set(id, kept.text);
      else this.keywords.delete(id);
    }
    if (kept) this.evidence.set(id, kept);
    else this.evidence.delete(id);
  }
}
