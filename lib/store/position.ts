import { lastWorkedOnFirst, POSITION_ID, type Position, type Session } from '@/lib/model/filing';
import { newSessionId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { Refusal } from '@/lib/text/refusal';
import type { Changes } from './changes';
import type { Tables } from './database';

export interface Destination {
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
  await changes.outsideUndo(async () => {
    // Captures never go into the archive, so going to a session brings it out.
    if (old?.sessionId !== sessionId) await changes.update('sessions', [sessionId], { archived: undefined });
    await changes.put('position', position);
  });
}

const openSessions = async (tables: Tables): Promise<Session[]> =>
  lastWorkedOnFirst(await tables.sessions.toArray()).filter(({ archived }) => !archived);

export async function isOnlyOpenSession(tables: Tables, id: string): Promise<boolean> {
  const open = await openSessions(tables);
  return open.length === 1 && open[0]?.id === id;
}

/** Once the active session is deleted or archived, or is about to be, the one worked on last becomes active. */
export async function leaveClosedSession(changes: Changes, closingId?: string): Promise<void> {
  const position = await changes.tables.position.get(POSITION_ID);
  const open = (await openSessions(changes.tables)).filter(({ id }) => id !== closingId);
  if (open.some(({ id }) => id === position?.sessionId)) return;
  if (!open[0]) throw new Refusal('This is your only open session. Start another one first.');
  await moveTo(changes, { sessionId: open[0].id });
}

/** Where no session is open, as when two computers have each closed another, one is opened or made. */
export async function keepSessionOpen(changes: Changes): Promise<void> {
  const sessions = lastWorkedOnFirst(await changes.tables.sessions.toArray());
  if (sessions.every(({ archived }) => archived)) {
    const createdAt = now();
    const session = sessions[0] ?? {
      id: newSessionId(createdAt),
      name: 'My research',
      createdAt,
      updatedAt: createdAt,
    };
    await changes.put('sessions', { ...session, archived: undefined });
  }
  await leaveClosedSession(changes);
}
