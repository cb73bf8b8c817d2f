import { lastWorkedOnFirst, POSITION_ID, type Position } from '@/lib/model/filing';
import { Refusal } from '@/lib/text/refusal';
import type { Changes } from './changes';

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
