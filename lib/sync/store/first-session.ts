// A new library has an empty first session, which nobody wants beside the work that a restore or sync brings.
import { lastWorkedOnFirst, POSITION_ID } from '@/lib/model/filing';
import type { Changes } from '@/lib/store/changes';
import { type Clock, database, readClock } from '@/lib/store/database';
import { moveTo } from '@/lib/store/position';

/** Moving between themes is no change. */
export function lastChangeOf({ byTable: { position, ...others } }: Clock): number {
  return Math.max(0, ...Object.values(others));
}

export const isUntouched = (clock: Clock): boolean => lastChangeOf(clock) <= (clock.seededAt ?? 0);

export const libraryIsUntouched = async (): Promise<boolean> => isUntouched(await readClock(database));

/** If the first session is active and was never used, it goes, and this one or else the one changed last is active. */
export async function makeWay(changes: Changes, wantedId?: string): Promise<void> {
  const { tables, clock } = changes;
  const activeId = (await tables.position.get(POSITION_ID))?.sessionId;
  const sessions = await tables.sessions.toArray();
  // Any change within a session renews its row.
  const first = sessions.find(({ id, rev }) => id === activeId && rev <= (clock.seededAt ?? 0));
  const others = lastWorkedOnFirst(sessions).filter(({ id, archived }) => id !== activeId && !archived);
  const next = others.find(({ id }) => id === wantedId) ?? others[0];
  if (!first || !next || clock.isShared || (await tables.captures.where('sessionId').equals(first.id).first())) return;
  await moveTo(changes, { sessionId: next.id });
  await changes.remove('sessions', [first.id], { listed: false });
}
