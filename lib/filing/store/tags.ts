import type { Absorbed, Source } from '@/lib/model/source';
import {
  hasTag,
  TAGGED_TABLES,
  type TagEdit,
  type TaggedTable,
  tagKey,
  tagsProblem,
  tidyTags,
  withTagEdit,
} from '@/lib/model/tag';
import { inBatches } from '@/lib/store/batches';
import type { Command } from '@/lib/store/commit';
import { type Tables, tableOf } from '@/lib/store/database';
import { tagSpellings } from '@/lib/store/queries/tags';
import { Refusal } from '@/lib/text/refusal';

/** Renames the tag in the records that a source has absorbed too, or a split would give it to the wrong work. */
function renamedInAbsorbed(source: Source, edit: TagEdit): Pick<Source, 'absorbed'> {
  const { add = [], remove = [] } = edit;
  if (!source.absorbed || !add.some((name) => remove.includes(name))) return {};
  const held = remove.filter((name) => hasTag(source, name));
  function renamed(record: Absorbed): Absorbed {
    if (!held.some((name) => hasTag(record, name))) return record;
    const gave = { tags: record.gaveTags };
    const { tags } = withTagEdit(gave, held.every((name) => hasTag(gave, name)) ? edit : { remove });
    const { gaveTags, ...rest } = withTagEdit(record, edit);
    return { ...rest, ...(tags && { gaveTags: tags }) };
  }
  return { absorbed: Object.fromEntries(Object.entries(source.absorbed).map(([id, record]) => [id, renamed(record)])) };
}

/** A row that has been deleted meanwhile is passed over. */
export function editTags(table: TaggedTable, ids: string[], edit: TagEdit): Command {
  return {
    label: edit.add?.length ? 'Add tag' : 'Remove tag',
    async run(changes) {
      const rows = (await tableOf(changes.tables, table).bulkGet(ids)).filter((row) => row !== undefined);
      const edited = rows.map((row) => {
        const next = withTagEdit(row, edit);
        // A merge can leave a row with more than the limit, and its tags can still be renamed and removed.
        const problem = (next.tags?.length ?? 0) > (row.tags?.length ?? 0) && tagsProblem(next.tags ?? []);
        if (problem) throw new Refusal(`${problem}.`);
        return 'citeKey' in row ? { ...next, ...renamedInAbsorbed(row, edit) } : next;
      });
      await changes.putAll(table, edited);
    },
  };
}

/** Edits each capture and source that has a tag which the edit removes. */
function everywhere(label: string, edit: TagEdit): Command {
  const keys = new Set(edit.remove?.map(tagKey));
  const spellings = new Map<TaggedTable, string[]>();
  async function batchesLeft(tables: Tables): Promise<Command[]> {
    const batches: Command[] = [];
    for (const table of TAGGED_TABLES) {
      const names =
        spellings.get(table) ?? (await tagSpellings(table, tables)).filter((name) => keys.has(tagKey(name)));
      spellings.set(table, names);
      const outdated = names.filter((name) => !edit.add?.includes(name));
      const found = await Promise.all(outdated.map((name) => tables[table].where('tags').equals(name).primaryKeys()));
      batches.push(...inBatches([...new Set(found.flat())], (ids) => editTags(table, ids, edit)));
    }
    return batches;
  }
  return {
    label,
    bulk: batchesLeft,
    async run(changes) {
      for (const batch of await batchesLeft(changes.tables)) await batch.run(changes);
    },
  };
}

/** Where the new name is a tag already, the two become one, in the new spelling. */
export function renameTag(name: string, typed: string): Command {
  const add = tidyTags([typed]);
  const problem = add.length === 1 ? tagsProblem(add) : 'A tag needs a name, with no semicolon in it';
  if (problem) throw new Refusal(`${problem}.`);
  return everywhere('Rename tag', { add, remove: [name, ...add] });
}

export function removeTagEverywhere(name: string): Command {
  return everywhere('Remove tag everywhere', { remove: [name] });
}
