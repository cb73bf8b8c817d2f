import type { BoardRows } from './board';
import type { Capture } from './capture';
import type { Bearing, Claim } from './claim';
import type { Connection } from './connection';
import type { Filing } from './filing';
import type { Source } from './source';

/**
 * All that an export is made from, whether the database, the mirror or an imported file supplied it.
 * Nothing here is in the trash, and `sources` are those that the session uses. Only the filing is in order.
 */
export interface SessionContents extends Filing {
  captures: Capture[];
  connections: Connection[];
  claims: Claim[];
  bearings: Bearing[];
  sources: Source[];
  /** Another program's file has none. */
  board?: BoardRows;
}

export function usedSourceIds({ captures, claims }: Pick<SessionContents, 'captures' | 'claims'>): Set<string> {
  return new Set([...captures, ...claims].flatMap(({ sourceId }) => sourceId ?? []));
}
