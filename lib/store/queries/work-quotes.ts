import type { Capture } from '@/lib/model/capture';
import type { Sighting } from '@/lib/model/source';
import { identityKeys } from '@/lib/model/sources/identity';
import { database } from '../database';
import { findCaptures } from './captures';
import { currentDesk } from './filing';

/** The active session's quotes from a work, under whatever address or file name they were taken. */
export async function quotesOfWork(sighting: Sighting): Promise<Capture[]> {
  const [desk, sourceIds] = await Promise.all([
    currentDesk(),
    database.sources.where('keys').anyOf(identityKeys(sighting)).primaryKeys(),
  ]);
  if (!desk) return [];
  const captures = await Promise.all(
    [...new Set(sourceIds)].map((sourceId) => findCaptures(desk.session.id, { sourceId })),
  );
  return captures.flat().filter(({ kind }) => kind === 'quote');
}
