import type { Source } from '@/lib/model/source';
import { oldestFirst } from '@/lib/model/time';
import { citeKeyStem } from '@/lib/sources/cite-key';
import { CiteKeys } from '@/lib/sources/cite-keys';
import { doiKey } from '@/lib/sources/identity';
import { citeKeysOf, joined, merged, withCiteKey, withTitleKeys, withVariables } from '@/lib/sources/record';
import { isRevisedEntry } from '@/lib/sources/same-work';
import { SourceIndex } from '@/lib/sources/source-index';
import { isListed, originOfField } from '@/lib/sources/standing';
import { isSameValue } from '@/lib/text/same';
import type { Imported } from '../read/imported';
import type { PlannedLibrary } from './planned-library';

/** What a file knows of a source that the library has. It is applied to the record as it is at the write. */
export interface SourceMatch {
  id: string;
  account: Source;
  citeKey?: string;
  /** It is the very entry that the record came from, so what has changed in it changes here. */
  isNewer: boolean;
  /** Its program knows it by an id, so a field that it lacks has been emptied there. */
  isWhole: boolean;
  /** It is another bibliography's entry under another key, and is merged in as the user would. */
  isSecond: boolean;
}

export interface SourcePlan {
  added: Source[];
  /** Only those that the file changes. */
  matches: SourceMatch[];
  /** By its id in the file: a source's id in the library. */
  ids: Map<string, string>;
  remarks: string[];
}

function withoutEmptied(source: Source, entry: Source): Source {
  const emptied = Object.keys(source.csl).filter(
    (variable) => originOfField(source, variable) === 'bibliography' && !(variable in entry.csl),
  );
  const record = withVariables(source, entry, emptied);
  if (!emptied.includes('DOI')) return record;
  const key = doiKey(source.csl.DOI?.toLowerCase() ?? '');
  return { ...record, keys: record.keys.filter((other) => other !== key), notices: undefined };
}

/** The user's own bibliography replaces what was read from the work, and otherwise the file fills the record's gaps. */
export function withMatch(
  source: Source,
  { account, citeKey = source.citeKey, isNewer, isWhole, isSecond }: SourceMatch,
): Source {
  if (isSecond) return merged(source, account);
  return joined(withCiteKey(isWhole ? withoutEmptied(source, account) : source, citeKey), account, { isNewer });
}

const factsOf = ({ csl, origins, keys, urls, citeKey, formerKeys, curated }: Source): unknown[] => [
  csl,
  origins,
  keys,
  urls.length,
  citeKey,
  formerKeys,
  curated,
];

const shareEntryId = (a: Pick<Source, 'keys'>, b: Pick<Source, 'keys'>): boolean =>
  a.keys.some((key) => key.startsWith('entry:') && b.keys.includes(key));

/** The user has merged this entry into another record, which goes on having the last word. */
const wasAbsorbed = (entry: Source, known: Source): boolean =>
  Object.values(known.absorbed ?? {}).some(
    (record) => shareEntryId(entry, record) || (record.citeKey === entry.citeKey && isRevisedEntry(entry, record)),
  );

