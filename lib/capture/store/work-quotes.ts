import type { Capture } from '@/lib/model/capture';
import type { SourceMetadata } from '@/lib/model/source';
import { contradicts } from '@/lib/sources/contradiction';
import { identityKeys, isSameWork } from '@/lib/sources/identity';
import { publisherUrl } from '@/lib/sources/store/confirmed-proxies';
import { database } from '@/lib/store/database';
import { findCaptures } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';

/** The active session's quotes from a work, under whatever address or file name they were taken. */
export async function quotesOfWork(metadata: SourceMetadata): Promise<Capture[]> {
  const keys = identityKeys({ ...metadata, url: await publisherUrl(metadata.url) });
  const [activeFiling, holders] = await Promise.all([
    currentFiling(),
    database.sources.where('keys').anyOf(keys).distinct().toArray(),
  ]);
  if (!activeFiling) return [];
  const sources = holders.filter((source) => isSameWork(source, keys) && !contradicts(metadata, source));
  const captures = await Promise.all(sources.map(({ id }) => findCaptures(activeFiling.session.id, { sourceId: id })));
  return captures.flat().filter(({ kind }) => kind === 'quote');
}
