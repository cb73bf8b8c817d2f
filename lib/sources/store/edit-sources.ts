import type { Source, SourceMetadata } from '@/lib/model/source';
import { inBatches } from '@/lib/store/batches';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import type { Tables } from '@/lib/store/database';
import { idsReferringTo } from '@/lib/store/references';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import type { Correction } from '../form';
import { doiKey } from '../identity';
import { accountOf, checked, corrected, enriched, merged, withCiteKey, withoutGuesses } from '../record';
import { holderOf, namedBy } from './sources';

/** A wrong DOI must stop drawing in the work that really has it, and the right one start to. */
export async function keysWithDoi(changes: Changes, source: Source, doi: string | undefined): Promise<string[]> {
  if (doi === source.csl.DOI && (!doi || source.keys.includes(doiKey(doi)))) return source.keys;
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
      const isNew = citeKey !== undefined && citeKey !== source.citeKey;
      const rival = isNew && (await namedBy(changes, citeKey)).find((named) => named.id !== id);
      if (rival) {
        const has = rival.citeKey === citeKey ? 'has' : 'is still cited by';
        throw new Refusal(`Another source ${has} the cite key “${citeKey}”. Choose another.`);
      }
      const keys = 'DOI' in csl ? await keysWithDoi(changes, source, csl.DOI) : source.keys;
      await changes.put('sources', {
        ...withCiteKey(corrected(source, csl), citeKey ?? source.citeKey),
        keys,
        curated: true,
      });
    },
  };
}

/** The user has held the record against the work, and found it right but for this correction. */
export function confirmSource(id: string, correction?: Correction): Command {
  return {
    label: 'Confirm source',
    async run(changes) {
      if (correction) await correctSource(id, correction).run(changes);
      await changes.put('sources', checked(await changes.require('sources', id)));
    },
  };
}

/** They are never offered as doubles again, nor joined by an import or by sync. */
export function keepApart(id: string, otherIds: string[]): Command {
  return {
    label: 'Keep sources apart',
    async run(changes) {
      const { apartFrom = [] } = await changes.require('sources', id);
      await changes.update('sources', [id], { apartFrom: [...new Set([...apartFrom, ...otherIds])] });
    },
  };
}

/** It has no label, since Undo cannot call an export back. */
export function markKeysExported(citeKeys: string[]): Command {
  const isLeft = (key: string): boolean => !citeKeys.includes(key);
  return {
    async run(changes) {
      // An export by the command line is heard of later, when the key may be a former one.
      const named = (await Promise.all(citeKeys.map((key) => namedBy(changes, key)))).flat();
      const marked = named.map(
        ({ unexportedKeys, ...source }): Source => ({
          ...source,
          ...(!isLeft(source.citeKey) && { keyExported: true }),
          ...(unexportedKeys?.some(isLeft) && { unexportedKeys: unexportedKeys.filter(isLeft) }),
        }),
      );
      await changes.putAll('sources', marked);
    },
  };
}

/** Replaces what an earlier version guessed from a file with what is read from it now. */
export function readAnew(id: string, metadata: SourceMetadata): Command {
  return {
    async run(changes) {
      const source = await changes.tables.sources.get(id);
      if (!source) return;
      const record = enriched(withoutGuesses(source), accountOf(metadata));
      await changes.put('sources', { ...record, keys: await keysWithDoi(changes, source, record.csl.DOI) });
    },
  };
}

/** The rows of a source that neither an address nor a file would tell from another's, once the two are merged. */
async function rowsToRemember(tables: Tables, sourceId: string, keptId: string): Promise<string[]> {
  const { captures, privateNotes, filedSources, passages } = tables;
  const sharedThemeIds = (await filedSources.where({ sourceId: keptId }).toArray()).map(({ themeId }) => themeId);
  const found = await Promise.all([
    captures
      .where('sourceId')
      .equals(sourceId)
      .filter(({ url }) => !url)
      .primaryKeys(),
    privateNotes.where({ sourceId }).primaryKeys(),
    filedSources.where({ sourceId }).primaryKeys(),
    passages
      .where({ sourceId })
      .filter(({ themeId }) => sharedThemeIds.includes(themeId))
      .primaryKeys(),
  ]);
  return found.flat();
}

/** The kept source takes the others' captures, notes, addresses and keys, and keeps its own cite key beside theirs. */
export function mergeSources(keptId: string, ids: string[]): Command {
  const otherIds = [...new Set(ids)].filter((id) => id !== keptId);
  const remembered = new Map<string, string[]>();
  return {
    label: `Merge ${counted(otherIds.length + 1, 'source')}`,
    async bulk(tables) {
      for (const id of otherIds) remembered.set(id, await rowsToRemember(tables, id, keptId));
      const ids = await idsReferringTo(tables, { table: 'captures', field: 'sourceId' }, otherIds);
      return inBatches(ids, (batch) => ({ run: (changes) => changes.update('captures', batch, { sourceId: keptId }) }));
    },
    async run(changes) {
      for (const id of otherIds) {
        const [kept, other] = [await changes.require('sources', keptId), await changes.require('sources', id)];
        const rowIds = remembered.get(id) ?? (await rowsToRemember(changes.tables, id, keptId));
        await changes.put('sources', merged(kept, other, rowIds));
        await changes.merge('sources', id, keptId);
      }
    },
  };
}
