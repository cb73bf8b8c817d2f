import type { Capture } from '@/lib/model/capture';
import { TAGGED_TABLES, type Tagged, type TaggedTable, tagKey, tagMatcher } from '@/lib/model/tag';
import { database, type Tables } from '../database';

const PAGE_ROWS = 500;

/** Every spelling of every tag in a table. It reads the index alone, in short pages, so a key press never waits. */
export async function tagSpellings(table: TaggedTable, tables: Tables = database): Promise<string[]> {
  const names: string[] = [];
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page = (await tables[table].where('tags').above(after).limit(PAGE_ROWS).uniqueKeys()) as string[];
    names.push(...page);
    after = page[PAGE_ROWS - 1];
  }
  return names;
}

export async function hasAnyTag(): Promise<boolean> {
  const firsts = await Promise.all(TAGGED_TABLES.map((table) => database[table].orderBy('tags').limit(1).keys()));
  return firsts.flat().length > 0;
}

/** Gives the ids of the sources with a tag, among those of all the captures shown to it so far. It reads each once. */
export function taggedSourceFinder(tag: string): (captures: Capture[]) => Promise<ReadonlySet<string>> {
  const [read, tagged, hasIt] = [new Set<string>(), new Set<string>(), tagMatcher(tag)];
  return async (captures) => {
    const ids = [...new Set(captures.flatMap(({ sourceId }) => (sourceId && !read.has(sourceId) ? sourceId : [])))];
    for (const id of ids) read.add(id);
    for (const source of await database.sources.bulkGet(ids)) if (source && hasIt(source)) tagged.add(source.id);
    return tagged;
  };
}

/** For each capture, its own tags and then its source's. */
export async function withSourceTags(captures: Capture[]): Promise<Tagged[]> {
  const sources = await getTagged('sources', [...new Set(captures.flatMap(({ sourceId }) => sourceId ?? []))]);
  const ofSource = new Map(sources.map(({ id, tags }) => [id, tags]));
  return captures.map(({ tags = [], sourceId = '' }) => ({ tags: [...tags, ...(ofSource.get(sourceId) ?? [])] }));
}

/** Those that still exist. */
export async function getTagged(table: TaggedTable, ids: string[]): Promise<(Tagged & { id: string })[]> {
  const rows: ((Tagged & { id: string }) | undefined)[] = [];
  for (let start = 0; start < ids.length; start += PAGE_ROWS)
    rows.push(...(await database[table].bulkGet(ids.slice(start, start + PAGE_ROWS))));
  return rows.filter((row) => row !== undefined);
}

/** The rows of a table that have any tag. */
export async function everyTagged(table: TaggedTable): ReturnType<typeof getTagged> {
  return getTagged(table, [...new Set(await database[table].orderBy('tags').primaryKeys())]);
}

export interface TagCount {
  name: string;
  key: string;
  count: number;
}

/** Each tag of these rows once, with the number of rows that have it, the most used first. */
export function countTags(rows: Tagged[]): TagCount[] {
  const counts = new Map<string, TagCount>();
  const bySpelling = new Map<string, TagCount>();
  function countOf(name: string): TagCount {
    const key = bySpelling.get(name)?.key ?? tagKey(name);
    const known = counts.get(key) ?? { name, key, count: 0 };
    counts.set(key, known);
    bySpelling.set(name, known);
    return known;
  }
  for (const { tags = [] } of rows) for (const known of new Set(tags.map(countOf))) known.count += 1;
  return [...counts.values()].sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1));
}
