import type { Claim } from '@/lib/model/claim';
import {
  activePlace,
  type Filing,
  inOrder,
  lastWorkedOnFirst,
  type Place,
  POSITION_ID,
  type Position,
  type Session,
} from '@/lib/model/filing';
import { Refusal } from '@/lib/text/refusal';
import { database, snapshot, type Tables } from '../database';

/** The active session, and where in it captures go now. */
export type ActiveFiling = Filing & Place & { position: Position; claim?: Claim };

export async function readFiling(tables: Tables, session: Session): Promise<Filing> {
  const [themes, subtopics] = await Promise.all([
    tables.themes.where('sessionId').equals(session.id).toArray(),
    tables.subtopics.where('sessionId').equals(session.id).toArray(),
  ]);
  return { session, themes: inOrder(themes), subtopics: inOrder(subtopics) };
}

export async function readActiveFiling(tables: Tables): Promise<ActiveFiling | undefined> {
  const position = await tables.position.get(POSITION_ID);
  const session = position && (await tables.sessions.get(position.sessionId));
  if (!session) return undefined;
  const filing = await readFiling(tables, session);
  const place = activePlace(filing, position);
  const { activeClaim } = position;
  const claim =
    activeClaim && activeClaim.themeId === place?.theme.id ? await tables.claims.get(activeClaim.id) : undefined;
  return place && { ...filing, ...place, position, claim: claim?.sessionId === session.id ? claim : undefined };
}

export async function requireActiveFiling(tables: Tables): Promise<ActiveFiling> {
  const activeFiling = await readActiveFiling(tables);
  if (!activeFiling) throw new Refusal('The library is still opening. Try again in a moment.');
  return activeFiling;
}

/** Nothing only in the moment before a new library has its first session. */
export function currentFiling(): Promise<ActiveFiling | undefined> {
  return snapshot(readActiveFiling);
}

export function filingOf(sessionId: string): Promise<Filing | undefined> {
  return snapshot(async (tables) => {
    const session = await tables.sessions.get(sessionId);
    return session && readFiling(tables, session);
  });
}

export async function allSessions(): Promise<Session[]> {
  return lastWorkedOnFirst(await database.sessions.toArray());
}
