import { ensureFiled } from '@/lib/filing/store/passages';
import type { Capture } from '@/lib/model/capture';
import { isPdfCopy } from '@/lib/model/copy';
import { groupBy } from '@/lib/model/group-by';
import { type Absorbed, type Source, WORK_OF } from '@/lib/model/source';
import { hasTag, withTagEdit } from '@/lib/model/tag';
import { now } from '@/lib/model/time';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { anyTable } from '@/lib/store/database';
import { Refusal } from '@/lib/text/refusal';
import { isSameValue } from '@/lib/text/same';
import { addressOf, fingerprintKey, identityKeys, urlKey } from '../identity';
import { separableUrls, withTitleKeys, withVariables } from '../record';
import { firstRecord } from './sources';

const fingerprintKeys = (captures: Capture[]): Set<string> =>
  new Set(captures.flatMap(({ anchor }) => (anchor?.fingerprint ? [fingerprintKey(anchor.fingerprint)] : [])));

/** The keys that came with an address: its own, its files', and a merged work's DOI where only it can have brought one. */
function keysLeaving(source: Source, url: string, moving: Capture[], staying: Capture[]): string[] {
  const [theirFiles, ourFiles] = [fingerprintKeys(moving), fingerprintKeys(staying)];
  const ours = source.urls.flatMap((other) =>
    other === url ? [] : identityKeys({ ...source, url: other, title: '' }),
  );
  return source.keys.filter((key) => {
    if (key.startsWith('fingerprint:')) return theirFiles.has(key) && !ourFiles.has(key);
    if (/^(doi|arxiv):/.test(key)) return source.urls.length === 2 && !ours.includes(key);
    return key === urlKey(url) || key.startsWith(`titled:${addressOf(url)} `);
  });
}

type Seen = Pick<Capture, 'url' | 'anchor'> & { id?: string };

/** Stores the two, and moves to `parted` what was quoted from it and the files that it takes along. */
async function part(changes: Changes, kept: Source, parted: Source, isTheirs: (seen: Seen) => boolean): Promise<void> {
  const { captures, claims, copies } = changes.tables;
  const [ofSource, moved] = [{ sourceId: kept.id }, { sourceId: parted.id }];
  await changes.put('sources', kept);
  await changes.put('sources', { ...parted, apartFrom: [kept.id] });
  await changes.update('captures', await captures.where(ofSource).filter(isTheirs).primaryKeys(), moved);
  const quoted = claims.where(ofSource).filter(({ origin }) => !!origin && isTheirs(origin));
  await changes.update('claims', await quoted.primaryKeys(), moved);
  const files = copies
    .where(ofSource)
    .filter((copy) => (isPdfCopy(copy) ? parted.keys.includes(fingerprintKey(copy.hash)) : isTheirs(copy)));
  await changes.update('copies', await files.primaryKeys(), moved);
}

const without = (items: string[] = [], leaving: string[]): string[] => items.filter((item) => !leaving.includes(item));

/** The source as it would be had it never taken this record in. A variable that has changed since stays. */
function withoutRecord(source: Source, recordId: string, record: Absorbed): Source {
  const { [recordId]: _, ...absorbed } = source.absorbed ?? {};
  const borrowed = record.gave.filter((variable) => isSameValue(source.csl[variable], record.csl[variable]));
  const citeKeys = [record.citeKey, ...(record.formerKeys ?? [])];
  const orNothing = (items: string[]): string[] | undefined => (items.length > 0 ? items : undefined);
  const addresses = record.urls.map(addressOf);
  const isShared = (tag: string): boolean => Object.values(absorbed).some((other) => hasTag(other, tag));
  const tags = source.tags?.filter((tag) => !hasTag({ tags: record.gaveTags }, tag) || isShared(tag)) ?? [];
  return {
    ...withVariables({ ...source, titleKeys: [] }, { csl: { type: source.csl.type } }, borrowed),
    formerKeys: orNothing(without(source.formerKeys, citeKeys)),
    unexportedKeys: orNothing(without(source.unexportedKeys, citeKeys)),
    keys: without(source.keys, record.keys),
    tags: orNothing(tags),
    urls: source.urls.filter((url) => !addresses.includes(addressOf(url))),
    notices: borrowed.includes('DOI') ? undefined : source.notices,
    absorbed: Object.keys(absorbed).length > 0 ? absorbed : undefined,
  };
}

