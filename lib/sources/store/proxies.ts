import { pageKey, plainUrl } from '@/lib/model/page-key';
import type { Source } from '@/lib/model/source';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { contradicts } from '../contradiction';
import { identityKeys, isSameWork } from '../identity';
import { proxyClaimOf } from '../proxy';
import { accountOf, enriched, joined } from '../record';
import { holderOf } from './sources';

/** Files what was read at `url` under the address that it stands in for. */
async function refile(changes: Changes, source: Source, url: string, target: string): Promise<Source> {
  const captures = await changes.tables.captures.where('pageKey').equals(pageKey(url)).primaryKeys();
  await changes.update('captures', captures, { pageKey: pageKey(target) });

  const metadata = { kind: source.kind, url: target, title: source.csl.title ?? '' };
  const keys = identityKeys(metadata);
  const holders = await Promise.all(keys.map((key) => holderOf(changes, key)));
  const isCitedThere = source.csl.URL === plainUrl(url) && !source.corrected?.includes('URL');
  const own = isCitedThere ? { ...source, csl: { ...source.csl, URL: plainUrl(target) } } : source;
  const refiled = {
    ...enriched(own, accountOf(metadata)),
    keys: [...source.keys, ...keys.filter((_, index) => !holders[index])],
  };
  await changes.put('sources', refiled);

  const duplicate = holders.find(
    (holder) =>
      holder &&
      holder.id !== source.id &&
      isSameWork(holder, [...keys, ...source.keys]) &&
      !contradicts({ ...metadata, csl: source.csl }, holder),
  );
  if (!duplicate) return refiled;
  await changes.put('sources', joined(duplicate, refiled));
  await changes.merge('sources', source.id, duplicate.id);
  return changes.require('sources', duplicate.id);
}

/** From now on, and for what was captured through it already, a proxy's pages count as the publisher's. */
export function confirmProxy(id: string): Command {
  return {
    label: 'Confirm proxy',
    async run(changes) {
      await changes.put('proxies', { id, state: 'confirmed' });
      const isThrough = (url: string): boolean => proxyClaimOf(url)?.proxy === id;
      for (const sourceId of await changes.tables.sources.filter(({ urls }) => urls.some(isThrough)).primaryKeys()) {
        let source = await changes.require('sources', sourceId);
        for (const url of source.urls.filter(isThrough))
          source = await refile(changes, source, url, proxyClaimOf(url)?.url ?? url);
      }
    },
  };
}

/** Its pages count as a site of their own from now on, and ARGUS does not ask again. */
export function refuseProxy(id: string): Command {
  return { label: 'Distrust proxy', run: (changes) => changes.put('proxies', { id, state: 'refused' }) };
}
