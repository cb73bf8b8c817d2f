// Up to version 3, one number said how far a whole record could be trusted.
import { type Origin, type Source, titleKeysOf } from './source';

const ORIGIN_OF_TRUST: Origin[] = ['name', 'page', 'guess', 'publisher', 'registry'];

type EarlierSource = Pick<Source, 'id' | 'kind' | 'csl' | 'keys' | 'curated'> & { trust?: number };

/** An import gave its sources ids of 14 characters, and a capture 12. */
export const isImportedId = (id: string): boolean => /^src_[a-z\d]{14}(_|$)/.test(id);

/** An imported file has its fingerprint as its first key. Of other imports, only a bibliography gave a year or a place. */
function earlierOrigin({ id, kind, csl, keys, curated, trust }: EarlierSource): Origin {
  const origin = ORIGIN_OF_TRUST[trust ?? (kind === 'web' ? 1 : 2)] ?? 'page';
  if (origin === 'registry' || origin === 'name' || !isImportedId(id)) return origin;
  if (String(keys[0]).startsWith('fingerprint:')) return origin;
  return curated && (csl['container-title'] || csl.publisher || csl.issued) ? 'bibliography' : 'import';
}

export function originsOfTrust(source: EarlierSource): Source['origins'] {
  const origin = earlierOrigin(source);
  return Object.fromEntries(Object.keys(source.csl).map((variable) => [variable, origin]));
}

/** Those versions did not note which keys had been exported, so any may be cited. */
export function nameOrigins<Row extends object>(row: Row): Row {
  const { trust, ...source } = row as Source & EarlierSource;
  if (source.origins || !source.csl || !Array.isArray(source.keys)) return row;
  const titleKeys = titleKeysOf({ title: String(source.csl.title ?? '') });
  return { ...source, origins: originsOfTrust({ ...source, trust }), titleKeys, keyExported: true } as Row;
}
