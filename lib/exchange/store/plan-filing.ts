import { type Filing, nameKey, nextOrder, type Subtopic, type Theme } from '@/lib/model/filing';
import type { FreeIds } from './free-ids';

export interface FilingPlan {
  themes: Theme[];
  subtopics: Subtopic[];
  /** By its id in the file: a theme's or a subtopic's id in the library. */
  ids: Map<string, string>;
}

/** Themes and subtopics are matched by name. The rest go after those that the session has. */
export async function planFiling(incoming: Filing, target: Filing, freeIds: FreeIds): Promise<FilingPlan> {
  const sessionId = target.session.id;
  const ids = new Map<string, string>();

  async function place<Row extends Theme>(table: 'themes' | 'subtopics', rows: Row[], present: Row[]): Promise<Row[]> {
    const keyOf = (row: Row): string => `${'themeId' in row ? row.themeId : ''}\n${nameKey(row.name)}`;
    const known = new Map(present.map((row) => [keyOf(row), row.id]));
    const absent = rows.filter((row) => !known.has(keyOf(row)));
    const newIds = await freeIds.assign(table, absent, sessionId);
    for (const row of rows) ids.set(row.id, known.get(keyOf(row)) ?? newIds.get(row.id) ?? row.id);
    const firstOrder = nextOrder(present);
    return absent.map((row) => ({ ...row, id: ids.get(row.id) ?? row.id, sessionId, order: firstOrder + row.order }));
  }

  const themes = await place('themes', incoming.themes, target.themes);
  // A theme is never without a subtopic.
  const filledIds = new Set(incoming.subtopics.map(({ themeId }) => themeId));
  const newThemeIds = new Set(themes.map(({ id }) => id));
  const fillers = incoming.themes
    .filter(({ id }) => !filledIds.has(id) && newThemeIds.has(ids.get(id) ?? ''))
    .map(({ id }) => ({ id: `subtopic_${id.slice(0, 150)}`, sessionId, themeId: id, name: 'General', order: 0 }));
  const wanted = [...incoming.subtopics, ...fillers].map((row) => ({ ...row, themeId: ids.get(row.themeId) ?? '' }));
  return { themes, subtopics: await place('subtopics', wanted, target.subtopics), ids };
}
