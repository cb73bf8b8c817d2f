import { withMatch } from '@/lib/exchange/store/plan-sources';
import type { Change } from '@/lib/model/change';
import type { Source } from '@/lib/model/source';
import { SourceIndex } from '@/lib/sources/source-index';
import type { Changes } from '@/lib/store/changes';

/** By its id in the restored library: the id of this library's record of the same work. */
export type SourceAliases = Map<string, string>;

/** Whether one record can stand for both, with no correction of the user's lost. */
function canStandFor(own: Source, source: Source): boolean {
  const index = new SourceIndex();
  index.add(own);
  const disagree = (field: string): boolean =>
    !!own.corrected?.includes(field) && JSON.stringify(own.csl[field]) !== JSON.stringify(source.csl[field]);
  return !!index.find(source) && !source.corrected?.some(disagree);
}

/**
 * Adds sources that the library lacks by id. A work that it has under the same cite key gets no second record.
 * One that it has under another key does, since a draft may cite either.
 */
export async function restoreSources(changes: Changes, sources: Source[], aliases: SourceAliases): Promise<void> {
  const holderOf = (citeKey: string): Promise<Source | undefined> => changes.tables.sources.where({ citeKey }).first();
  const records = sources.map(async (source) => {
    const own = await holderOf(source.citeKey);
    if (own && canStandFor(own, source)) {
      aliases.set(source.id, own.id);
      return withMatch(own, { id: own.id, account: source });
    }
    let { citeKey } = source;
    const isTaken = async (): Promise<boolean> =>
      sources.some((other) => other.citeKey === citeKey) || !!(await holderOf(citeKey));
    for (let number = 2; own && (await isTaken()); number += 1) citeKey = `${source.citeKey}-${number}`;
    return { ...source, citeKey };
  });
  await changes.putAll('sources', await Promise.all(records));
}

export function withOwnSource(change: Change, aliases: SourceAliases): Change {
  const sourceId = change.row && 'sourceId' in change.row && aliases.get(change.row.sourceId ?? '');
  return sourceId ? ({ ...change, row: { ...change.row, sourceId } } as Change) : change;
}
