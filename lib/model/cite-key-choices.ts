import { digest } from '@/lib/text/digest';

/**
 * The keys that a source can have, the best first: the one wanted, then with a letter as bibliographies do, and at last
 * with an ending that its id gives. So `smith2020` goes on as `smith2020b`, and the search is short however many share it.
 */
export function citeKeyChoices(wanted: string, sourceId: string): string[] {
  const endings = ['', ...'bcdefghijklmnopqrstuvwxyz', `-${digest(sourceId).slice(0, 6)}`, `-${digest(sourceId)}`];
  return endings.map((ending) => wanted + ending);
}
