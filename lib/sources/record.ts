import { plainUrl } from '@/lib/model/page-key';
import {
  type Csl,
  cslSchema,
  exportedKeysOf,
  IS_FILE,
  type Origin,
  type Source,
  type SourceMetadata,
  titleKeysOf,
  type WorkAccount,
} from '@/lib/model/source';
import { hasTag, tagStatesOf, withTagEdit, withTagStates } from '@/lib/model/tag';
import { isSameValue } from '@/lib/text/same';
import { arxivVariables } from './arxiv';
import { addressOf, doiOf } from './identity';
import { essentialsOf, isBlank, isConfirmed, isListed, originOfField, rankOf } from './standing';

/** A page that invents a new address or title at every visit must not grow its record for ever. */
const MAX_URLS = 50;
const MAX_TITLE_KEYS = 20;

/** They find a work whoever describes it, so any account may add them and none takes them away. */
const POINTERS = ['DOI', 'URL', 'accessed'];

export function withoutBlanks(csl: Partial<Csl>): Partial<Csl> {
  return Object.fromEntries(Object.entries(csl).filter(([, value]) => !isBlank(value)));
}

function originOfDocument({ kind, csl }: SourceMetadata): Origin {
  if (!csl) return 'name';
  if (IS_FILE[kind]) return 'printed';
  return csl.author?.length &&
    (csl.DOI || /^(article|article-journal|paper-conference|chapter|thesis|report)$/.test(csl.type))
    ? 'publisher'
    : 'page';
}

/** What a document says of itself, as a citation gives it. What is not CSL is dropped, so it never blocks a capture. */
function cslOf(metadata: SourceMetadata): Csl {
  const url = plainUrl(metadata.url);
  const described = withoutBlanks({
    ...cslSchema.safeParse(metadata.csl).data,
    ...(metadata.hasBorrowedDoi && { DOI: '' }),
  });
  return {
    type: IS_FILE[metadata.kind] ? 'document' : 'webpage',
    // A path on this computer is of no use to the reader of a citation.
    ...withoutBlanks({ title: metadata.title, URL: /^https?:/.test(url) ? url : undefined }),
    ...described,
    ...withoutBlanks({ DOI: doiOf(metadata) }),
    ...arxivVariables(url),
  };
}

export function accountBy(origin: Origin, csl: Csl): WorkAccount {
  return { csl, origins: Object.fromEntries(Object.keys(csl).map((variable) => [variable, origin])) };
}

/** A document can lower the standing of what it says, and never raise it. */
export function accountOf(metadata: SourceMetadata, origin = originOfDocument(metadata)): WorkAccount {
  const { csl, origins } = accountBy(origin, cslOf(metadata));
  const unprinted = { ...(!metadata.csl?.title && { title: 'name' }), ...metadata.unprinted };
  const lowered = Object.entries(unprinted).filter(
    ([variable, lower]) => Object.hasOwn(csl, variable) && ['name', 'properties'].includes(lower),
  );
  return { csl, origins: { ...origins, ...(Object.fromEntries(lowered) as WorkAccount['origins']) } };
}

export function withTitleKeys(source: Source): Source {
  const titleKeys = [...new Set([...(source.titleKeys ?? []), ...titleKeysOf(source.csl)])].slice(-MAX_TITLE_KEYS);
  return { ...source, titleKeys };
}