/** Takes back a merge, however long ago it was made. Each work has its own record, key, tags, quotes and notes again. */
export function unmergeSource(id: string, recordId: string, newSourceId: string): Command {
  return {
    label: 'Split source',
    async run(changes) {
      const source = await changes.require('sources', id);
      const record = source.absorbed?.[recordId];
      if (!record) throw new Refusal('That record has been split off already.');
      const kept = withoutRecord(source, recordId, record);
      const { gave, gaveTags, rowIds, ...work } = record;
      // A tag that was removed since the merge does not come back.
      const remove = work.tags?.filter((tag) => !hasTag(source, tag));
      const parted = withTitleKeys({ ...withTagEdit(work, { remove }), id: newSourceId, createdAt: now() });
      const [addresses, own] = [record.urls.map(addressOf), new Set(rowIds)];
      await part(changes, kept, parted, ({ id = '', url, anchor }) => {
        const file = fingerprintKey(anchor?.fingerprint ?? '');
        if (source.keys.includes(file)) return record.keys.includes(file);
        return own.has(id) || (!!url && addresses.includes(addressOf(url)));
      });
      const isOwn = (row: { id: string }): boolean => own.has(row.id);
      for (const table of ['privateNotes', 'filedSources'] as const) {
        const ids = await anyTable(changes.tables, table).where({ sourceId: id }).filter(isOwn).primaryKeys();
        await changes.update(table, ids, { sourceId: newSourceId });
      }
      // The texts of two sources that were filed in one theme have become one.
      const joinedTexts = await changes.tables.passages.where({ sourceId: id }).filter(isOwn).toArray();
      for (const [themeId, passages] of groupBy(joinedTexts, (passage) => passage.themeId)) {
        const filed = await ensureFiled(changes, newSourceId, themeId);
        await changes.update(
          'passages',
          passages.map((passage) => passage.id),
          { filedSourceId: filed.id },
        );
      }
    },
  };
}

/** Makes one address of a source, with what was quoted there, a source of its own. Later visits go to the new one. */
export function splitSource(id: string, url: string, newSourceId: string): Command {
  return {
    label: 'Split source',
    async run(changes) {
      const source = await changes.require('sources', id);
      if (!separableUrls(source).includes(url))
        throw new Refusal('That address is no longer one that can be split off.');
      const isThere = (seen: Pick<Seen, 'url'>): boolean => addressOf(seen.url) === addressOf(url);
      const [recordId] =
        Object.entries(source.absorbed ?? {}).find(([, { urls }]) => urls.some((each) => isThere({ url: each }))) ?? [];
      if (recordId) return unmergeSource(id, recordId, newSourceId).run(changes);

      const captures = await changes.tables.captures.where('sourceId').equals(id).toArray();
      const moving = captures.filter(isThere);
      const staying = captures.filter((capture) => !isThere(capture));
      const leaving = keysLeaving(source, url, moving, staying);
      const inFile = moving.find(({ anchor }) => anchor?.fingerprint);
      const kind = inFile ? WORK_OF[inFile.locator.kind].kind : /^https?:/.test(url) ? 'web' : source.kind;
      const title = moving[0]?.title ?? source.csl.title ?? '';
      const record = await firstRecord(changes, { kind, url, title }, newSourceId);
      const kept = { ...source, urls: without(source.urls, [url]), keys: without(source.keys, leaving) };
      await part(changes, kept, { ...record, keys: [...new Set([urlKey(url), ...leaving])], urls: [url] }, isThere);
    },
  };
}
