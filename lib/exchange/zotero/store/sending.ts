// Gives Zotero the sources that it lacks. It puts them where its own window stands, as it does for its browser extension.

import { z } from 'zod';
import { groupBy } from '@/lib/model/group-by';
import type { Source } from '@/lib/model/source';
import { oldestFirst } from '@/lib/model/time';
import { describeDoubtful, standingOf } from '@/lib/sources/standing';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { type Command, commit } from '@/lib/store/commit';
import { listSources } from '@/lib/store/queries/sources';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { ZoteroClient } from '../client';
import { citeKeyOf, fetchWorks, UNCONFIRMED_TAG, type ZoteroWork } from '../items';
import { itemOf, lackingAmong } from '../lacking';
import { entryIdOf, keySchema, listLibraries, OWN_LIBRARY } from '../libraries';

/** Zotero saves one item after another before it answers, so this keeps progress and Cancel prompt. */
const ITEMS_AT_ONCE = 25;

/** What Zotero calls the user's own library within its database. */
const OWN_LIBRARY_NUMBER = 1;

const targetSchema = z.object({
  libraryID: z.number(),
  libraryName: z.string(),
  libraryEditable: z.boolean(),
  /** Of the collection, if one is selected. */
  id: z.number().nullish(),
  name: z.string(),
});

const savedSchema = z.array(
  z.object({ key: keySchema, citationKey: z.string().default(''), extra: z.string().default('') }),
);

export interface Lack {
  ids: string[];
  /** The first few. */
  titles: string[];
  /** Such as "2 unconfirmed, 1 incomplete", and empty where all is well. */
  doubtful: string;
}

export interface SendingPreview {
  /** The library or collection that is selected in Zotero. */
  target: string;
  session: Lack;
  all: Lack;
}

export interface SendingOutcome {
  sent: number;
  failure?: string;
}

const TITLES_SHOWN = 200;

interface Comparison {
  client: ZoteroClient;
  target: string;
  /** What Zotero's window calls it. */
  rowId: string;
  libraryId?: string;
  lacking: Source[];
}

/** An item in Zotero's trash, or in any group, counts as held: the user has put it there. */
async function compare(port: number): Promise<Comparison> {
  const client = await ZoteroClient.connect(port);
  const selected = await client.post('getSelectedCollection', 'application/json', '{}', targetSchema);
  const { libraryID, libraryName, libraryEditable, id, name } = selected;
  // Zotero would put them into My Library without a word.
  if (!libraryEditable)
    throw new Refusal(`“${libraryName}” is read-only. In Zotero, select a library or collection that you can edit.`);
  const libraries = await listLibraries(client);
  const works = new Map<string, ZoteroWork[]>();
  for (const library of libraries)
    works.set(library.id, (await fetchWorks(client, library, { withTrash: true })).works);
  const namesakes = libraries.filter((library) => library.id !== OWN_LIBRARY && library.name === libraryName);
  return {
    client,
    target: name === libraryName ? name : `${libraryName} › ${name}`,
    rowId: id ? `C${id}` : `L${libraryID}`,
    libraryId: libraryID === OWN_LIBRARY_NUMBER ? OWN_LIBRARY : namesakes[1] ? undefined : namesakes[0]?.id,
    lacking: lackingAmong(oldestFirst(await listSources()), works),
  };
}

export async function previewSending(port: number, sessionId: string): Promise<SendingPreview> {
  const { target, lacking } = await compare(port);
  const quotedIds = new Set((await listSources(sessionId)).map(({ id }) => id));
  const lackOf = (sources: Source[]): Lack => ({
    ids: sources.map(({ id }) => id),
    titles: sources.slice(0, TITLES_SHOWN).map((source) => itemOf(source).title ?? ''),
    doubtful: describeDoubtful(sources),
  });
  return { target, session: lackOf(lacking.filter(({ id }) => quotedIds.has(id))), all: lackOf(lacking) };
}

/** Each source learns its item, and so stays that item's whatever is changed on either side. It is no step of Undo. */
function tieToItems(sources: Source[], entryIds: Map<string, string>): Command {
  return {
    async run(changes) {
      for (const { id, citeKey } of sources) {
        const [source, entryId] = [await changes.tables.sources.get(id), entryIds.get(citeKey)];
        if (source && entryId) await changes.update('sources', [id], { keys: [...source.keys, `entry:${entryId}`] });
      }
      await markKeysExported(sources.map(({ citeKey }) => citeKey)).run(changes);
    },
  };
}

/** Zotero reads no tags from CSL-JSON. Every version takes them as one text, in which a comma ends a tag. */
function tagsToSend(source: Source): string {
  const tags = (source.tags ?? []).map((tag) => tag.replace(/ ?, ?/g, ' '));
  return [...tags, ...(standingOf(source).unconfirmed.length > 0 ? [UNCONFIRMED_TAG] : [])].join(', ');
}

/** Zotero tags all that came in one request alike, so only sources with the same tags go together. */
function batchesOf(sources: Source[]): Source[][] {
  return [...groupBy(sources, tagsToSend).values()].flatMap((alike) =>
    Array.from({ length: Math.ceil(alike.length / ITEMS_AT_ONCE) }, (_, index) =>
      alike.slice(index * ITEMS_AT_ONCE, (index + 1) * ITEMS_AT_ONCE),
    ),
  );
}

/**
 * Compares once more, since Zotero or another window may have gained some of them after the preview. `goesOn` hears the
 * share that is done, and answers whether to send more.
 */
export async function sendSources(
  port: number,
  { ids, target }: { ids: string[]; target: string },
  goesOn: (done: number) => boolean | Promise<boolean>,
): Promise<SendingOutcome> {
  let sent = 0;
  async function send(): Promise<SendingOutcome> {
    const { client, rowId, libraryId, lacking, target: selected } = await compare(port);
    if (selected !== target) throw new Refusal(`Zotero now has “${selected}” selected. Send again to put them there.`);
    const wantedIds = new Set(ids);
    const sources = lacking.filter(({ id }) => wantedIds.has(id));
    for (const batch of batchesOf(sources)) {
      if (!(await goesOn(sent / sources.length))) break;
      // Zotero takes a session's name once only, and would parse a body that is called JSON before its importer saw it.
      const body = JSON.stringify(batch.map(itemOf));
      const sessionID = crypto.randomUUID();
      const saved = await client.post(`import?session=${sessionID}`, 'text/plain', body, savedSchema);
      sent += batch.length;
      const entryIds = libraryId ? saved.map((item) => [citeKeyOf(item), entryIdOf(libraryId, item.key)] as const) : [];
      await commit(tieToItems(batch, new Map(entryIds)));
      const [tags] = batch.map(tagsToSend);
      if (!tags) continue;
      const tagging = JSON.stringify({ sessionID, target: rowId, tags });
      await client.post('updateSession', 'application/json', tagging, z.unknown());
    }
    return { sent };
  }
  return await navigator.locks.request('sending to Zotero', () =>
    send().catch((error: unknown) => ({ sent, failure: messageOf(error) })),
  );
}
