import { lastWorkedOnFirst, type Place, POSITION_ID, type Position, subtopicsOf } from '@/lib/model/filing';
import { Refusal } from '@/lib/model/refusal';
import type { Changes } from '../changes';
import type { Command } from '../commit';
import { type Desk, requireDesk } from '../queries/filing';

interface Destination {
  sessionId: string;
  themeId?: string;
  /** Left out, the theme's own last subtopic is active again. */
  subtopicId?: string;
}

/** Moving about is no change to the research, so Undo passes over it. */
export async function moveTo(changes: Changes, { sessionId, themeId, subtopicId }: Destination): Promise<void> {
  const old = await changes.tables.position.get(POSITION_ID);
  const staysInTheme = old?.sessionId === sessionId && (!themeId || themeId === old.activeClaim?.themeId);
  const position: Position = {
    id: POSITION_ID,
    sessionId,
    themeIdBySession: { ...old?.themeIdBySession, ...(themeId && { [sessionId]: themeId }) },
    subtopicIdByTheme: { ...old?.subtopicIdByTheme, ...(themeId && subtopicId && { [themeId]: subtopicId }) },
    activeClaim: staysInTheme ? old.activeClaim : undefined,
  };
  await changes.outsideUndo(() => changes.put('position', position));
}

/** After the active session was deleted or archived, the one worked on last becomes active. */
export async function leaveClosedSession(changes: Changes): Promise<void> {
  const position = await changes.tables.position.get(POSITION_ID);
  const open = lastWorkedOnFirst(await changes.tables.sessions.toArray()).filter(({ archived }) => !archived);
  if (open.some(({ id }) => id === position?.sessionId)) return;
  if (!open[0]) throw new Refusal('This is your only open session. Start another one first.');
  await moveTo(changes, { sessionId: open[0].id });
}

export function goTo(destination: Destination): Command {
  return {
    async run(changes) {
      // Captures never go into the archive, so going to a session brings it out.
      await changes.outsideUndo(() => changes.update('sessions', [destination.sessionId], { archived: undefined }));
      await moveTo(changes, destination);
    },
  };
}

function neighbour<T extends { id: string }>(rows: T[], current: T, step: 1 | -1): T {
  const index = rows.findIndex(({ id }) => id === current.id);
  return rows.at((index + step) % rows.length) ?? current;
}

export function stepTheme(step: 1 | -1): Command<Desk & { clearedClaim: boolean }> {
  return {
    async run(changes) {
      const { session, themes, theme, claim } = await requireDesk(changes.tables);
      await moveTo(changes, { sessionId: session.id, themeId: neighbour(themes, theme, step).id });
      const desk = await requireDesk(changes.tables);
      return { ...desk, clearedClaim: !!claim && !desk.claim };
    },
  };
}

export function stepSubtopic(step: 1 | -1): Command<Place & { wrapped: boolean }> {
  return {
    async run(changes) {
      const desk = await requireDesk(changes.tables);
      const { session, theme } = desk;
      const subtopics = subtopicsOf(desk, theme.id);
      const subtopic = neighbour(subtopics, desk.subtopic, step);
      await moveTo(changes, { sessionId: session.id, themeId: theme.id, subtopicId: subtopic.id });
      return { theme, subtopic, wrapped: subtopic.id === subtopics.at(step === 1 ? 0 : -1)?.id };
    },
  };
}
