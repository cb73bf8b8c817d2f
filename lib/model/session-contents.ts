import type { Capture } from './capture';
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
  sources: Source[];
}
