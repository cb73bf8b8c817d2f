import type { Capture } from '@/lib/model/capture';
import { type Source, WORK_OF } from '@/lib/model/source';
import type { Command } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';
import { addressOf, fingerprintKey, identityKeys, urlKey } from '../identity';
import { separableUrls } from '../record';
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

/** Makes one address of a source, with what was quoted there, a source of its own. Later visits go to the new one. */
export function splitSource(id: string, url: string, newSourceId: string): Command {
  return {
    label: 'Split source',
    async run(changes) {
      const source = await changes.require('sources', id);
      if (!separableUrls(source).includes(url))
        throw new Refusal('That address is no longer one that can be split off.');
      const captures = await changes.tables.captures.where('sourceId').equals(id).toArray();
      const moving = captures.filter((capture) => addressOf(capture.url) === addressOf(url));
      const staying = captures.filter((capture) => addressOf(capture.url) !== addressOf(url));
      const leaving = keysLeaving(source, url, moving, staying);

      const inFile = moving.find(({ anchor }) => anchor?.fingerprint);
      const kind = inFile ? WORK_OF[inFile.locator.kind].kind : /^https?:/.test(url) ? 'web' : source.kind;
      const record = await firstRecord(
        changes,
        { kind, url, title: moving[0]?.title ?? source.csl.title ?? '' },
        newSourceId,
      );
      const keys = [...new Set([urlKey(url), ...leaving])];
      await changes.put('sources', { ...record, keys, urls: [url] });
      const movingIds = moving.map((capture) => capture.id);
      await changes.update('captures', movingIds, { sourceId: newSourceId });
      const claims = changes.tables.claims.where('sourceId').equals(id);
      const claimIds = await claims
        .filter(({ origin }) => addressOf(origin?.url ?? '') === addressOf(url))
        .primaryKeys();
      await changes.update('claims', claimIds, { sourceId: newSourceId });
      const copies = changes.tables.copies.where({ sourceId: id });
      const copyIds = await copies.filter(({ hash }) => leaving.includes(fingerprintKey(hash))).primaryKeys();
      await changes.update('copies', copyIds, { sourceId: newSourceId });
      await changes.update('sources', [id], {
        urls: source.urls.filter((other) => other !== url),
        keys: source.keys.filter((key) => !leaving.includes(key)),
      });
    },
  };
}
