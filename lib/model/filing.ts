import { z } from 'zod';
import { Refusal } from '@/lib/text/refusal';
import type { Capture } from './capture';
import { idSchema, nameSchema, sessionIdSchema, timeSchema } from './fields';
import { MAX_NAME_LENGTH } from './limits';

export const sessionSchema = z.object({
  id: sessionIdSchema,
  name: nameSchema,
  createdAt: timeSchema,
  /** When anything in the session last changed. `commit` keeps it. */
  updatedAt: timeSchema,
  archived: z.boolean().optional(),
  /** `argus mcp` gives nothing of it. */
  hiddenFromAssistants: z.boolean().optional(),
  importedId: idSchema.optional(),
});
export type Session = z.infer<typeof sessionSchema>;

export const SAMPLE_SESSION_PREFIX = 'session_sample_';

export const themeSchema = z.object({ id: idSchema, sessionId: idSchema, name: nameSchema, order: z.number() });
export type Theme = z.infer<typeof themeSchema>;

export const subtopicSchema = themeSchema.extend({ themeId: idSchema });
export type Subtopic = z.infer<typeof subtopicSchema>;

export const POSITION_ID = 'position';

/** Where captures go now, and where they went in each other session and theme. A library has one. */
export const positionSchema = z.object({
  id: z.literal(POSITION_ID),
  sessionId: idSchema,
  themeIdBySession: z.record(z.string(), z.string()),
  subtopicIdByTheme: z.record(z.string(), z.string()),
  /** It holds only in the theme where it was chosen. */
  activeClaim: z.object({ id: idSchema, themeId: idSchema }).optional(),
});
export type Position = z.infer<typeof positionSchema>;

/** A session with its themes and subtopics, each in the user's order. */
export interface Filing {
  session: Session;
  themes: Theme[];
  subtopics: Subtopic[];
}

export interface Place {
  theme: Theme;
  subtopic: Subtopic;
}

export function inOrder<T extends { id: string; order: number }>(rows: Iterable<T>): T[] {
  return [...rows].sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
}

export function lastWorkedOnFirst(sessions: Session[]): Session[] {
  return sessions.toSorted((a, b) => (a.updatedAt < b.updatedAt ? 1 : -1));
}

export function subtopicsOf({ subtopics }: Pick<Filing, 'subtopics'>, themeId: string): Subtopic[] {
  return subtopics.filter((subtopic) => subtopic.themeId === themeId);
}

/** What the position names, or the first theme and subtopic where that is gone or was never chosen. */
export function activePlace(filing: Filing, position: Position): Place | undefined {
  const themeId = position.themeIdBySession[filing.session.id];
  const theme = filing.themes.find(({ id }) => id === themeId) ?? filing.themes[0];
  if (!theme) return undefined;
  const subtopics = subtopicsOf(filing, theme.id);
  const subtopic = subtopics.find(({ id }) => id === position.subtopicIdByTheme[theme.id]) ?? subtopics[0];
  return subtopic && { theme, subtopic };
}

/** Two names with one key are the same theme or subtopic. */
export function nameKey(name: string): string {
  return name.trim().replace(/\s+/g, ' ').normalize('NFC').toLowerCase();
}

export function placeName({ theme, subtopic }: Place): string {
  return `${theme.name} › ${subtopic.name}`;
}

/** Where a capture is filed. */
export function placeOf(filing: Filing, ids: { themeId: string; subtopicId: string }): Place | undefined {
  const theme = filing.themes.find(({ id }) => id === ids.themeId);
  const subtopic = filing.subtopics.find(({ id }) => id === ids.subtopicId);
  return theme && subtopic && { theme, subtopic };
}

/** The `order` of a row that goes after all of these. */
export function nextOrder(rows: { order: number }[]): number {
  return rows.reduce((next, { order }) => Math.max(next, order + 1), 0);
}

export function filedUnder({
  subtopic,
}: Pick<Place, 'subtopic'>): Pick<Capture, 'sessionId' | 'themeId' | 'subtopicId'> {
  return { sessionId: subtopic.sessionId, themeId: subtopic.themeId, subtopicId: subtopic.id };
}

/** "Sleep 2", for a theme or subtopic whose name is taken. */
export function numberedName(name: string, ending: number | string): string {
  return `${name.slice(0, MAX_NAME_LENGTH - ` ${ending}`.length)} ${ending}`;
}

/** For a program that names a session by its id or its name. */
export function chooseSession(sessions: Session[], idOrName: string): Session {
  const byName = sessions.filter(({ name }) => nameKey(name) === nameKey(idOrName));
  const chosen = sessions.find(({ id }) => id === idOrName) ?? (byName.length === 1 ? byName[0] : undefined);
  if (chosen) return chosen;
  const fault = byName.length > 1 ? 'Several sessions are named' : 'There is no session';
  const choices = (byName.length > 1 ? byName : sessions).map(({ id, name }) => `${id} (${name})`);
  throw new Refusal(`${fault} "${idOrName}". Choose from: ${choices.join(', ')}`);
}
