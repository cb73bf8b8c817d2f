import type { Csl, Source } from '@/lib/model/source';
import { inBatches } from '@/lib/store/batches';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { idsReferringTo } from '@/lib/store/references';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import type { Correction } from '../form';
import { doiKey } from '../identity';
import { corrected, enriched, merged, TRUST, withCiteKey } from '../record';
import { holderOf, namedBy } from './sources';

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
      const isNew = citeKey !== undefined && citeKey !== source.citeKey;
      const rival = isNew && (await namedBy(changes, citeKey)).find((named) => named.id !== id);
      if (rival) {
        const has = rival.citeKey === citeKey ? 'has' : 'is still cited by';
        throw new Refusal(`Another source ${has} the cite key “${citeKey}”. Choose another.`);
      }
      const keys = 'DOI' in csl ? await keysAfterCorrecting(changes, source, csl.DOI) : source.keys;
      await changes.put('sources', {
        ...withCiteKey(corrected(source, csl), citeKey ?? source.citeKey),
        keys,
        curated: true,
      });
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

/** It has no label, since Undo cannot call an export back. */
export function markKeysExported(ids: string[]): Command {
  return {
    async run(changes) {
      const unmarked = (await changes.tables.sources.bulkGet(ids)).filter((source) => source && !source.keyExported);
      await changes.putAll(
        'sources',
        unmarked.map((source) => ({ ...(source as Source), keyExported: true })),
      );
    },
  };
}

/** The kept source takes the others' captures, notes, addresses and keys, and keeps its own cite key beside theirs. */
export function mergeSources(keptId: string, ids: string[]): Command {
  const otherIds = [...new Set(ids)].filter((id) => id !== keptId);
  return {
    label: `Merge ${counted(otherIds.length + 1, 'source')}`,
    async bulk(tables) {
      const ids = await idsReferringTo(tables, { table: 'captures', field: 'sourceId' }, otherIds);
      return inBatches(ids, (batch) => ({ run: (changes) => changes.update('captures', batch, { sourceId: keptId }) }));
    },
    async run(changes) {
      for (const id of otherIds) {
        const [kept, other] = [await changes.require('sources', keptId), await changes.require('sources', id)];
        await changes.put('sources', { ...merged(kept, other), curated: kept.curated ?? other.curated });
        await changes.merge('sources', id, keptId);
      }
    },
  };
}
