// Zotero's libraries and their collections, and which of them the user has chosen.

import { z } from 'zod';
import { groupBy } from '@/lib/model/group-by';
import type { ZoteroClient } from './client';

/** A key goes into addresses and ids. */
export const keySchema = z.string().regex(/^[A-Z\d]{8}$/);

export const OWN_LIBRARY = 'user';

export interface Collection {
  key: string;
  /** Its parents' names from the top, and then its own. */
  names: string[];
  /** Those of its parents. */
  parentKeys: string[];
}

export interface ZoteroLibrary {
  /** `OWN_LIBRARY`, or a group's number. */
  id: string;
  name: string;
  /** As a tree lists them: each after its parent. */
  collections: Collection[];
}

export interface ChosenLibrary extends ZoteroLibrary {
  /** With their subcollections. Absent where the whole library is chosen. */
  chosenKeys?: string[];
}

export interface ZoteroChoice {
  port: number;
  libraries: ChosenLibrary[];
}

const groupsSchema = z.array(z.object({ id: z.int(), data: z.object({ name: z.string() }) }));

const collectionsSchema = z.array(
  z.object({
    key: keySchema,
    data: z.object({ name: z.string(), parentCollection: z.unknown().optional(), deleted: z.unknown().optional() }),
  }),
);

export const apiPathOf = (libraryId: string): string => (libraryId === OWN_LIBRARY ? 'users/0' : `groups/${libraryId}`);

/** What ARGUS knows an item by for good. */
export const entryIdOf = (libraryId: string, key: string): string => `zotero/${libraryId}/${key}`;

async function collectionsOf(client: ZoteroClient, libraryId: string): Promise<Collection[]> {
  const byName = new Intl.Collator(undefined, { numeric: true });
  const rows = (await client.get(`${apiPathOf(libraryId)}/collections`, collectionsSchema))
    .filter(({ data }) => !data.deleted)
    .sort((a, b) => byName.compare(a.data.name, b.data.name));
  const children = groupBy(new Map(rows.map((row) => [row.key, row])).values(), ({ data }) =>
    String(data.parentCollection || ''),
  );
  const below = (names: string[], parentKeys: string[]): Collection[] =>
    (children.get(parentKeys.at(-1) ?? '') ?? []).flatMap(({ key, data }) => {
      const collection = { key, names: [...names, data.name], parentKeys };
      return [collection, ...below(collection.names, [...parentKeys, key])];
    });
  return below([], []);
}

/** The user's own comes first. */
export async function listLibraries(client: ZoteroClient): Promise<ZoteroLibrary[]> {
  const groups = (await client.get('users/0/groups', groupsSchema)).map(({ id, data }) => ({
    id: String(id),
    name: data.name,
  }));
  const libraries: ZoteroLibrary[] = [];
  for (const { id, name } of [{ id: OWN_LIBRARY, name: 'My Library' }, ...groups])
    libraries.push({ id, name, collections: await collectionsOf(client, id) });
  return libraries;
}

/** `ticked` holds libraries' ids, and collections as `ID/KEY`. */
export function chosenOf(libraries: ZoteroLibrary[], ticked: ReadonlySet<string>): ChosenLibrary[] {
  return libraries.flatMap((library): ChosenLibrary[] => {
    if (ticked.has(library.id)) return [library];
    const chosenKeys = library.collections
      .filter(({ key, parentKeys }) => [key, ...parentKeys].some((each) => ticked.has(`${library.id}/${each}`)))
      .map(({ key }) => key);
    return chosenKeys.length > 0 ? [{ ...library, chosenKeys }] : [];
  });
}
