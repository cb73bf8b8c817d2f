import type { Filing, Theme } from '@/lib/model/filing';
import type { FiledSource, Passage } from '@/lib/model/passage';
import type { Source } from '@/lib/model/source';
import { database, type Tables } from '@/lib/store/database';
import { filingOf } from '@/lib/store/queries/filing';
import { capturesOfSource, sourceIdsOf } from '@/lib/store/queries/sources';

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

async function passagesIn(filed: FiledSource | undefined): Promise<Pick<ThemeSource, 'summary' | 'passageCount'>> {
  const summaries = filed ? await passagesOf(filed.id, 'summary') : [];
  const all = filed ? await database.passages.where({ filedSourceId: filed.id }).count() : 0;
  return { summary: summaries[0], passageCount: all - summaries.length };
}

async function filingsOf(sourceId: string, sessionId?: string): Promise<FiledSource[]> {
  const filed = await database.filedSources.where({ sourceId }).toArray();
  return filed.filter((row) => !sessionId || row.sessionId === sessionId);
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
        return { source, filed, ...(await passagesIn(filed)), captureCount: captureCounts.get(source.id) ?? 0 };
      }),
  );
}

export interface SourceInTheme extends ThemeSource {
  theme: Theme;
  /** Of the theme's session. */
  filing: Filing;
}

/** The themes that have something of a source, in one session or in all. */
export async function themesOfSource(source: Source, sessionId?: string): Promise<SourceInTheme[]> {
  const [filed, captures] = await Promise.all([
    filingsOf(source.id, sessionId),
    capturesOfSource(source.id, sessionId),
  ]);
  const filings = await Promise.all([...new Set([...filed, ...captures].map((row) => row.sessionId))].map(filingOf));
  const entries = filings.flatMap(
    (filing) =>
      filing?.themes.flatMap((theme) => {
        const text = filed.find(({ themeId }) => themeId === theme.id);
        const captureCount = captures.filter(({ themeId }) => themeId === theme.id).length;
        return text || captureCount > 0 ? { source, theme, filing, filed: text, captureCount } : [];
      }) ?? [],
  );
  return Promise.all(entries.map(async (entry) => ({ ...entry, ...(await passagesIn(entry.filed)) })));
}

/** Of a source's imported or saved text, summaries included, in one session or in all. */
export async function countPassages(sourceId: string, sessionId?: string): Promise<number> {
  const filed = await filingsOf(sourceId, sessionId);
  const counts = await Promise.all(filed.map(({ id }) => database.passages.where({ filedSourceId: id }).count()));
  return counts.reduce((sum, count) => sum + count, 0);
}

/** A session, one of its themes, or only its imported files and saved conversations. */
export interface SourceScope {
  sessionId: string;
  themeId?: string;
  onlyFiles?: boolean;
}

/** The sources that are quoted, imported or saved there. A page that gave only a claim has its copy, and is among them. */
export async function sourceIdsIn({ sessionId, themeId, onlyFiles }: SourceScope): Promise<Set<string>> {
  if (themeId) return new Set((await sourcesOfTheme(themeId)).map(({ source }) => source.id));
  const [filed, quoted, claims] = await Promise.all([
    database.filedSources.where({ sessionId }).toArray(),
    onlyFiles ? [] : sourceIdsOf(sessionId),
    onlyFiles ? [] : database.claims.where({ sessionId }).toArray(),
  ]);
  return new Set([...[...filed, ...claims].flatMap(({ sourceId }) => sourceId ?? []), ...quoted]);
}
