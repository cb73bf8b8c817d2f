import { newLibraryId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { database, type Identity } from './database';

/** Enough to recognise a mirror that lost its latest batches, which can then simply be continued. */
const TOKENS_KEPT = 16;

function change(edit: (identity: Identity) => Identity): Promise<Identity> {
  return database.transaction('rw', database.identity, async () => {
    const identity = edit((await readIdentity()) ?? { key: 'identity', libraryId: newLibraryId(now()), tokens: [] });
    await database.identity.put(identity);
    return identity;
  });
}

export function readIdentity(): Promise<Identity | undefined> {
  return database.identity.get('identity');
}

/** The id lives in the database itself, so a wiped browser can never write into the earlier library's folder. */
export async function ensureIdentity(): Promise<Identity> {
  return (await readIdentity()) ?? change((identity) => identity);
}

/** Older tokens are dropped only while the previous batch is known to be on disk. */
export async function storeToken(token: string, { previousIsDurable }: { previousIsDurable: boolean }): Promise<void> {
  await change(({ tokens, ...identity }) => ({
    ...identity,
    tokens: [...(previousIsDurable ? tokens.slice(-TOKENS_KEPT) : tokens), token],
  }));
}

export function takeNewIdentity(): Promise<Identity> {
  return change(({ key, libraryId }) => ({ key, libraryId: newLibraryId(now()), tokens: [], copiedFrom: libraryId }));
}

export async function forgetCopyNotice(): Promise<void> {
  await change(({ copiedFrom, ...identity }) => identity);
}
