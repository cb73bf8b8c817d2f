// Every library begins with a session called "My research". Empty, nobody wants it beside the work that a restore or sync
// brings. Used, it must be told from the other library's.
import { lastWorkedOnFirst, nameKey, numberedName, POSITION_ID } from '@/lib/model/filing';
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

/** Of this library's own sessions, those that have the name of one that has just arrived take this computer's too. */
export async function tellSessionsApart(changes: Changes, ownIds: string[], computerName: string): Promise<void> {
  const sessions = await changes.tables.sessions.toArray();
  const arrived = new Set(sessions.flatMap(({ id, name }) => (ownIds.includes(id) ? [] : nameKey(name))));
  for (const { id, name } of sessions.filter(
    (session) => ownIds.includes(session.id) && arrived.has(nameKey(session.name)),
  )) {
    await changes.update('sessions', [id], { name: numberedName(name, `on ${computerName.slice(0, 80)}`) });
    const notice = `Two computers each had a session “${name}”, so this one is named for its computer. Both are in the session menu on every computer. To work in one, tick the other’s captures and copy them there.`;
    await changes.mark('sessions', id, { notice });
  }
}
