import { database } from '../database';
import { findCaptures } from './captures';

/** The titles of the sources that a session quotes, for choosing one. */
export async function sourceChoices(sessionId: string): Promise<{ id: string; name: string }[]> {
  const ids = new Set((await findCaptures(sessionId, {})).flatMap(({ sourceId }) => sourceId ?? []));
  return (await database.sources.bulkGet([...ids]))
    .flatMap((source) => (source ? { id: source.id, name: source.csl.title || source.urls[0] || source.citeKey } : []))
    .sort((a, b) => a.name.localeCompare(b.name));
}
