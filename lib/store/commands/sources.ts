import { newId, randomPart } from '@/lib/model/ids';
import type { Csl, Sighting, Source } from '@/lib/model/source';
import { citeKeyStem } from '@/lib/model/sources/cite-key';
import { parseDate } from '@/lib/model/sources/dates';
import { identityKeys, isSameWork } from '@/lib/model/sources/identity';
import { cslOf, enriched, trustOf, withUrls } from '@/lib/model/sources/record';
import { now } from '@/lib/model/time';
import type { Changes } from '../changes';

/** A page whose title changes at every visit must not grow its record for ever. */
const MAX_KEYS = 200;

export function holderOf({ tables }: Changes, key: string): Promise<Source | undefined> {
  return tables.sources.where('keys').equals(key).first();
}

/** The stem alone, then with a letter as bibliographies do, then with a random ending: a bounded search. */
async function freeCiteKey({ tables }: Changes, csl: Csl): Promise<string> {
  const stem = citeKeyStem(csl);
  const candidates = [stem, ...Array.from('bcdefghijklmnopqrstuvwxyz', (letter) => stem + letter)];
  const taken = new Set(await tables.sources.where('citeKey').anyOf(candidates).keys());
  return candidates.find((candidate) => !taken.has(candidate)) ?? `${stem}-${randomPart(6)}`;
}

export async function firstRecord(changes: Changes, sighting: Sighting): Promise<Source> {
  const createdAt = now();
  const csl = { ...(sighting.kind === 'web' && { accessed: parseDate(createdAt) }), ...cslOf(sighting) };
  const citeKey = await freeCiteKey(changes, csl);
  return {
    id: newId('src'),
    kind: sighting.kind,
    citeKey,
    csl,
    keys: [],
    urls: [],
    trust: trustOf(sighting),
    createdAt,
  };
}

/**
 * The library's record of the work, made if it has none, and enriched by what this visit learnt.
 * A key stays with the source that has it. A source outlives the undoing of its first capture.
 */
export async function ensureSource(changes: Changes, sighting: Sighting): Promise<Source> {
  const keys = identityKeys(sighting);
  const holders = await Promise.all(keys.map((key) => holderOf(changes, key)));
  const known = holders.find((holder) => holder && isSameWork(holder, keys));
  const record = known ? enriched(known, cslOf(sighting), trustOf(sighting)) : await firstRecord(changes, sighting);

  const hasWrongDoi = record.corrected?.includes('DOI');
  const unclaimed = keys.filter((key, index) => !holders[index] && !(hasWrongDoi && key.startsWith('doi:')));
  const allKeys = record.keys.length < MAX_KEYS ? [...record.keys, ...unclaimed] : record.keys;
  const source = withUrls({ ...record, keys: allKeys }, [sighting.url]);
  if (JSON.stringify(source) !== JSON.stringify(known)) await changes.outsideUndo(() => changes.put('sources', source));
  return source;
}
