import type { SessionContents } from '@/lib/model/session-contents';
import { database } from '../database';
import { currentDesk } from '../queries/filing';
import { readSessionContents } from '../queries/session-contents';
import { findTwins } from './twins';

/** The session that a file came from or was imported into before. Importing it as "new" then continues that one. */
export async function earlierSession({ session, captures }: SessionContents): Promise<SessionContents | undefined> {
  const namesakes = (await database.sessions.toArray()).filter(({ id, importedId }) =>
    [id, importedId].includes(session.id),
  );
  for (const { id, createdAt } of namesakes) {
    const contents = await readSessionContents(id);
    const isSame = createdAt === session.createdAt || captures.length === 0;
    if (isSame || findTwins(captures, contents.captures).size > 0) return contents;
  }

  if (!captures[0]) return undefined;
  const holder = await database.captures.get(captures[0].id);
  for (const id of new Set([holder?.sessionId, (await currentDesk())?.session.id])) {
    const contents = id ? await readSessionContents(id) : undefined;
    if (contents && findTwins(captures, contents.captures).size === captures.length) return contents;
  }
  return undefined;
}
