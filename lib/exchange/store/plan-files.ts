// An entry of a bibliography may come with a file that the library has under another source.

import type { Source } from '@/lib/model/source';
import { areKeptApart, areParts } from '@/lib/sources/same-work';
import { isListed } from '@/lib/sources/standing';
import type { Imported } from '../read/imported';

const isFileKey = (key: string): boolean => key.startsWith('fingerprint:');
const isEntry = (source: Source): boolean => isListed(source, ['bibliography']);

/** By the key of each file. An import without attachments asks for none. */
export function fileHolders({ attachments }: Imported, sources: Map<string, Source>): Map<string, Source> {
  const all = attachments?.length ? [...sources.values()] : [];
  return new Map(all.flatMap((source) => source.keys.filter(isFileKey).map((key) => [key, source])));
}

/** A book's PDF that an earlier entry has must not make one work of two chapters. */
export function withoutOthersFiles(imported: Imported, holders: Map<string, Source>): Imported {
  if (holders.size === 0) return imported;
  const sources = imported.contents.sources.map((source) => {
    const isOthers = (holder: Source | undefined): boolean => !!holder && isEntry(holder) && areParts(holder, source);
    return { ...source, keys: source.keys.filter((key) => !isOthers(holders.get(key))) };
  });
  return { ...imported, contents: { ...imported.contents, sources } };
}

export interface Merge {
  keptId: string;
  other: Source;
}

/** What was read from an entry's file before the two were known to belong together goes into the entry's source. */
export function planMerges(
  entries: Source[],
  ids: Map<string, string>,
  holders: Map<string, Source>,
  sources: Map<string, Source>,
): Merge[] {
  const takenIds = new Set(ids.values());
  return entries.filter(isEntry).flatMap((entry) =>
    entry.keys.flatMap((key) => {
      const [other, keptId = ''] = [holders.get(key), ids.get(entry.id)];
      if (!other || takenIds.has(other.id) || isEntry(other) || areKeptApart(sources.get(keptId) ?? entry, other))
        return [];
      takenIds.add(other.id);
      return { keptId, other };
    }),
  );
}
