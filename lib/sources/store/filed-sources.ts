import type { FiledSource, Passage } from '@/lib/model/passage';
import type { Source } from '@/lib/model/source';
import { database, type Tables } from '@/lib/store/database';

/** What one theme has of a source. */
export interface ThemeSource {
  source: Source;
  /** Where it is an imported file or a saved conversation. */
  filed?: FiledSource;
  /** Not counting a summary. */
  passageCount: number;
  summary?: Passage;
  captureCount: number;
}

/** In their order in the source. */
export function passagesOf(
  filedSourceId: string,
  kind: Passage['kind'],
  { from = -Infinity, below = Infinity, limit = Infinity } = {},
  tables: Tables = database,
): Promise<Passage[]> {
  return tables.passages
    .where('[filedSourceId+kind+order]')
    .between([filedSourceId, kind, from], [filedSourceId, kind, below])
    .limit(limit)
    .toArray();
}

/** Files and conversations first, the newest on top, then the sources that the theme only quotes. */
export async function sourcesOfTheme(themeId: string): Promise<ThemeSource[]> {
  const [filings, captures] = await Promise.all([
    database.filedSources.where({ themeId }).reverse().sortBy('createdAt'),
    database.captures.where('themeId').equals(themeId).toArray(),
  ]);
  const captureCounts = new Map<string, number>();
  for (const { sourceId } of captures.reverse()) {
    if (sourceId) captureCounts.set(sourceId, (captureCounts.get(sourceId) ?? 0) + 1);
  }
  const filingOf = new Map(filings.map((filed) => [filed.sourceId, filed]));
  const sources = await database.sources.bulkGet([...new Set([...filingOf.keys(), ...captureCounts.keys()])]);
  return Promise.all(
    sources
      .filter((source) => source !== undefined)
      .map(async (source) => {
        const filed = filingOf.get(source.id);
        const summaries = filed ? await passagesOf(filed.id, 'summary') : [];
        const all = filed ? await database.passages.where({ filedSourceId: filed.id }).count() : 0;
        const captureCount = captureCounts.get(source.id) ?? 0;
        return { source, filed, summary: summaries[0], passageCount: all - summaries.length, captureCount };
      }),
  );
}
