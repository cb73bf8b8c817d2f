import type { Capture } from '@/lib/model/capture';
import type { Sighting } from '@/lib/model/source';
import { contradicts } from '@/lib/model/sources/contradiction';
import { identityKeys, isSameWork } from '@/lib/model/sources/identity';
import { database } from '../database';
import { findCaptures } from './captures';
import { currentDesk } from './filing';
import { publisherUrl } from './proxies';

/** The active session's quotes from a work, under whatever address or file name they were taken. */
export async function quotesOfWork(sighting: Sighting): Promise<Capture[]> {
  const keys = identityKeys({ ...sighting, url: await publisherUrl(sighting.url) });
  const [desk, holders] = await Promise.all([
    currentDesk(),
    database.sources.where('keys').anyOf(keys).distinct().toArray(),
  ]);
  if (!desk) return [];
  const sources = holders.filter((source) => isSameWork(source, keys) && !contradicts(sighting, source));
  const captures = await Promise.all(sources.map(({ id }) => findCaptures(desk.session.id, { sourceId: id })));
  return captures.flat().filter(({ kind }) => kind === 'quote');
}
