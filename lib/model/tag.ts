// Tags on captures and sources. "#Sleep  Loss" and "sleep loss" are one tag, which a row has in one spelling.

import { z } from 'zod';
import { digest } from '@/lib/text/digest';
import { MAX_TAG_LENGTH, MAX_TAGS } from './limits';

/** Neither list is ever empty. Their length has no limit here, since a merge must keep what both sides have. */
export const taggedSchema = z.object({
  /** In the order of their keys. */
  tags: z.array(z.string().min(1).max(MAX_TAG_LENGTH)).optional(),
  /** The `tagId` of each tag that the user took off, so that no import puts it back. */
  removedTags: z.array(z.string()).optional(),
});
export type Tagged = z.infer<typeof taggedSchema>;

export const TAGGED_TABLES = ['captures', 'sources'] as const;
export type TaggedTable = (typeof TAGGED_TABLES)[number];

/** What two spellings of one tag share. A comma counts as a space, since Zotero cannot be sent one. */
export function tagKey(name: string): string {
  return name
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[‐–−]/g, '-')
    .replace(/[\s,]+/g, ' ')
    .replace(/^[# ]+/, '')
    .trim();
}

/** Names a tag without keeping its words. */
export const tagId = (name: string): string => digest(tagKey(name));

/** The tags as they are stored, each once. A semicolon or a line break always ends a tag. */
export function tidyTags(written: string[]): string[] {
  const tags = new Map<string, string>();
  for (const part of written.flatMap((text) => text.split(/[;；\n]/))) {
    const spaced = part
      .toWellFormed()
      .normalize('NFC')
      .replace(/[\s\p{Cc}]+/gu, ' ');
    const name = spaced.replace(/^[#＃, ]+|(?<![, ])[, ]+$/g, '');
    const key = tagKey(name);
    if (key && !tags.has(key)) tags.set(key, name);
  }
  return [...tags.values()];
}

/** The comma of "1,25-dihydroxyvitamin D" parts no tags, but that of "2019,2020" does. */
const LIST_COMMA = /[，、]|,(?!\d)|(?<!(?<![\p{L}\d])\d{1,3}),/u;

/** Whether a tag has ended in what is being typed, whatever comes next. */
export const hasEndOfTag = (typed: string): boolean => /[;；]/.test(typed) || LIST_COMMA.test(`${typed}0`);

/** A list in one line. Where it has semicolons, a comma is part of a tag, as in "Memory, Episodic; Sleep". */
export const splitTags = (list: string): string[] => tidyTags(/[;；]/.test(list) ? [list] : list.split(LIST_COMMA));

/** The reverse of `splitTags`. */
export function joinTags(tags: string[] = []): string {
  if (!tags.some((tag) => /[,，、]/.test(tag))) return tags.join(', ');
  return tags.length > 1 ? tags.join('; ') : `${tags[0]};`;
}

/** Which limit these break, if they are all that a row would have. */
export function tagsProblem(tags: string[]): string | undefined {
  if (tags.some(({ length }) => length > MAX_TAG_LENGTH)) return `A tag can have ${MAX_TAG_LENGTH} characters at most`;
  if (tags.length > MAX_TAGS) return `A capture or source can have ${MAX_TAGS.toLocaleString('en')} tags at most`;
  return undefined;
}

export function hasTag({ tags }: Tagged, name: string): boolean {
  return !!tags && (tags.includes(name) || tags.map(tagKey).includes(tagKey(name)));
}

/** `hasTag` for many rows, which share few spellings. */
export function tagMatcher(name: string): (row: Tagged) => boolean {
  const [key, known] = [tagKey(name), new Map<string, boolean>()];
  const isIt = (tag: string): boolean => known.get(tag) ?? !!known.set(tag, tagKey(tag) === key).get(tag);
  return ({ tags }) => !!tags?.some(isIt);
}

/** By `tagId`: the tag, or false for one that was taken off. */
export type TagStates = Map<string, string | false>;

export function tagStatesOf({ tags = [], removedTags = [] }: Tagged): TagStates {
  return new Map<string, string | false>([
    ...removedTags.map((id) => [id, false] as const),
    ...tags.map((name) => [tagId(name), name] as const),
  ]);
}

/** The reverse of `tagStatesOf`. Equal states give equal rows, in whatever order they came about. */
export function withTagStates<Row extends Tagged>(row: Row, states: TagStates): Row {
  const { tags: _, removedTags: __, ...rest } = row;
  const tags = [...states.values()]
    .flatMap((name) => (name ? { name, key: tagKey(name) } : []))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ name }) => name);
  const removedTags = [...states].flatMap(([id, name]) => (name ? [] : id)).sort();
  return { ...rest, ...(tags.length > 0 && { tags }), ...(removedTags.length > 0 && { removedTags }) } as Row;
}

export interface TagEdit {
  add?: string[];
  remove?: string[];
}

/** As the user asked. A tag that the row has keeps its spelling, unless it is both removed and added. */
export function withTagEdit<Row extends Tagged>(row: Row, { add = [], remove = [] }: TagEdit): Row {
  const states = tagStatesOf(row);
  for (const id of remove.map(tagId)) if (states.has(id)) states.set(id, false);
  for (const name of tidyTags(add)) if (!states.get(tagId(name))) states.set(tagId(name), name);
  return withTagStates(row, states);
}

/** Gives the row itself where a file adds nothing. What the user took off, and what is past a limit, stays out. */
export function withImportedTags<Row extends Tagged>(row: Row, written: string[] = []): Row {
  if (written.length === 0) return row;
  const states = tagStatesOf(row);
  const add = tidyTags(written)
    .filter((name) => name.length <= MAX_TAG_LENGTH && !states.has(tagId(name)))
    .slice(0, Math.max(0, MAX_TAGS - (row.tags?.length ?? 0)));
  return add.length > 0 ? withTagEdit(row, { add }) : row;
}
