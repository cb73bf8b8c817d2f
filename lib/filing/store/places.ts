import { inOrder, nameKey, nextOrder, type Place, type Subtopic, type Theme } from '@/lib/model/filing';
import { newId } from '@/lib/model/ids';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { moveTo } from '@/lib/store/position';
import { requireActiveFiling } from '@/lib/store/queries/filing';

export function named<T extends { name: string }>(rows: T[], name: string): T | undefined {
  return rows.find((row) => nameKey(row.name) === nameKey(name));
}

export async function subtopicsIn({ tables }: Changes, themeId: string): Promise<Subtopic[]> {
  return inOrder(await tables.subtopics.where('themeId').equals(themeId).toArray());
}

export async function themesIn({ tables }: Changes, sessionId: string): Promise<Theme[]> {
  return inOrder(await tables.themes.where('sessionId').equals(sessionId).toArray());
}

export async function ensureSubtopic(changes: Changes, theme: Theme, name: string): Promise<Subtopic> {
  const subtopics = await subtopicsIn(changes, theme.id);
  const existing = named(subtopics, name);
  if (existing) return existing;
  const { id: themeId, sessionId } = theme;
  const subtopic = { id: newId('sub'), sessionId, themeId, name: name.trim(), order: nextOrder(subtopics) };
  await changes.put('subtopics', subtopic);
  return subtopic;
}

/** The session's theme of that name. A new one starts with the given subtopics, as a theme is never without one. */
export async function ensureTheme(
  changes: Changes,
  sessionId: string,
  name: string,
  subtopicNames: string[],
): Promise<Theme> {
  const themes = await themesIn(changes, sessionId);
  const existing = named(themes, name);
  if (existing) return existing;
  const theme = { id: newId('theme'), sessionId, name: name.trim(), order: nextOrder(themes) };
  await changes.put('themes', theme);
  for (const subtopicName of subtopicNames) await ensureSubtopic(changes, theme, subtopicName);
  return theme;
}

export async function ensurePlace(
  changes: Changes,
  sessionId: string,
  names: { theme: string; subtopic: string },
): Promise<Place> {
  const theme = await ensureTheme(changes, sessionId, names.theme, [names.subtopic]);
  return { theme, subtopic: await ensureSubtopic(changes, theme, names.subtopic) };
}

/** Adds a theme to the active session, and makes it the active one. */
export function addTheme(name: string, subtopicNames: string[]): Command<Theme> {
  return {
    label: 'Add theme',
    async run(changes) {
      const { session } = await requireActiveFiling(changes.tables);
      const theme = await ensureTheme(changes, session.id, name, subtopicNames);
      await moveTo(changes, { sessionId: session.id, themeId: theme.id });
      return theme;
    },
  };
}

/** Adds a subtopic to a theme, and makes it the active one. */
export function addSubtopic(themeId: string, name: string): Command<Subtopic> {
  return {
    label: 'Add subtopic',
    async run(changes) {
      const subtopic = await ensureSubtopic(changes, await changes.require('themes', themeId), name);
      await moveTo(changes, { sessionId: subtopic.sessionId, themeId, subtopicId: subtopic.id });
      return subtopic;
    },
  };
}