/** The source with these variables as the account has them, which for some may be not at all. */
export function withVariables(source: Source, account: WorkAccount, variables: string[]): Source {
  const pick = <Value>(ours: Record<string, Value> = {}, theirs: Record<string, Value> = {}): Record<string, Value> => {
    const entries = Object.entries({ ...ours, ...theirs }).map(([variable]): [string, Value | undefined] => {
      const chosen = variables.includes(variable) ? theirs : ours;
      return [variable, Object.hasOwn(chosen, variable) ? chosen[variable] : undefined];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Record<string, Value>;
  };
  const { corrected: ours = [], origins: known, ...rest } = source;
  const origins = pick(known, account.origins);
  const corrected = [
    ...ours.filter((variable) => !variables.includes(variable)),
    ...(account.corrected ?? []).filter((variable) => variables.includes(variable)),
  ].sort();
  return withTitleKeys({
    ...rest,
    csl: { type: source.csl.type, ...pick(source.csl, account.csl) },
    ...(Object.keys(origins).length > 0 && { origins }),
    ...(corrected.length > 0 && { corrected }),
  });
}

/** These are the types of whatever has shown no other. */
const isUntyped = (account: WorkAccount): boolean =>
  ['document', 'webpage'].includes(account.csl.type) && !isConfirmed(account, 'type');

/** A gap that the user has made or approved stays. One in a listed record is filled only where a citation needs it. */
function fillsGap(source: Source, account: WorkAccount, variable: string): boolean {
  if (
    isConfirmed(source, variable) &&
    rankOf(originOfField(source, variable)) >= rankOf(originOfField(account, variable))
  )
    return false;
  if (!isListed(source) || POINTERS.includes(variable) || essentialsOf(source.csl).includes(variable)) return true;
  // The user's own entry cites as it did before.
  return (
    originOfField(account, variable) === 'bibliography' || (isListed(account) && !isListed(source, ['bibliography']))
  );
}

/**
 * Each variable from whichever of the two knows it better. `isNewer` lets an account replace its own earlier edition.
 * A listed record also ends the guesses that it does not bear out, such as the journal that was read into a book.
 */
export function enriched(source: Source, account: WorkAccount, { isNewer = false } = {}): Source {
  const isBetter = (variable: string): boolean => {
    const [ours, theirs] = [originOfField(source, variable), originOfField(account, variable)];
    return rankOf(theirs) > rankOf(ours) || (isNewer && theirs === ours && ours !== 'user');
  };
  const needed = [...POINTERS, ...essentialsOf(account.csl)];
  const isTaken = (variable: string): boolean => {
    if (isBlank(account.csl[variable])) {
      if (isConfirmed(account, variable)) return isBetter(variable);
      return isListed(account) && !needed.includes(variable) && !isConfirmed(source, variable);
    }
    if (variable === 'type' && isUntyped(account) && !isUntyped(source) && originOfField(source, 'type') !== 'name')
      return false;
    if (!isBlank(source.csl[variable])) return isBetter(variable);
    return originOfField(account, variable) === 'user' ? isBetter(variable) : fillsGap(source, account, variable);
  };
  const variables = [
    ...Object.keys({ ...source.csl, ...account.csl, ...account.origins }),
    ...(account.corrected ?? []),
  ];
  return withVariables(source, account, variables.filter(isTaken));
}

/**
 * For a file that has been read anew. A bare year was the day that the file was made, and goes. The rest stays until
 * something better replaces it, since a bibliography may have filled it in.
 */
export function withoutGuesses(source: Source): Source {
  const guessed = Object.keys(source.csl).filter((variable) => originOfField(source, variable) === 'guess');
  const { issued, ...undated } = source.csl;
  const kept = issued?.['date-parts']?.[0]?.length === 1 ? undated : source.csl;
  return guessed.length > 0 ? withVariables(source, accountBy('properties', kept), guessed) : source;
}

/** A blank value clears its variable, and that too is a correction. What a registry said of another DOI is in doubt again. */
export function corrected(source: Source, fields: Partial<Csl>): Source {
  const csl = { type: source.csl.type, ...withoutBlanks(fields) };
  const changed = withVariables(source, { ...source, csl, corrected: Object.keys(fields) }, Object.keys(fields));
  if (changed.csl.DOI?.toLowerCase() === source.csl.DOI?.toLowerCase()) return changed;
  const { notices, origins = {}, ...rest } = changed;
  const lowered = Object.entries(origins).map(([variable, origin]) => [
    variable,
    origin === 'registry' ? 'page' : origin,
  ]);
  return { ...rest, origins: Object.fromEntries(lowered) };
}

/** The user has found all of it right, also where it has no author or date. */
export function checked(source: Source): Source {
  const variables = [...Object.keys(source.csl), ...essentialsOf(source.csl)].filter(
    (each) => !isConfirmed(source, each),
  );
  const origins = Object.fromEntries(variables.map((variable): [string, Origin] => [variable, 'checked']));
  return { ...source, origins: { ...source.origins, ...origins } };
}

/** One address for each page, as it was last visited. */
export function withUrls(source: Source, urls: string[]): Source {
  const byPage = new Map([...source.urls, ...urls].filter(Boolean).map((url) => [addressOf(url), url]));
  return { ...source, urls: [...byPage.values()].slice(0, MAX_URLS) };
}

/** All but the address that the record describes, which would leave its details behind with another work. */
export function separableUrls({ urls, csl }: Source): string[] {
  const own = urls.find((url) => addressOf(url) === addressOf(csl.URL ?? '')) ?? urls[0];
  return urls.filter((url) => url !== own);
}

/** A key that a draft may cite: one that was exported, or is from the user's own bibliography. */
const mayBeCited = (source: Source): boolean => !!source.keyExported || isListed(source, ['bibliography']);

function withFormerKeys(source: Source, earlier: Source): Source {
  const { formerKeys = [], unexportedKeys = [], ...rest } = source;
  const cited = new Set([
    ...exportedKeysOf(source),
    ...exportedKeysOf(earlier),
    mayBeCited(earlier) && earlier.citeKey,
  ]);
  const keys = [...new Set([...formerKeys, ...citeKeysOf(earlier)])].filter((key) => key !== source.citeKey).sort();
  const unexported = keys.filter((key) => !cited.has(key));
  return {
    ...rest,
    ...(keys.length > 0 && { formerKeys: keys }),
    ...(unexported.length > 0 && { unexportedKeys: unexported }),
  };
}

/** The earlier key goes on naming the work. */
export function withCiteKey(source: Source, citeKey: string): Source {
  const { keyExported, ...unexported } = source;
  return citeKey === source.citeKey ? source : withFormerKeys({ ...unexported, citeKey }, source);
}

export const citeKeysOf = ({ citeKey, formerKeys = [] }: Source): string[] => [citeKey, ...formerKeys];

/** All that identifies the other, apart from its variables. */
function withIdentityOf(kept: Source, other: Source): Source {
  const union = (ours: string[] = [], theirs: string[] = []): string[] => [...new Set([...ours, ...theirs])];
  const apartFrom = union(kept.apartFrom, other.apartFrom).filter((id) => id !== kept.id && id !== other.id);
  const notices = kept.notices ?? (isSameValue(kept.csl.DOI, other.csl.DOI) ? other.notices : undefined);
  const source = {
    ...withFormerKeys(kept, other),
    keys: union(kept.keys, other.keys),
    titleKeys: union(other.titleKeys, kept.titleKeys).slice(-MAX_TITLE_KEYS),
    ...((kept.apartFrom || other.apartFrom) && { apartFrom }),
    ...(notices && { notices }),
    ...(other.curated && { curated: other.curated }),
    ...(other.keyExported && other.citeKey === kept.citeKey && { keyExported: other.keyExported }),
  };
  return withUrls(source, other.urls);
}

/**
 * Two records that ARGUS knows to be of one work. The better origin wins in each variable, and a correction in either.
 * A tag that the user took off either stays off.
 */
export function joined(kept: Source, other: Source, options?: { isNewer: boolean }): Source {
  const absorbed = { ...other.absorbed, ...kept.absorbed };
  const tags = tagStatesOf(kept);
  for (const [id, state] of tagStatesOf(other)) if (!state || !tags.has(id)) tags.set(id, state);
  return {
    ...withTagStates(withIdentityOf(enriched(kept, other, options), other), tags),
    ...(Object.keys(absorbed).length > 0 && { absorbed }),
  };
}

/** Two records that the user has merged. The kept one has the last word, and the other only fills its gaps. */
export function merged(kept: Source, other: Source, rowIds: string[] = []): Source {
  const gave = Object.keys(other.csl).filter(
    (variable) => isBlank(kept.csl[variable]) && !isConfirmed(kept, variable) && fillsGap(kept, other, variable),
  );
  const { id, titleKeys, absorbed = {}, apartFrom, createdAt, ...work } = other;
  const own = (list: 'urls' | 'keys'): string[] =>
    work[list].filter((item) => !Object.values(absorbed).some((earlier) => earlier[list].includes(item)));
  const gaveTags = other.tags?.filter((tag) => !hasTag(kept, tag)) ?? [];
  const record = { ...work, urls: own('urls'), keys: own('keys'), gave, ...(gaveTags[0] && { gaveTags }), rowIds };
  const tags = new Map([...tagStatesOf(other), ...tagStatesOf(kept)]);
  return {
    ...withTagEdit(withTagStates(withIdentityOf(withVariables(kept, other, gave), other), tags), { add: gaveTags }),
    absorbed: { ...kept.absorbed, ...absorbed, [id]: record },
  };
}
