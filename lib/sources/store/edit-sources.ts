import type { Csl, Source } from '@/lib/model/source';
import { referrersOf } from '@/lib/model/tables';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { tableOf } from '@/lib/store/database';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import type { Correction } from '../form';
import { doiKey } from '../identity';
import { corrected, enriched, merged, TRUST } from '../record';
import { holderOf } from './sources';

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
        for (const { table, field } of referrersOf('sources')) {
          const referring = await tableOf(changes.tables, table).where(field).equals(sourceId).primaryKeys();
          await changes.update(table, referring, { [field]: keptId });
        }
      }
      // A capture that returns from the trash brings its old source along, which must not draw later visits to itself.
      await changes.update('sources', otherIds, { keys: [] });
      await changes.put('sources', kept);
      await changes.remove('sources', otherIds, { listed: false });
    },
  };
}
