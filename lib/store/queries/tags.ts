import { type Tagged, type TaggedTable, tagKey } from '@/lib/model/tag';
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

export async function hasAnyTag(table: TaggedTable): Promise<boolean> {
  return (await database[table].orderBy('tags').limit(1).keys()).length > 0;
}

/** Those that still exist. */
export async function getTagged(table: TaggedTable, ids: string[]): Promise<(Tagged & { sessionId?: string })[]> {
  const rows: (Tagged | undefined)[] = [];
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

/** Each tag of these rows once, the most used first. */
export function countTags(rows: Tagged[]): TagCount[] {
  const counts = new Map<string, TagCount>();
  for (const name of rows.flatMap(({ tags = [] }) => tags)) {
    const key = tagKey(name);
    const known = counts.get(key) ?? { name, key, count: 0 };
    known.count += 1;
    counts.set(key, known);
  }
  return [...counts.values()].sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1));
}
