import { newId } from '@/lib/model/ids';
import { pageKey } from '@/lib/model/page-key';
import type { Sighting, Source } from '@/lib/model/source';
import { now } from '@/lib/model/time';
import type { Changes } from '../changes';

/** The library's record of the work, made if it has none. A source outlives the undoing of its first capture. */
export async function ensureSource(changes: Changes, { kind, url, title, csl }: Sighting): Promise<Source> {
  const key = `url:${pageKey(url)}`;
  const known = await changes.tables.sources.where('keys').equals(key).first();
  if (known) return known;
  const id = newId('src');
  const source = {
    id,
    kind,
    citeKey: id,
    csl: csl ?? { type: 'webpage', title },
    keys: [key],
    urls: [url],
    createdAt: now(),
  };
  await changes.outsideUndo(() => changes.put('sources', source));
  return source;
}
