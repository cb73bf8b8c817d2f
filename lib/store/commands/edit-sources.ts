import { counted } from '@/lib/model/count';
import { Refusal } from '@/lib/model/refusal';
import type { Csl, Source } from '@/lib/model/source';
import type { Correction } from '@/lib/model/sources/form';
import { addressOf, doiKey, fingerprintKey, urlKey } from '@/lib/model/sources/identity';
import { corrected, cslOf, enriched, merged, TRUST } from '@/lib/model/sources/record';
import { now } from '@/lib/model/time';
import type { Changes } from '../changes';
import type { Command } from '../commit';
import { freeCiteKey, holderOf } from './sources';

/** A wrong DOI must stop drawing in the work that really has it, and the right one start to. */
async function keysAfterCorrecting(changes: Changes, source: Source, doi: string | undefined): Promise<string[]> {
  const others = source.keys.filter((key) => !source.csl.DOI || key !== doiKey(source.csl.DOI));
  if (!doi || others.includes(doiKey(doi))) return others;
  const holder = await holderOf(changes, doiKey(doi));
  return holder && holder.id !== source.id ? others : [...others, doiKey(doi)];
}

export function correctSource(id: string, { csl, citeKey }: Correction): Command {
  return {
    label: 'Correct source',
    async run(changes) {
      const source = await changes.require('sources', id);
      const rival = citeKey && (await changes.tables.sources.where('citeKey').equals(citeKey).first());
      if (rival && rival.id !== id) throw new Refusal(`Another source has the cite key “${citeKey}”. Choose another.`);
      const keys = 'DOI' in csl ? await keysAfterCorrecting(changes, source, csl.DOI) : source.keys;
      await changes.put('sources', { ...corrected(source, csl), keys, citeKey: citeKey ?? source.citeKey });
    },
  };
}

/** Takes in what the DOI's registry says, and answers whether any of it was new. */
export function applyLookUp(id: string, csl: Partial<Csl>): Command<boolean> {
  return {
    label: 'Look up by DOI',
    async run(changes) {
      const source = await changes.require('sources', id);
      // A second look-up, as after correcting the DOI, replaces the first.
      const updated = enriched({ ...source, trust: TRUST.title }, csl, TRUST.registry);
      await changes.put('sources', updated);
      return JSON.stringify(updated.csl) !== JSON.stringify(source.csl);
    },
  };
}

/** The kept source takes the others' captures, notes, addresses and keys, and keeps its own cite key. */
export function mergeSources(keptId: string, ids: string[]): Command {
  const otherIds = [...new Set(ids)].filter((id) => id !== keptId);
  return {
    label: `Merge ${counted(otherIds.length + 1, 'source')}`,
    async run(changes) {
      let kept = await changes.require('sources', keptId);
      for (const sourceId of otherIds) {
        kept = merged(kept, await changes.require('sources', sourceId));
        for (const table of ['captures', 'privateNotes'] as const) {
          const referring = await changes.tables[table].where('sourceId').equals(sourceId).primaryKeys();
          await changes.update(table, referring, { sourceId: keptId });
        }
      }
      await changes.put('sources', kept);
      await changes.remove('sources', otherIds, { listed: false });
    },
  };
}

/** Makes one address of a source, with the captures taken there, a source of its own. Later visits go to the new one. */
export function splitSource(id: string, url: string, newSourceId: string): Command {
  const isThere = (other: string): boolean => addressOf(other) === addressOf(url);
  return {
    label: 'Split source',
    async run(changes) {
      const source = await changes.require('sources', id);
      const urls = source.urls.filter((other) => !isThere(other));
      if (urls.length === 0 || urls.length === source.urls.length) {
        throw new Refusal('Only a source that was seen at several addresses can be split.');
      }
      const captures = await changes.tables.captures.where('sourceId').equals(id).toArray();
      const moving = captures.filter((capture) => isThere(capture.url));
      const fingerprintsOf = (some: typeof captures): Set<string> =>
        new Set(some.flatMap(({ anchor }) => (anchor?.fingerprint ? [fingerprintKey(anchor.fingerprint)] : [])));
      const [theirs, staying] = [
        fingerprintsOf(moving),
        fingerprintsOf(captures.filter((capture) => !isThere(capture.url))),
      ];
      const moves = (key: string): boolean =>
        key === urlKey(url) || key.startsWith(`titled:${addressOf(url)} `) || (theirs.has(key) && !staying.has(key));

      const kind = theirs.size > 0 ? 'pdf' : /^https?:/.test(url) ? 'web' : source.kind;
      const csl = cslOf({ kind, url, title: moving[0]?.title ?? source.csl.title ?? '' });
      const citeKey = await freeCiteKey(changes, csl);
      const keys = [...new Set([urlKey(url), ...source.keys.filter(moves)])];
      await changes.put('sources', {
        id: newSourceId,
        kind,
        citeKey,
        csl,
        keys,
        urls: [url],
        trust: TRUST.title,
        createdAt: now(),
      });
      await changes.update(
        'captures',
        moving.map((capture) => capture.id),
        { sourceId: newSourceId },
      );

      const citedThere = source.csl.URL && isThere(source.csl.URL) && !source.corrected?.includes('URL');
      const URL = citedThere ? cslOf({ kind, url: urls[0] ?? '', title: '' }).URL : source.csl.URL;
      await changes.update('sources', [id], {
        urls,
        keys: source.keys.filter((key) => !moves(key)),
        csl: { ...source.csl, URL },
      });
    },
  };
}
