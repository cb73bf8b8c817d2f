// Fetches the items of a library. A record is Zotero's own CSL-JSON, so it cites here as it does there.

import { z } from 'zod';
import { describeProblem, FIRST_FAULT } from '@/lib/model/fields';
import { groupBy } from '@/lib/model/group-by';
import type { ZoteroClient } from './client';
import { apiPathOf, type ChosenLibrary, keySchema } from './libraries';

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');

const itemSchema = z
  .object({
    key: keySchema,
    links: z
      .object({ enclosure: z.object({ href: z.unknown(), length: z.number() }).partial() })
      .partial()
      .optional(),
    data: z.object({
      itemType: z.string(),
      parentItem: text,
      deleted: z.unknown().optional(),
      dateAdded: text,
      collections: z.array(z.string()).default([]),
      tags: z.array(z.object({ tag: z.string() })).default([]),
      title: text,
      url: text,
      extra: text,
      citationKey: text,
      note: text,
      linkMode: text,
      contentType: text,
      filename: text,
      path: text,
      annotationType: text,
      annotationText: text,
      annotationComment: text,
      annotationPageLabel: text,
      annotationPosition: text,
    }),
  })
  .transform(({ key, links, data }) => ({ key, file: links?.enclosure, ...data }));
export type Item = z.infer<typeof itemSchema>;

const cslItemsSchema = z.array(z.record(z.string(), z.unknown()));

/** An item that is a work, as against a note, an attachment or an annotation. */
export type ZoteroWork = Item & { csl: Record<string, unknown> };

export interface LibraryItems {
  library: ChosenLibrary;
  works: ZoteroWork[];
  /** Of the whole library, since Zotero lists no annotations by collection. */
  attachments: Item[];
  notes: Item[];
  annotations: Item[];
  /** Each names an item that could not be read, and the cause. */
  skipped: [row: string, cause: string][];
}

const ONLY_WORKS = 'itemType=-attachment&itemType=-note&itemType=-annotation';

/** On an item that ARGUS sent before anyone had checked it. While it has the tag, it is no record of the user's own. */
export const UNCONFIRMED_TAG = 'ARGUS: unconfirmed';

export const CITE_KEY_LINE = /^citation[ -]key[ \t]*:[ \t]*(\S+)[ \t]*$/im;

/** Before Zotero had a field for it, Better BibTeX kept the key in Extra. */
export const citeKeyOf = ({ citationKey, extra }: Pick<Item, 'citationKey' | 'extra'>): string =>
  citationKey.trim() || (CITE_KEY_LINE.exec(extra)?.[1] ?? '');

function itemsIn(rows: unknown[], skipped: LibraryItems['skipped']): Item[] {
  return rows.flatMap((row) => {
    const { data: item, error } = itemSchema.safeParse(row, FIRST_FAULT);
    if (error) skipped.push([`Item ${Object(Object(row).data).title ?? Object(row).key}`, describeProblem(error)]);
    return item ?? [];
  });
}

/**
 * Zotero starts its exporter once for `format=csljson`, and once for every item for `include=csljson`. The former is in
 * an order of its own, and names an item by its cite key or else by an address that ends in its key. So only an item
 * that this leaves in doubt, as where two share a cite key, is asked for by itself.
 */
async function withRecords(
  client: ZoteroClient,
  libraryId: string,
  query: string,
  items: Item[],
): Promise<ZoteroWork[]> {
  if (items.length === 0) return [];
  const records = await client.get(`${query}&format=csljson`, cslItemsSchema);
  const byName = groupBy(records, ({ id }) => String(id).replace(/^https?:.*\//, ''));
  const sharing = groupBy(items, citeKeyOf);
  const works: ZoteroWork[] = [];
  for (const item of items) {
    const isOnlyHolder = sharing.get(citeKeyOf(item))?.length === 1;
    let found = byName.get(item.key) ?? (isOnlyHolder ? byName.get(citeKeyOf(item)) : undefined);
    if (found?.length !== 1) {
      const exported = z.object({ csljson: z.string().transform((json) => cslItemsSchema.parse(JSON.parse(json))) });
      found = (await client.get(`${apiPathOf(libraryId)}/items/${item.key}?include=csljson`, exported)).csljson;
    }
    works.push({ ...item, csl: found[0] ?? {} });
  }
  return works;
}

type Report = (done: number) => unknown;

export async function fetchWorks(
  client: ZoteroClient,
  { id, chosenKeys }: Pick<ChosenLibrary, 'id' | 'chosenKeys'>,
  { withTrash = false, onProgress }: { withTrash?: boolean; onProgress?: Report },
): Promise<Pick<LibraryItems, 'works' | 'skipped'>> {
  const scopes = chosenKeys?.map((key) => `${apiPathOf(id)}/collections/${key}`) ?? [apiPathOf(id)];
  const works = new Map<string, ZoteroWork>();
  const skipped: LibraryItems['skipped'] = [];
  for (const [index, scope] of scopes.entries()) {
    const path = `${scope}/items/top?${ONLY_WORKS}${withTrash ? '&includeTrashed=1' : ''}`;
    for await (const { rows, query, done } of client.pages(path)) {
      for (const work of await withRecords(client, id, query, itemsIn(rows, skipped))) works.set(work.key, work);
      onProgress?.((index + done) / scopes.length);
    }
  }
  return { works: [...works.values()], skipped };
}

export async function fetchItems(client: ZoteroClient, library: ChosenLibrary, report: Report): Promise<LibraryItems> {
  const { works, skipped } = await fetchWorks(client, library, { onProgress: (done) => report(done / 2) });
  const children: Item[][] = [];
  for (const type of ['attachment', 'note', 'annotation']) {
    const items: Item[] = [];
    for await (const { rows, done } of client.pages(`${apiPathOf(library.id)}/items?itemType=${type}`)) {
      items.push(...itemsIn(rows, skipped).filter(({ deleted }) => !deleted));
      report((3 + children.length + done) / 6);
    }
    children.push(items);
  }
  const [attachments = [], notes = [], annotations = []] = children;
  return { library, works, attachments, notes, annotations, skipped };
}
