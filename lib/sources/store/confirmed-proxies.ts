import type { LibraryProxy } from '@/lib/model/source';
import { database, type Tables } from '@/lib/store/database';
import { proxyClaimOf } from '../proxy';

export const listProxies = (): Promise<LibraryProxy[]> => database.proxies.toArray();

/** The proxy that an address comes through, if the user has been asked about it. */
export async function proxyAt(url: string, tables: Tables = database): Promise<LibraryProxy | undefined> {
  const claim = proxyClaimOf(url);
  return claim && tables.proxies.get(claim.proxy);
}

/** The address that a proxy stands in for, once the user has confirmed that proxy. Otherwise the same one. */
export async function publisherUrl(url: string, tables: Tables = database): Promise<string> {
  const claim = proxyClaimOf(url);
  return claim && (await tables.proxies.get(claim.proxy))?.state === 'confirmed' ? claim.url : url;
}
