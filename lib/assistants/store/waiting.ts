import type { Session } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import { database } from '@/lib/store/database';

/** Every panel asks this as it opens, so it stands apart from the code that reads a proposal's text. */
export async function sessionsWithProposals(): Promise<{ session: Session; count: number }[]> {
  const bySession = groupBy(await database.proposals.toArray(), ({ sessionId }) => sessionId);
  const sessions = await database.sessions.bulkGet([...bySession.keys()]);
  return sessions.flatMap((session) => (session ? { session, count: bySession.get(session.id)?.length ?? 0 } : []));
}
