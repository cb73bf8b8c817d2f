import type { Anchor } from './anchor';
import type { Weight } from './weight';

/** All that a page is told about one of its captures. */
export interface Highlight {
  id: string;
  weight: Weight;
  anchor: Anchor;
}

/**
 * What a page showed of a capture. `text` is what now stands in the place of a changed quote, and `parted` an
 * imported quote with the breaks that the page shows between its lines and blocks.
 */
export type PageCheck = { captureId: string } & (
  | { state: 'exact'; parted?: string }
  | { state: 'missing' }
  | { state: 'changed'; text: string }
);

/** A capture that its page no longer showed as it was quoted, and since when. */
export type Drift = Exclude<PageCheck, { state: 'exact' }> & { noticedAt: string };

/** A page that now redirects to another, where its quotes were found. Both are page keys. */
export interface MovedPage {
  from: string;
  to: string;
}
