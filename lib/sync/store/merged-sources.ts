// What a merge does to sources, once all its rows have arrived.
import { conflictsIn } from '@/lib/model/merge/merge-states';
import { bySeniority } from '@/lib/model/rules';
import type { Source } from '@/lib/model/source';
import { addressOf, urlKey } from '@/lib/sources/identity';
import { joined } from '@/lib/sources/record';
import { areOneWork } from '@/lib/sources/source-index';
import { holderOf } from '@/lib/sources/store/sources';
import type { Changes } from '@/lib/store/changes';
import type { Stored } from '@/lib/store/database';
import { asChange } from '@/lib/store/states';

/** The quotes that were taken at an address while another computer split it off go where the others went. */
export async function followSplit(changes: Changes, sourceId: string, url: string): Promise<void> {
  const [source, heir] = [await changes.tables.sources.get(sourceId), await holderOf(changes, urlKey(url))];
  const isThere = (other: string): boolean => addressOf(other) === addressOf(url);
  if (!source || !heir || source.urls.some(isThere)) return;
  const strays = changes.tables.captures
    .where('sourceId')
    .equals(sourceId)
    .filter((capture) => isThere(capture.url));
  await changes.update('captures', await strays.primaryKeys(), { sourceId: heir.id });
}

/**
 * A source's keys are the union of both sides', so one that was split off on one side is back. That must not make the
 * two one again. Answers whether this was the case.
 */
async function keepSplit(changes: Changes, source: Stored<Source>, other: Source): Promise<boolean> {
  const versions = source.stamps?.parts?.keys ?? [];
  const isDisputed = (key: string): boolean =>
    versions.length > 1 && versions.some(({ value }) => ![value].flat().includes(key));
  const shared = source.keys.filter((key) => other.keys.includes(key));
  if (shared.length === 0 || !shared.every(isDisputed)) return false;
  const leaving = source.urls.filter((url) => shared.includes(urlKey(url)));
  await changes.update('sources', [source.id], {
    keys: source.keys.filter((key) => !shared.includes(key)),
    urls: source.urls.filter((url) => !leaving.includes(url)),
  });
  for (const url of leaving) await followSplit(changes, source.id, url);
  return true;
}

/** Two computers that each captured from one paper have a record each. The older stays, wherever this runs. */
export async function joinRecords(changes: Changes, ids: string[]): Promise<void> {
  const { sources } = changes.tables;
  const alikeTo = async ({ id, keys, citeKey }: Source): Promise<string[]> => {
    const lookups = [sources.where({ citeKey }), ...keys.map((key) => sources.where('keys').equals(key))];
    return [...new Set((await Promise.all(lookups.map((found) => found.primaryKeys()))).flat())].filter(
      (other) => other !== id,
    );
  };
  const arrived = (await sources.bulkGet(ids)).filter((source) => source !== undefined);
  const alike = await Promise.all(arrived.map(alikeTo));
  for (const [index, source] of arrived.entries()) {
    let { id } = source;
    for (const otherId of alike[index] ?? []) {
      const pair = (await sources.bulkGet([id, otherId])).filter((each) => each !== undefined).sort(bySeniority);
      const [kept, other] = pair;
      if (!kept || !other || (await keepSplit(changes, kept, other)) || (await keepSplit(changes, other, kept)))
        continue;
      if (!areOneWork(kept, other) || conflictsIn(asChange('sources', other)).length > 0) continue;
      await changes.put('sources', joined(kept, other));
      await changes.merge('sources', other.id, kept.id);
      id = kept.id;
    }
  }
}
