import type { SessionContents } from '@/lib/model/session-contents';
import { TAGGED_TABLES, type Tagged, type TaggedTable, withImportedTags } from '@/lib/model/tag';
import { slicesOf } from '@/lib/store/batches';
import { database } from '@/lib/store/database';
import type { PlannedRows } from './planned-library';

/** What a file has for a capture or source that the library has already. */
export interface Tagging {
  table: TaggedTable;
  id: string;
  tags: string[];
}

/** Only for the rows that would gain a tag. `ids` leads from the file's rows to the library's. */
export async function planTaggings(
  contents: SessionContents,
  ids: Map<string, string>,
  added: PlannedRows,
): Promise<Tagging[]> {
  const taggings: Tagging[] = [];
  for (const table of TAGGED_TABLES) {
    const wanted = new Map<string, string[]>();
    for (const { id, tags } of contents[table]) {
      const ownId = ids.get(id);
      if (ownId && tags) wanted.set(ownId, [...(wanted.get(ownId) ?? []), ...tags]);
    }
    for (const { id } of added[table] ?? []) wanted.delete(id);
    for (const slice of slicesOf([...wanted])) {
      const held = await database[table].bulkGet(slice.map(([id]) => id));
      for (const [index, [id, tags]] of slice.entries()) {
        // A row that an earlier file of this import brings is not there yet.
        const row: Tagged = held[index] ?? {};
        if (withImportedTags(row, tags) !== row) taggings.push({ table, id, tags });
      }
    }
  }
  return taggings;
}