export async function planSources(
  { contents, givenCiteKeys, holds }: Imported,
  { sources, freeIds, keyedSourceIds }: PlannedLibrary,
): Promise<SourcePlan> {
  // Of two records of one work the older is found, whether it is in the library or only planned.
  const library = oldestFirst([...sources.values()]);
  const index = new SourceIndex();
  for (const source of library) index.add(source);
  const byCiteKey = new Map(library.flatMap((source) => citeKeysOf(source).map((key) => [key, source])));
  const citeKeys = new CiteKeys(library.flatMap(citeKeysOf));

  const plan: SourcePlan = { added: [], matches: [], ids: new Map(), remarks: [] };
  const unclaimed = (source: Source): Source => ({
    ...withTitleKeys(source),
    // A bibliography is imported for its records, and a record with corrections is the user's work.
    ...((holds === 'references' || source.corrected?.length) && { curated: true }),
    keys: source.keys.filter((key) => !index.isClaimed(key)),
  });
  const strangers: Source[] = [];
  const matchedIds = new Set<string>();
  for (const source of contents.sources) {
    const namesake = sources.get(source.id);
    const isSame = namesake?.createdAt === source.createdAt || namesake?.csl.title === source.csl.title;
    const hasGivenKey = !!givenCiteKeys?.has(source.citeKey);
    const keyHolder = hasGivenKey ? byCiteKey.get(source.citeKey) : undefined;
    const revised =
      keyHolder && (wasAbsorbed(source, keyHolder) || isRevisedEntry(source, keyHolder)) ? keyHolder : undefined;
    const known = (isSame ? namesake : undefined) ?? revised ?? index.find(source);
    // A second entry for one work stays an entry, since a draft may cite it by its key.
    const isKnownByKey = !!known && citeKeysOf(known).includes(source.citeKey);
    if (!known || (matchedIds.has(known.id) && hasGivenKey && !isKnownByKey)) {
      strangers.push(source);
      continue;
    }
    plan.ids.set(source.id, known.id);
    if (matchedIds.has(known.id) || wasAbsorbed(source, known)) continue;
    matchedIds.add(known.id);
    // The user's drafts cite a work by the key that their bibliography gave it.
    const wasUndone = isKnownByKey && source.citeKey !== known.citeKey && !isListed(known, ['bibliography']);
    const isNewKey = hasGivenKey && (wasUndone || citeKeys.isFree(source.citeKey));
    const hasOwnKey = isListed(known, ['bibliography']) && !known.citeKey.startsWith(citeKeyStem(known.csl));
    const takesKey = isNewKey && !keyedSourceIds.has(known.id) && (!hasOwnKey || shareEntryId(source, known));
    const fileKey = isNewKey ? (wasUndone ? source.citeKey : citeKeys.claim(source)) : undefined;
    const citeKey = takesKey ? fileKey : undefined;
    // `planTaggings` adds the tags, and knows which the user took off.
    const { tags, ...untagged } = source;
    // Any other key of the file's was made up by the reader, or names another work here.
    const account = { ...unclaimed(untagged), citeKey: fileKey ?? known.citeKey, ...citeKeys.claimFormer(source) };
    const isOwnEntry = (hasGivenKey && isKnownByKey) || shareEntryId(source, known);
    const isNewer = isOwnEntry && !keyedSourceIds.has(known.id);
    const isWhole = isNewer && shareEntryId(source, known) && isListed(source, ['bibliography']);
    const match = {
      id: known.id,
      account,
      isNewer,
      isWhole,
      isSecond: !!fileKey && !takesKey && hasOwnKey,
      ...(citeKey && { citeKey }),
    };
    if (takesKey) plan.remarks.push(`The cite key ${known.citeKey} becomes ${source.citeKey}`);
    else if (fileKey) plan.remarks.push(`The cite key ${known.citeKey} stays, and ${fileKey} names the same work`);
    if (!isSameValue(factsOf(withMatch(known, match)), factsOf(known))) plan.matches.push(match);
  }

  const newIds = await freeIds.assign('sources', strangers, '');
  for (const source of strangers) {
    const [id = source.id, citeKey] = [newIds.get(source.id), citeKeys.claim(source)];
    if (citeKey !== source.citeKey && givenCiteKeys?.has(source.citeKey)) {
      plan.remarks.push(`Another source has the cite key ${source.citeKey}, so this one becomes ${citeKey}`);
    }
    plan.ids.set(source.id, id);
    plan.added.push({ ...unclaimed(source), id, citeKey });
  }
  plan.added = plan.added.map((source) => ({ ...source, ...citeKeys.claimFormer(source) }));
  for (const { id, citeKey } of contents.sources)
    if (givenCiteKeys?.has(citeKey)) keyedSourceIds.add(plan.ids.get(id) ?? id);
  return plan;
}
