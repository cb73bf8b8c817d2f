import { listSources } from './sources';

/** The titles of the sources that a session quotes, for choosing one. */
export async function sourceChoices(sessionId: string): Promise<{ id: string; name: string }[]> {
  return (await listSources(sessionId))
    .map(({ id, csl, urls, citeKey }) => ({ id, name: csl.title || urls[0] || citeKey }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
