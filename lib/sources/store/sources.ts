import { citeKeyChoices } from '@/lib/model/cite-key-choices';
import { newId } from '@/lib/model/ids';
import { bySeniority } from '@/lib/model/rules';
import { type Source, type SourceMetadata, titleKeysOf } from '@/lib/model/source';
import { now } from '@/lib/model/time';
import type { Changes } from '@/lib/store/changes';
import { isSameValue } from '@/lib/text/same';
import { citeKeyStem } from '../cite-key';
import { contradicts, editionKey } from '../contradiction';
import { parseDate } from '../dates';
import { doiKey, doiOf, identityKeys, isSameWork } from '../identity';
import { proxyClaimOf } from '../proxy';
import { accountOf, enriched, withoutGuesses, withTitleKeys, withUrls, withVariables } from '../record';
import { sameCitationAmong } from '../same-work';
import { isConfirmed } from '../standing';
import { publisherUrl } from './confirmed-proxies';

/** A page whose title changes at every visit must not grow its record for ever. */
const MAX_KEYS = 200;

/** A key press waits while they are read. */
const MAX_NAMESAKES = 50;

export function holderOf({ tables }: Changes, key: string): Promise<Source | undefined> {
  return tables.sources.where('keys').equals(key).first();
}

/** The sources that have a cite key, or had it. */
export async function namedBy({ tables }: Changes, citeKey: string): Promise<Source[]> {
  const found = ['citeKey', 'formerKeys'].map((index) => tables.sources.where(index).equals(citeKey).toArray());
  return (await Promise.all(found)).flat();
}

/** Passes over the keys that name another work, also those that did so before a merge. */
async function freeCiteKey(changes: Changes, wanted: string, id: string): Promise<string> {
  if ((await namedBy(changes, wanted)).length === 0) return wanted;
  const choices = citeKeyChoices(wanted, id);
  const named = await Promise.all(choices.map((choice) => namedBy(changes, choice)));
  return choices.find((_, index) => named[index]?.length === 0) ?? wanted;
}

export async function firstRecord(changes: Changes, metadata: SourceMetadata, id = newId('src')): Promise<Source> {
  const createdAt = now();
  const { csl, origins } = accountOf(metadata);
  return withTitleKeys({
    id,
    kind: metadata.kind,
    citeKey: await freeCiteKey(changes, citeKeyStem(csl), id),
    csl: { ...(metadata.kind === 'web' && { accessed: parseDate(createdAt) }), ...csl },
    origins,
    keys: [],
    urls: [],
    createdAt,
  });
}

/** The record of a work that the library knows by its citation alone, as from a bibliography. */
async function citedAs({ tables }: Changes, metadata: SourceMetadata, keys: string[]): Promise<Source | undefined> {
  if (!metadata.csl) return undefined;
  const record = { ...accountOf(metadata), kind: metadata.kind, keys, urls: [metadata.url] };
  const namesakes = await tables.sources
    .where('titleKeys')
    .anyOf(titleKeysOf(record.csl))
    .limit(MAX_NAMESAKES)
    .toArray();
  return sameCitationAmong(record, namesakes.sort(bySeniority));
}

interface Identified {
  /** The metadata under its publisher's address, and without a DOI that is another work's. */
  believed: SourceMetadata;
  keys: string[];
  holders: (Source | undefined)[];
  known?: Source;
  /** A source that carried this work's DOI, and has less right to it. */
  usurper?: Source;
}

/** A journal's page or a PDF has more right to a DOI than a page that only names it. */
const isPublished = ({ kind, csl }: Pick<SourceMetadata, 'kind' | 'csl'>): boolean =>
  kind !== 'web' || !/^(webpage|post|article)(-weblog|-newspaper)?$/.test(csl?.type ?? 'webpage');

async function identify(changes: Changes, metadata: SourceMetadata): Promise<Identified> {
  const believed = { ...metadata, url: await publisherUrl(metadata.url, changes.tables) };
  const claimed = identityKeys(believed);
  const claimants = await Promise.all(claimed.map((key) => holderOf(changes, key)));
  // Where every key is another work's already, this one needs a key of its own to be found by.
  if (claimants.every((holder) => holder && contradicts(believed, holder))) {
    claimed.push(editionKey(believed));
    claimants.push(await holderOf(changes, editionKey(believed)));
  }
  const known =
    claimants.find((holder) => holder && isSameWork(holder, claimed) && !contradicts(believed, holder)) ??
    (await citedAs(changes, believed, claimed));
  const doi = doiOf(believed);
  const place = doi ? claimed.indexOf(doiKey(doi)) : -1;
  const rival = claimants[place];
  // A PDF's properties can be wrong, so neither it nor a journal's page takes the DOI from the other. Merge offers the two.
  const isTie = !!rival && [believed, rival].every(isPublished) && [believed, rival].some(({ kind }) => kind !== 'web');
  if (!rival || rival.id === known?.id || isTie || !contradicts(believed, rival))
    return { believed, keys: claimed, holders: claimants, known };

  const isWon = isPublished(believed) && !isPublished(rival) && !isConfirmed(rival, 'DOI');
  if (isWon) return { believed, keys: claimed, holders: claimants.with(place, undefined), known, usurper: rival };
  return { believed: { ...believed, hasBorrowedDoi: true }, keys: claimed, holders: claimants, known };
}

/** The library's record of a work, if it has one. */
export async function findSource(changes: Changes, metadata: SourceMetadata): Promise<Source | undefined> {
  return (await identify(changes, metadata)).known;
}

/** The user is asked about a proxy once they have captured through it. */
async function noteProxy(changes: Changes, url: string): Promise<void> {
  const id = proxyClaimOf(url)?.proxy;
  if (id && !(await changes.tables.proxies.get(id))) await changes.put('proxies', { id, state: 'asked' });
}

/**
 * The library's record of the work, made if it has none, and enriched by what this visit learnt.
 * A key stays with the source that has it. A source outlives the undoing of its first capture.
 */
export async function ensureSource(changes: Changes, metadata: SourceMetadata): Promise<Source> {
  const copy = metadata.copyId ? await changes.tables.copies.get(metadata.copyId) : undefined;
  if (copy?.sourceId) return changes.require('sources', copy.sourceId);
  const { believed, keys, holders, known, usurper } = await identify(changes, metadata);
  const isReadAnew = !!believed.csl && !!believed.fingerprint;
  const record = known
    ? enriched(isReadAnew ? withoutGuesses(known) : known, accountOf(believed))
    : await firstRecord(changes, believed);

  const hasWrongDoi = record.corrected?.includes('DOI');
  const unclaimed = keys.filter((key, index) => !holders[index] && !(hasWrongDoi && key.startsWith('doi:')));
  const allKeys = record.keys.length < MAX_KEYS ? [...record.keys, ...unclaimed] : record.keys;
  const source = withUrls({ ...record, keys: allKeys }, [metadata.url]);
  await changes.outsideUndo(async () => {
    await noteProxy(changes, metadata.url);
    if (usurper) {
      const { DOI, ...csl } = usurper.csl;
      const ownKeys = usurper.keys.filter((key) => !unclaimed.includes(key));
      await changes.put('sources', { ...withVariables(usurper, { csl }, ['DOI']), keys: ownKeys });
    }
    if (!isSameValue(source, known)) await changes.put('sources', source);
  });
  return source;
}
