import { newId } from '@/lib/model/ids';
import type { FiledSource, PassageText } from '@/lib/model/passage';
import { now } from '@/lib/model/time';
import type { Changes } from '@/lib/store/changes';

function filedIn({ tables }: Changes, sourceId: string, themeId: string): Promise<FiledSource | undefined> {
  return tables.filedSources
    .where('sourceId')
    .equals(sourceId)
    .and((filed) => filed.themeId === themeId)
    .first();
}

/** A source is filed in a theme once. */
export async function ensureFiled(changes: Changes, sourceId: string, themeId: string): Promise<FiledSource> {
  const existing = await filedIn(changes, sourceId, themeId);
  if (existing) return existing;
  const { sessionId } = await changes.require('themes', themeId);
  const filed = { id: newId('filed'), sessionId, themeId, sourceId, createdAt: now() };
  await changes.put('filedSources', filed);
  return filed;
}

export async function addPassages(changes: Changes, filedSourceId: string, texts: PassageText[]): Promise<void> {
  const { sessionId, themeId, sourceId } = await changes.require('filedSources', filedSourceId);
  await changes.putAll(
    'passages',
    texts.map((text) => ({ ...text, id: newId('passage'), filedSourceId, sessionId, themeId, sourceId })),
  );
}
